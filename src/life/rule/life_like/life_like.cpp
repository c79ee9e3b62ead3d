#include "rule/life_like/life_like.h"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "gladder/error.h"
#include "rule/life_like/hensel.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// For each count, one bit for each of its letters that applies. A count with none has one bit.
using LetterSets = std::array<unsigned, 9>;

unsigned neighbours_for_suffix(std::string_view suffix) {
  if (suffix.empty()) return kMooreCells;
  return suffix == "V" ? kVonNeumannCells : kHexagonalCells;
}

std::string_view letters_on(unsigned cells, int count) {
  return cells == kMooreCells ? hensel_letters(count) : "";
}

unsigned all_letter_bits(std::string_view letters) {
  return letters.empty() ? 1 : (1U << letters.size()) - 1;
}

unsigned letter_bit_of(unsigned neighbourhood, unsigned cells) {
  const std::string_view letters = letters_on(cells, std::popcount(neighbourhood & cells));
  return letters.empty() ? 1 : 1U << letters.find(hensel_letter_of(neighbourhood));
}

bool belongs_in_count_list(char c) {
  return is_digit(c) || c == '-' || hensel_letters(4).find(c) != std::string_view::npos;
}

LetterSets read_count_list(std::string_view list, unsigned cells) {
  LetterSets sets{};
  for (Scanner scanner(list); !scanner.done();) {
    const char digit = scanner.peek();
    const int count = digit - '0';
    if (!is_digit(digit) || count > std::popcount(cells)) {
      throw InputError(fmt::format("'{}' is not a count of neighbours from 0 to {}", digit,
                                   std::popcount(cells)));
    }
    scanner.take({&digit, 1});
    const bool negated = scanner.take("-");
    const std::string_view known = letters_on(cells, count);
    unsigned given = 0;
    for (const char letter : scanner.take_while(is_lower)) {
      if (known.find(letter) == std::string_view::npos) {
        throw InputError(fmt::format("{} has no letter '{}' here; it takes {}", count, letter,
                                     known.empty() ? "none" : known));
      }
      given |= 1U << known.find(letter);
    }
    if (negated && given == 0) throw InputError("letters must follow '-'");
    sets[count] |= negated || given == 0 ? all_letter_bits(known) & ~given : given;
  }
  return sets;
}

std::string spell_count_list(const LetterSets& sets, unsigned cells) {
  std::string list;
  for (int count = 0; count <= 8; ++count) {
    if (sets[count] == 0) continue;
    list += static_cast<char>('0' + count);
    const std::string_view letters = letters_on(cells, count);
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

std::optional<CountLists> count_lists_with_suffix(const SquareTable& lives, const char* suffix) {
  const unsigned cells = neighbours_for_suffix(suffix);
  LetterSets birth{};
  LetterSets survival{};
  for (unsigned index = 0; index < lives.size(); ++index) {
    if (!lives[index]) continue;
    LetterSets& sets = (index & kCentreCell) != 0 ? survival : birth;
    sets[std::popcount(index & cells)] |= letter_bit_of(index, cells);
  }
  CountLists lists{spell_count_list(birth, cells), spell_count_list(survival, cells), suffix};
  if (table_of(lists) != lives) return std::nullopt;
  return lists;
}

}  // namespace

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
  const unsigned cells = neighbours_for_suffix(lists.suffix);
  const LetterSets birth = read_count_list(lists.birth, cells);
  const LetterSets survival = read_count_list(lists.survival, cells);
  SquareTable lives;
  for (unsigned index = 0; index < lives.size(); ++index) {
    const LetterSets& sets = (index & kCentreCell) != 0 ? survival : birth;
    lives[index] = (sets[std::popcount(index & cells)] & letter_bit_of(index, cells)) != 0;
  }
  return lives;
}

std::optional<CountLists> count_lists_of(const SquareTable& lives) {
  // A von Neumann rule is isotropic too, but far shorter with its own suffix.
  if (depends_only_on(lives, kVonNeumannCells) && !depends_only_on(lives, 0)) {
    if (auto lists = count_lists_with_suffix(lives, "V")) return lists;
  }
  if (auto lists = count_lists_with_suffix(lives, "")) return lists;
  return count_lists_with_suffix(lives, "H");
}

std::optional<RuleDefinition> parse_life_like(std::string_view text) {
  const auto lists = split_count_lists(text);
  if (!lists) return std::nullopt;
  return define_square_rule(table_of(*lists));
}

}  // namespace gladder::life
