#include "lexicon/frequency_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "language/letters.h"
#include "lexicon/fields.h"
#include "lexicon/headings.h"
#include "read_budget.h"
#include "text_input.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// The mark in `cell` that can only be a decimal one, or 0.
char certain_decimal_mark(std::string_view cell) {
  const std::size_t at = cell.find_last_of(".,");
  if (at == kNowhere || cell.find(cell[at]) != at) return 0;
  const std::size_t digits = std::min(cell.find_first_not_of("0123456789", at + 1), cell.size());
  const bool could_group = digits == at + 4 && digits == cell.size() && at >= 1 && at <= 3 &&
                           !cell.starts_with('0') && !cell.starts_with('-');
  return could_group ? '\0' : cell[at];
}

std::optional<double> read_number(std::string_view cell, char decimal_mark) {
  constexpr std::u32string_view kGrouping = U".,' _\u00A0\u202F\u2009\u2019";
  if (cell.ends_with('%')) cell = trim_spaces(cell.substr(0, cell.size() - 1));
  if (cell.starts_with('+')) cell.remove_prefix(1);
  std::uint64_t count = 0;  // The usual case, and much quicker.
  const auto digits = std::from_chars(cell.begin(), cell.end(), count);
  if (digits.ec == std::errc() && digits.ptr == cell.end()) return static_cast<double>(count);
  std::string plain;
  while (!cell.empty()) {
    const char32_t c = take_code_point(cell);
    if (decimal_mark != 0 && c == static_cast<char32_t>(decimal_mark)) {
      plain += '.';
    } else if (kGrouping.find(c) == kNowhere) {
      append_code_point(plain, c == U'\u2212' ? U'-' : c);
    }
  }
  double number = 0;
  const auto [stop, status] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
  const bool whole = status == std::errc() && stop == plain.data() + plain.size();
  return whole && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

bool is_total(std::string_view word) {
  const bool may_be = word.size() >= 5 && (word[1] | 0x20) == 'o';
  return may_be && is_one_of(word, {"total", "totals"});
}

}  // namespace

bool looks_numeric(std::string_view cell) {
  return has_digit(cell) && read_number(cell, 0).has_value();
}

bool means_unknown(std::string_view cell) {
  return is_one_of(cell, {"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"});
}

std::optional<double> number_in(std::string_view cell, char decimal_mark) {
  const char own_mark = certain_decimal_mark(cell);
  return read_number(cell, own_mark != 0 ? own_mark : decimal_mark);
}

void FrequencyColumn::add(std::string_view word, std::string_view cell, std::size_t line) {
  if (total_) add_or_hold(total_->word, total_->cell, total_->line);
  total_.reset();
  if (is_total(word)) {
    total_ = {std::string(word), std::string(cell), line};
  } else {
    add_or_hold(word, cell, line);
  }
}

bool FrequencyColumn::add_if_plain(std::string_view word, std::string_view cell) {
  const std::optional<std::uint32_t> number = spelled_number<std::uint32_t>(cell);
  if (!number || holds_ranks_ || total_ || is_total(word)) return false;
  if (!entries_.add_if_plain(word, *number)) return false;
  sum_ += *number;
  return true;
}

void FrequencyColumn::add_or_hold(std::string_view word, std::string_view cell, std::size_t line) {
  if (decimal_mark_ == 0) decimal_mark_ = certain_decimal_mark(cell);
  if (decimal_mark_ != 0 || cell.find_first_of(".,") == kNowhere) return add_now(word, cell, line);
  entries_.budget().claim_append(waiting_);
  waiting_.push_back({std::string(word), std::string(cell), line});
}

void FrequencyColumn::finish() {
  for (const auto& [word, cell, line] : waiting_) add_now(word, cell, line);
  if (total_ && is_sum(total_->cell)) {
    entries_.skip(Skipped::Reason::header, total_->word);
  } else if (total_) {
    add_now(total_->word, total_->cell, total_->line);
  }
  if (!entries_.counts()) return;
  if (holds_ranks_) {
    entries_.note(
        "took its numbers for ranks, so each row counts once; if they are counts, head them "
        "'count'");
  } else if (unnumbered_ > 0 && sum_ > 0) {
    entries_.note(fmt::format("the count is missing in {} of its rows; each of those counts once",
                              unnumbered_));
  }
}

bool FrequencyColumn::is_sum(std::string_view cell) const {
  return sum_ > 0 &&
         std::abs(number_in(cell, decimal_mark_).value_or(0) - sum_) <= 1.001 * rounding_;
}

void FrequencyColumn::add_now(std::string_view word, std::string_view cell, std::size_t line) {
  const std::optional<double> number = number_in(cell, decimal_mark_);
  const bool is_count = entries_.counts() && !holds_ranks_;
  const bool is_wrong =
      number ? *number < 0 || (is_count && *number != std::floor(*number)) : !means_unknown(cell);
  if (is_wrong) {
    fail_at(entries_.budget().name(), line,
            fmt::format("the {} of '{}' is '{}'; give {}", is_count ? "count" : "frequency",
                        excerpt(word), excerpt(cell),
                        is_count ? "a whole number from 0 up" : "a number from 0 up, or none"));
  }
  sum_ += number.value_or(0);
  unnumbered_ += number || word.empty() ? 0 : 1;
  if (const std::size_t mark = decimal_mark_ != 0 ? cell.rfind(decimal_mark_) : kNowhere;
      mark != kNowhere) {
    const std::size_t end = std::min(cell.find_first_not_of("0123456789", mark + 1), cell.size());
    rounding_ += std::pow(0.1, static_cast<double>(end - mark - 1)) / 2;
  }
  if (!holds_ranks_ || !number) return entries_.add(word, number.value_or(kNoNumber));
  if (entries_.counts()) return entries_.add(word);
  // By Zipf's law, frequency is inversely proportional to rank.
  constexpr double kFrequencyOfFirstRank = 1e9;
  entries_.add(word, kFrequencyOfFirstRank / std::max(*number, 1.0));
}

}  // namespace gladder::ladder
