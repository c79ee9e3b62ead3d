#include "format/choice.h"

#include <fmt/format.h>

#include <utility>

#include "gladder/error.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

std::string list_of_patterns(std::span<const ListedPattern> patterns, std::string_view file) {
  constexpr std::size_t kMostListed = 20;
  std::string list;
  for (std::size_t i = 0; i < std::min(patterns.size(), kMostListed); ++i) {
    const auto& [name, line] = patterns[i];
    list += fmt::format("\n  {}/{}", file, i + 1);
    if (!name.empty()) {
      list += "  " + excerpt(name);
    } else if (line > 0) {
      list += fmt::format("  (line {})", line);
    }
  }
  return patterns.size() > kMostListed ? list + "\n  ..." : list;
}

/// A number counts before a name, and a name in the same case before one in another.
std::vector<std::size_t> patterns_called(std::string_view wanted,
                                         std::span<const ListedPattern> patterns) {
  if (const auto number = whole_number(wanted).value_or(0);
      number >= 1 && number <= std::ssize(patterns)) {
    return {static_cast<std::size_t>(number - 1)};
  }
  const std::string lower = lower_case(wanted);
  std::vector<std::size_t> exact;
  std::vector<std::size_t> alike;
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    const std::string_view name = patterns[i].name;
    if (name == wanted) exact.push_back(i);
    if (name.size() == lower.size() && lower_case(name) == lower) alike.push_back(i);
  }
  return exact.empty() ? alike : exact;
}

}  // namespace

std::size_t Choice::pick(std::span<const ListedPattern> patterns, const ReadBudget& budget) {
  has_picked_ = true;
  const std::string_view file = has_path_ ? std::string_view(budget.name()) : "FILE";
  if (wanted_.empty()) {
    if (patterns.size() == 1) return 0;
    const std::size_t line = patterns[1].line;
    note_ = fmt::format(
        "read only the first pattern{}. To choose among the {}, give the path of the file with a "
        "number or a name after it:{}",
        line > 0 ? fmt::format("; another starts at line {}", line) : "", patterns.size(),
        list_of_patterns(patterns, file));
    return 0;
  }
  const std::vector<std::size_t> found = patterns_called(wanted_, patterns);
  if (found.size() == 1) return found[0];
  if (patterns.size() == 1) {
    throw InputError(
        fmt::format("{}: this is no zip archive, and holds one pattern; leave out '/{}'",
                    budget.name(), excerpt(wanted_)));
  }
  throw InputError(fmt::format("{}: {} called '{}'; name one, as in:{}", budget.name(),
                               found.empty() ? "no pattern is" : "several patterns are",
                               excerpt(wanted_), list_of_patterns(patterns, file)));
}

void Choice::finish(Reading& reading, const ReadBudget& budget) {
  const ListedPattern only{reading.document.name};
  if (!has_picked_) pick({&only, 1}, budget);
  if (!note_.empty()) reading.document.warnings.push_back(note_);
}

LineReader chosen_lines(std::string_view text, std::string_view opening, Choice& choice,
                        ReadBudget& budget) {
  if (text.find(opening, text.find(opening) + 1) == text.npos) return {text, budget};
  std::vector<ListedPattern> patterns(1);
  std::vector<std::size_t> ends;
  bool has_opened = false;
  bool has_cells = false;
  for (LineReader lines(text, budget); const auto whole = lines.next_of_any_length();) {
    const std::string_view line = trim(*whole);
    if (line.starts_with(opening) && std::exchange(has_opened, true) && has_cells) {
      budget.claim_append(patterns);
      budget.claim_append(ends);
      patterns.push_back({"", lines.line()});
      ends.push_back(whole->data() - text.data());
      has_cells = false;
    }
    has_cells |= line.starts_with("#L ") || line.find_first_not_of("#![") == 0;
    std::string_view& name = patterns.back().name;
    if (Scanner title(line); name.empty() && (title.take("#N ") || title.take("!Name:"))) {
      name = trim(title.rest());
    }
    if (name.empty() && is_apgcode(line)) name = line;
  }
  ends.push_back(text.size());
  const std::size_t index = choice.pick(patterns, budget);
  // Starting from the top keeps the numbers of the lines.
  LineReader lines(text.substr(0, ends[index]), budget);
  while (lines.line() + 1 < patterns[index].line) (void)lines.next_of_any_length();
  return lines;
}

}  // namespace gladder::life
