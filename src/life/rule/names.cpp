#include "rule/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "gladder/error.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

bool is_letter_or_digit(char c) { return is_digit(c) || is_lower(to_lower(c)); }

/// A name without what people leave out or add as they type it: "Brian's Brain" and "brians-brain"
/// both give "briansbrain". Signs stay, because Conway++ and Conway-- are not Conway's rule.
std::string loose_name(std::string_view name) {
  constexpr std::string_view kIgnored = " \t_.,:;!?'`\"()";
  // Word processors put these for blanks, quotes and hyphens.
  constexpr std::array<std::string_view, 6> kTypeset = {"\u00A0", "‘", "’", "“", "”", "–"};
  std::string loose;
  while (!name.empty()) {
    const char c = name[0];
    const auto typeset =
        std::ranges::find_if(kTypeset, [&](auto mark) { return name.starts_with(mark); });
    name.remove_prefix(typeset == kTypeset.end() ? 1 : typeset->size());
    const bool is_hyphen =
        c == '-' && !loose.ends_with('+') && std::ranges::any_of(name, is_letter_or_digit);
    if (c == '&') {
      loose += "and";
    } else if (!is_hyphen && typeset == kTypeset.end() && kIgnored.find(c) == kIgnored.npos) {
      loose += to_lower(c);
    }
  }
  return loose;
}

/// The loose form of a known name without its "and": "daynight".
std::string loose_name_without_and(std::string_view name) {
  std::string words(name);
  for (const std::string_view conjunction : {" and ", "&"}) {
    if (const auto at = words.find(conjunction); at != words.npos) {
      words.erase(at, conjunction.size());
    }
  }
  return loose_name(words);
}

/// Spares most entries the making of their loose forms.
bool start_alike(std::string_view loose, std::string_view name) {
  return loose.starts_with(to_lower(name[0]));
}

/// No name is nearly so long, so a longer text is cut before any work is spent on it.
constexpr std::size_t kLongestTypedName = 100;

/// Whether the text opens as B3/S23, 23/3 and R5,C0 do, and as no name does. Most runs have such a
/// rule, and need not wait for the list of names.
bool opens_as_spelling(std::string_view text) {
  const std::size_t end = text.find_first_not_of("BbSsRr0123456789");
  return end != text.npos && (text[end] == '/' || text[end] == ',');
}

/// The letters to add, drop, change or swap with the next that turn one text into the other.
std::size_t typing_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

/// Those with the fewest slips of typing, if that is few, and else those that go on from `name`.
std::vector<NamedRule> rules_near(std::string_view name) {
  const std::string loose = loose_name(name.substr(0, kLongestTypedName));
  std::size_t fewest = std::min<std::size_t>(loose.size() / 3, 3);
  std::vector<NamedRule> nearest;
  std::vector<NamedRule> longer;
  for (const NamedRule& known : well_known_rules()) {
    const std::string other = loose_name(known.name);
    if (loose.size() >= 3 && other.starts_with(loose)) longer.push_back(known);
    const std::size_t slips = typing_distance(loose, other);
    if (slips < fewest) nearest.clear();
    if (slips <= fewest) nearest.push_back(known);
    fewest = std::min(fewest, slips);
  }
  return nearest.empty() ? longer : nearest;
}

std::string listed_with_or(std::span<const NamedRule> rules) {
  std::string list;
  for (const NamedRule& rule : rules) {
    const char* const before = list.empty() ? "" : &rule == &rules.back() ? " or " : ", ";
    list += fmt::format("{}'{}'", before, rule.name);
  }
  return list;
}

}  // namespace

std::vector<NamedRule> rules_named(std::string_view name) {
  if (name.size() > kLongestTypedName || opens_as_spelling(name)) return {};
  const std::string loose = loose_name(name);
  std::vector<NamedRule> found;
  for (const NamedRule& known : well_known_rules()) {
    if (known.name == name) return {known};
    if (start_alike(loose, known.name) &&
        (loose == loose_name(known.name) || loose == loose_name_without_and(known.name))) {
      found.push_back(known);
    }
  }
  return found;
}

std::string_view spelling_for_name(std::string_view name) {
  const std::vector<NamedRule> found = rules_named(name);
  if (found.empty()) return name;
  for (const NamedRule& other : found) {
    if (other.spelling == found[0].spelling) continue;
    throw InputError(fmt::format("it could mean {}, which differ; write one of them exactly",
                                 listed_with_or(found)));
  }
  return found[0].spelling;
}

bool is_described_name(std::string_view name) {
  const std::vector<NamedRule> found = rules_named(name);
  return std::ranges::any_of(found,
                             [](const NamedRule& rule) { return !rule.description.empty(); });
}

bool starts_with_community_name(std::string_view text) {
  if (opens_as_spelling(text)) return false;
  const std::string loose = loose_name(text.substr(0, kLongestTypedName));
  const auto community = well_known_rules().subspan(described_rules().size());
  return std::ranges::any_of(community, [&](const NamedRule& known) {
    return start_alike(loose, known.name) &&
           (loose.starts_with(loose_name(known.name)) ||
            loose.starts_with(loose_name_without_and(known.name)));
  });
}

std::string nearest_rule_names(std::string_view name) {
  constexpr std::size_t kMostSuggestions = 4;
  std::vector<NamedRule> nearest = rules_near(name);
  nearest.resize(std::min(nearest.size(), kMostSuggestions));
  return listed_with_or(nearest);
}

std::vector<NamedRule> search_well_known_rules(std::string_view word) {
  const std::string loose = loose_name(word.substr(0, kLongestTypedName));
  std::vector<NamedRule> found;
  for (const NamedRule& known : well_known_rules()) {
    if (loose_name(known.name).find(loose) != loose.npos ||
        lower_case(known.spelling) == lower_case(word)) {
      found.push_back(known);
    }
  }
  return found.empty() ? rules_near(word) : found;
}

}  // namespace gladder::life
