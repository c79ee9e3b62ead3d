// A census for people: as a table, as CSV and as a page.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>
#include <span>
#include <sstream>

#include "gladder/error.h"
#include "gladder/life/census.h"
#include "gladder/life/document.h"
#include "objects/gallery.h"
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

std::string list_of_soups(std::span<const std::int64_t> soups) {
  constexpr std::size_t kMostListed = 50;
  const std::size_t listed = std::min(soups.size(), kMostListed);
  return fmt::format(
      "{}{}", fmt::join(soups.first(listed), ", "),
      listed < soups.size() ? fmt::format(" and {} more", soups.size() - listed) : "");
}

/// A label and a list for each kind of notable soup that there is.
std::vector<std::pair<std::string, std::string>> notable_soups(const Census& census) {
  std::vector<std::string> lives;
  lives.reserve(census.longest_lived.size());
  for (const auto& [soup, lifespan] : census.longest_lived)
    lives.push_back(fmt::format("{} ({})", soup, lifespan));
  std::vector<std::pair<std::string, std::string>> notes = {
      {"Longest-lived soups (generations)", fmt::to_string(fmt::join(lives, ", "))},
      {"Soups that grow", list_of_soups(census.growing)},
      {"Soups over the budget", list_of_soups(census.over_budget)},
      {"Soups from an older census, with no codes for their growth",
       list_of_soups(census.uncoded)}};
  std::erase_if(notes, [](const auto& note) { return note.second.empty(); });
  return notes;
}

/// Nullopt for a rule whose file is not at hand.
std::optional<Automaton> automaton_of(const Census& census) {
  try {
    Automaton automaton = Automaton::parse(census.rule);
    if (census.rule_digest.empty() || census.rule_digest == automaton.digest()) return automaton;
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// The soup's number, which unfolds into its RLE.
std::string sample_of(const Census& census, std::int64_t soup) {
  const CensusRecipe& recipe = census.recipe;
  std::ostringstream rle;
  write_document(rle, {census_soup(recipe.seed, soup, recipe.symmetry)}, Format::rle);
  // The rule may not be at hand, so only its name is put in.
  std::string text = std::move(rle).str();
  const std::size_t rule = text.find("rule = ");
  text.replace(rule, text.find('\n', rule) - rule, "rule = " + census.rule);
  return fmt::format("<details><summary>soup {}</summary><pre>{}</pre></details>", soup,
                     as_html_text(text));
}

std::string rarity_of(std::int64_t count, std::int64_t soups) {
  const double share = static_cast<double>(count) / static_cast<double>(soups);
  return share >= 0.1 ? fmt::format("{:.2f} in a soup", share)
                      : fmt::format("1 in {:.0f} soups", 1 / share);
}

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
  std::string opening = fmt::format("<p>{}</p>\n", as_html_text(heading_of(*this)));
  for (const auto& [label, list] : notable_soups(*this))
    opening += fmt::format("<p><b>{}:</b> {}</p>\n", label, list);
  std::vector<Card> cards;
  for (const auto& [apgcode, object] : objects) {
    std::string details = fmt::format("<small>{}</small>", rarity_of(object.count, soups()));
    for (const std::int64_t soup : object.samples) details += sample_of(*this, soup);
    cards.push_back({apgcode, common_name(apgcode, rule), object.count, std::move(details)});
  }
  Gallery{"Soup census", std::move(opening), cards, automaton_of(*this)}.write(out);
}

}  // namespace gladder::life
