#include "rule/file/rule_file.h"

#include <fmt/format.h>

#include "gladder/error.h"
#include "rule/behaviour.h"
#include "rule/diagram.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// Moves to the first line that opens a section of either kind, and returns its words.
std::vector<std::string_view> seek_section(LineReader& lines, std::string_view kind,
                                           std::string_view other_kind = {}) {
  while (const auto line = lines.next()) {
    if (!trim(*line).starts_with('@')) continue;
    auto words = split(*line, " \t#");
    const std::string opened = lower_case(words[0]);
    if (opened == kind || opened == other_kind) return words;
  }
  return {};
}

Transition parse_transition_section(std::string_view text, ReadBudget& budget) {
  LineReader lines(text, budget);
  if (const auto words = seek_section(lines, "@table", "@tree"); !words.empty()) {
    if (lower_case(words[0]) == "@tree") return parse_tree_section(lines);
    return parse_table_section(lines);
  }
  lines = LineReader(text, budget);
  const std::string_view first = next_section_line(lines).value_or("");
  if (first.starts_with("num_")) return parse_tree_section({text, budget});
  if (first.find(':') != first.npos) return parse_table_section({text, budget});
  throw InputError(fmt::format("{}: a rule file needs a @TABLE or a @TREE section", budget.name()));
}

/// The text as a file that opens with its @RULE line, which is how a pattern can carry it.
std::string as_whole_file(std::string_view text, std::string_view name) {
  LineReader lines(text, "");
  const auto section = seek_section(lines, "@table", "@tree");
  lines = LineReader(text, "");
  if (section.empty()) {
    const bool is_tree = next_section_line(lines).value_or("").starts_with("num_");
    return fmt::format("@RULE {}\n{}\n{}", name, is_tree ? "@TREE" : "@TABLE", text);
  }
  const auto title = seek_section(lines, "@rule");
  if (title.size() < 2 || title[0] != "@RULE" || title[1] != name ||
      title[0].data() > section[0].data()) {
    return fmt::format("@RULE {}\n{}", name, text);
  }
  return std::string(text.substr(title[0].data() - text.data()));
}

}  // namespace

std::optional<std::string_view> next_section_line(LineReader& lines) {
  while (const auto line = lines.next()) {
    const std::string_view content = trim(line->substr(0, line->find('#')));
    if (content.starts_with('@')) break;
    if (!content.empty()) return content;
  }
  return std::nullopt;
}

int section_number(const LineReader& lines, std::string_view field, std::string_view what, int low,
                   int high) {
  const auto number = whole_number(field);
  if (!number || *number < low || *number > high) {
    lines.fail(fmt::format("{} must be from {} to {}, not '{}'", what, low, high, excerpt(field)));
  }
  return static_cast<int>(*number);
}

std::map<State, Colour> parse_rule_colours(std::string_view text, int states) {
  std::map<State, Colour> colours;
  LineReader lines(text, "");
  if (seek_section(lines, "@colors").empty()) return colours;
  // Colours change no cell, so a line that makes no sense is passed over, as in Golly.
  while (const auto line = next_section_line(lines)) {
    std::vector<std::uint8_t> values;
    for (const std::string_view word : split(*line, " \t,")) {
      const auto value = whole_number(word);
      if (!value || *value < 0 || *value > 255) break;
      values.push_back(*value);
    }
    if (values.size() == 4 && values[0] < states) {
      colours[values[0]] = {values[1], values[2], values[3]};
    }
    for (int state = 1; values.size() == 6 && state < states; ++state) {
      const auto blend = [&](int channel) {
        const int rise = values[channel + 3] - values[channel];
        return static_cast<std::uint8_t>(values[channel] +
                                         rise * (state - 1) / std::max(states - 2, 1));
      };
      colours[state] = {blend(0), blend(1), blend(2)};
    }
  }
  return colours;
}

RuleDefinition parse_rule_file(std::string_view text, std::string_view name, ReadBudget& budget) {
  const std::string& place = budget.name();
  constexpr std::size_t kMostBytes = std::size_t{64} << 20;
  if (text.size() > kMostBytes) {
    throw LimitError(fmt::format("{}: a rule file can have at most 64 MiB", place));
  }
  LineReader lines(text, budget);
  const auto title = seek_section(lines, "@rule");
  if (name.empty() && title.size() < 2) fail_at(place, 1, "a rule file starts with '@RULE Name'");
  // The name becomes that of a file in a zip, and stands before a grid's colon.
  if (name.empty() && (title[1].find_first_of("/\\:") != name.npos || title[1][0] == '.')) {
    lines.fail("a rule's name cannot start with '.' or hold '/', '\\' or ':'; rename the rule");
  }

  RuleDefinition rule{.name = std::string(name.empty() ? title[1] : name), .transition = {}};
  try {
    rule.transition = parse_transition_section(text, budget);
  } catch (const TooIntricate& error) {
    throw LimitError(fmt::format("{}: the rule is too intricate: {}", place, error.what()));
  }
  if (next_in_uniform_space(rule.transition, 0) != 0) {
    throw InputError(
        fmt::format("{}: a cell in state 0 among cells in state 0 must stay so, or the plane would "
                    "fill at once",
                    place));
  }
  rule.colours = parse_rule_colours(text, states_of(rule.transition));
  rule.file_text = as_whole_file(text, rule.name);
  return rule;
}

}  // namespace gladder::life
