// A census for people: as a table, as CSV and as a page.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

#include "gladder/life/census.h"
#include "gladder/life/document.h"
#include "text_input.h"

namespace gladder::life {
namespace {

struct ReportRow {
  std::string_view apgcode;
  std::string_view name;
  std::int64_t count;
  std::string samples;
};

std::vector<ReportRow> commonest_first(const Census& census) {
  std::vector<ReportRow> rows;
  rows.reserve(census.objects.size());
  for (const auto& [apgcode, object] : census.objects) {
    rows.push_back({apgcode, common_name(apgcode, census.rule), object.count,
                    fmt::to_string(fmt::join(object.samples, " "))});
  }
  std::ranges::sort(rows, {},
                    [](const ReportRow& row) { return std::pair(-row.count, row.apgcode); });
  return rows;
}

std::string heading_of(const Census& census) {
  return fmt::format("{} soup{} of seed '{}', rule {}, symmetry {}", census.soups(),
                     census.soups() == 1 ? "" : "s", excerpt(census.recipe.seed),
                     excerpt(census.rule), excerpt(census.recipe.symmetry));
}

/// A label and a list for each kind of notable soup that there is.
std::vector<std::pair<std::string, std::string>> notable_soups(const Census& census) {
  std::vector<std::string> lives;
  lives.reserve(census.longest_lived.size());
  for (const auto& [soup, lifespan] : census.longest_lived)
    lives.push_back(fmt::format("{} ({})", soup, lifespan));
  std::vector<std::pair<std::string, std::string>> notes = {
      {"Longest-lived soups (generations)", fmt::to_string(fmt::join(lives, ", "))},
      {"Soups that grow for ever", fmt::to_string(fmt::join(census.growing, ", "))},
      {"Soups over the budget", fmt::to_string(fmt::join(census.over_budget, ", "))}};
  std::erase_if(notes, [](const auto& note) { return note.second.empty(); });
  return notes;
}

std::string as_html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text)
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  return escaped;
}

std::string picture_of(std::string_view apgcode) {
  const Pattern object = read_document(std::string(apgcode)).pattern;
  const Box box = object.bounds().value_or(Box{});
  std::string path;
  for (const Cell& cell : object.cells()) {
    path += fmt::format("M{} {}h.9v.9h-.9z", (cell.x - box.left).to_string(),
                        (cell.y - box.top).to_string());
  }
  // Small objects share one scale, so that their sizes can be compared.
  const double side = std::max(8.0, std::max(box.width(), box.height()).to_double());
  return fmt::format(
      R"(<svg viewBox="{} {} {} {}" role="img" aria-label="{}"><path d="{}"/></svg>)",
      (box.width().to_double() - side) / 2, (box.height().to_double() - side) / 2, side, side,
      apgcode, path);
}

constexpr std::string_view kReportHead = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Soup census</title>
<style>
:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
ol { display: grid; grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr)); gap: .75rem; padding: 0; }
li { display: flex; gap: 1rem; align-items: center; padding: .75rem; border: 1px solid #8885; border-radius: .5rem; }
svg { flex: none; width: 4.5rem; height: 4.5rem; fill: light-dark(#1f5fa8, #7db7f5); }
code, small { display: block; overflow-wrap: anywhere; }
small { opacity: .7; }
</style>
<h1>Soup census</h1>
)";

}  // namespace

void Census::write_table(std::ostream& out) const {
  constexpr std::string_view kLine = "{:>12}  {:<24}  {:<22}  {}\n";
  out << heading_of(*this) << "\n\n"
      << fmt::format(kLine, "count", "apgcode", "name", "sample soups");
  for (const ReportRow& row : commonest_first(*this))
    out << fmt::format(kLine, row.count, row.apgcode, row.name, row.samples);
  for (const auto& [label, list] : notable_soups(*this))
    out << '\n' << label << ": " << list << '\n';
}

void Census::write_csv(std::ostream& out) const {
  out << "kind,apgcode,name,count,lifespan,soups\n";
  for (const ReportRow& row : commonest_first(*this))
    out << fmt::format("object,{},{},{},,{}\n", row.apgcode, row.name, row.count, row.samples);
  for (const auto& [soup, lifespan] : longest_lived)
    out << fmt::format("long-lived,,,,{},{}\n", lifespan, soup);
  for (const std::int64_t soup : growing) out << fmt::format("growing,,,,,{}\n", soup);
  for (const std::int64_t soup : over_budget) out << fmt::format("over budget,,,,,{}\n", soup);
}

void Census::write_html(std::ostream& out) const {
  out << kReportHead << "<p>" << as_html_text(heading_of(*this)) << "</p>\n";
  for (const auto& [label, list] : notable_soups(*this))
    out << fmt::format("<p><b>{}:</b> {}</p>\n", label, list);
  out << "<ol>\n";
  for (const ReportRow& row : commonest_first(*this)) {
    out << fmt::format(
        "<li>{}<div><b>{} × {}</b><code>{}</code><small>soups {}</small></div></li>\n",
        picture_of(row.apgcode), row.count, row.name.empty() ? "unnamed" : row.name, row.apgcode,
        row.samples);
  }
  out << "</ol>\n</html>\n";
}

}  // namespace gladder::life
