#include "rule/life_like/life_like.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "gladder/error.h"
#include "rule/life_like/hensel.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// For each count, one bit for each of its letters that applies. A count with none has one bit.
using LetterSets = std::array<unsigned, 9>;

unsigned all_letter_bits(std::string_view letters) {
  return letters.empty() ? 1 : (1U << letters.size()) - 1;
}

unsigned letter_bit_of(unsigned neighbourhood, unsigned cells) {
  const std::string_view letters = hensel_letters(std::popcount(neighbourhood & cells), cells);
  return letters.empty() ? 1 : 1U << letters.find(hensel_letter_of(neighbourhood, cells));
}

bool belongs_in_count_list(char c) {
  return is_digit(c) || c == '-' || hensel_letters(4, kMooreCells).find(c) != std::string::npos ||
         hensel_letters(3, kHexagonalCells).find(c) != std::string::npos;
}

unsigned read_letters(std::string_view letters, int count, unsigned cells) {
  const std::string_view known = hensel_letters(count, cells);
  unsigned bits = 0;
  for (const char letter : letters) {
    if (known.find(letter) == std::string_view::npos) {
      throw InputError(fmt::format("{} has no letter '{}' here; it takes {}", count, letter,
                                   known.empty() ? "none" : known));
    }
    bits |= 1U << known.find(letter);
  }
  return bits;
}

/// A count may come more than once, and then means what Golly runs: letters add up, so "2-a2-c" is
/// "2-ac", and a count with no letters adds nothing unless it comes first.
LetterSets read_count_list(std::string_view list, unsigned cells) {
  LetterSets sets{};
  LetterSets kept{};
  LetterSets removed{};
  for (Scanner scanner(list); !scanner.done();) {
    const char digit = scanner.peek();
    const int count = digit - '0';
    if (!is_digit(digit) || count > std::popcount(cells)) {
      throw InputError(fmt::format("'{}' is not a count of neighbours from 0 to {}", digit,
                                   std::popcount(cells)));
    }
    scanner.take({&digit, 1});
    LetterSets& group = scanner.take("-") ? removed : kept;
    group[count] |= read_letters(scanner.take_while(is_lower), count, cells);
    if (kept[count] != 0 && removed[count] != 0) {
      throw InputError(fmt::format(
          "{0} has letters both with and without '-'; list those to keep after {0}, or those to "
          "remove after {0}-",
          count));
    }
    const unsigned all = all_letter_bits(hensel_letters(count, cells));
    sets[count] = kept[count] != 0 ? sets[count] | kept[count] : all & ~removed[count];
  }
  return sets;
}

std::string spell_count_list(const LetterSets& sets, unsigned cells) {
  std::string list;
  for (int count = 0; count <= 8; ++count) {
    if (sets[count] == 0) continue;
    list += static_cast<char>('0' + count);
    const std::string_view letters = hensel_letters(count, cells);
    if (sets[count] == all_letter_bits(letters)) continue;
    std::string kept;
    std::string removed = "-";
    for (std::size_t i = 0; i < letters.size(); ++i) {
      ((sets[count] >> i & 1) != 0 ? kept : removed) += letters[i];
    }
    list += removed.size() < kept.size() ? removed : kept;
  }
  return list;
}

}  // namespace

unsigned CountLists::cells() const {
  if (suffix.empty()) return kMooreCells;
  return suffix == "V" ? kVonNeumannCells : kHexagonalCells;
}

std::string CountLists::spelling() const {
  return fmt::format("B{}/S{}{}", birth, survival, suffix);
}

bool CountLists::has_hexagonal_letters() const {
  return suffix == "H" && std::ranges::any_of(birth + survival, is_lower);
}

std::optional<CountLists> split_count_lists(std::string_view text) {
  const std::string lower = lower_case(text);
  Scanner scanner(lower);
  const auto take_tag = [&] { return scanner.take("b") ? 'b' : scanner.take("s") ? 's' : '\0'; };

  const char first_tag = take_tag();
  const std::string first(scanner.take_while(belongs_in_count_list));
  const bool divided = scanner.take("/") || scanner.take("_");
  const char second_tag = take_tag();
  const std::string second(scanner.take_while(belongs_in_count_list));
  const std::string suffix = scanner.take("v") ? "V" : scanner.take("h") ? "H" : "";

  const auto is_list = [](const std::string& list) { return list.empty() || is_digit(list[0]); };
  if (!scanner.done() || !is_list(first) || !is_list(second)) return std::nullopt;
  if (first_tag == second_tag && (first_tag != '\0' || !divided)) return std::nullopt;
  if (first_tag == 'b' || second_tag == 's') return CountLists{first, second, suffix};
  return CountLists{second, first, suffix};
}

SquareTable table_of(const CountLists& lists) {
  const unsigned cells = lists.cells();
  const LetterSets birth = read_count_list(lists.birth, cells);
  const LetterSets survival = read_count_list(lists.survival, cells);
  SquareTable lives;
  for (unsigned index = 0; index < lives.size(); ++index) {
    const LetterSets& sets = (index & kCentreCell) != 0 ? survival : birth;
    lives[index] = (sets[std::popcount(index & cells)] & letter_bit_of(index, cells)) != 0;
  }
  return lives;
}

std::optional<CountLists> count_lists_on(const SquareTable& lives, unsigned cells) {
  LetterSets birth{};
  LetterSets survival{};
  for (unsigned index = 0; index < lives.size(); ++index) {
    if (!lives[index]) continue;
    LetterSets& sets = (index & kCentreCell) != 0 ? survival : birth;
    sets[std::popcount(index & cells)] |= letter_bit_of(index, cells);
  }
  const char* const suffix = cells == kMooreCells ? "" : cells == kVonNeumannCells ? "V" : "H";
  CountLists lists{spell_count_list(birth, cells), spell_count_list(survival, cells), suffix};
  if (table_of(lists) != lives) return std::nullopt;
  return lists;
}

std::optional<CountLists> count_lists_of(const SquareTable& lives) {
  // A von Neumann rule is isotropic too, but far shorter with its own suffix.
  if (depends_only_on(lives, kVonNeumannCells) && !depends_only_on(lives, 0)) {
    if (auto lists = count_lists_on(lives, kVonNeumannCells)) return lists;
  }
  if (auto lists = count_lists_on(lives, kMooreCells)) return lists;
  return count_lists_on(lives, kHexagonalCells);
}

RuleDefinition as_given_in(const CountLists& lists, RuleDefinition rule) {
  if (!lists.has_hexagonal_letters()) return rule;
  rule.name_in_files.clear();
  rule.yields_to_file = true;
  return rule;
}

std::optional<RuleDefinition> parse_life_like(std::string_view text) {
  const auto lists = split_count_lists(text);
  if (!lists) return std::nullopt;
  return as_given_in(*lists, define_square_rule(table_of(*lists)));
}

}  // namespace gladder::life
