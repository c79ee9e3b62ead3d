#include "text_input.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

#include "gladder/error.h"
#include "read_budget.h"
#include "utf8.h"

namespace gladder {
namespace {

/// Looks for both line ends at once, 16 bytes at a time. Most lines are too short to repay a call
/// of `memchr` for each.
std::size_t length_of_line(std::string_view text) {
  using Bytes = char __attribute__((vector_size(16)));
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  static_assert(std::endian::native == std::endian::little);
  std::size_t at = 0;
  for (Bytes bytes; at + sizeof bytes <= text.size(); at += sizeof bytes) {
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    const auto ends = Halves((bytes == '\n') | (bytes == '\r'));
    if (ends[0] != 0) return at + std::countr_zero(ends[0]) / 8;
    if (ends[1] != 0) return at + 8 + std::countr_zero(ends[1]) / 8;
  }
  return std::min(text.find_first_of("\r\n", at), text.size());
}

}  // namespace

std::string excerpt(std::string_view text) {
  constexpr int kMaxLetters = 40;
  std::string shown;
  for (int count = 0; count < kMaxLetters && !text.empty(); ++count) {
    const char32_t letter = take_code_point(text);
    const bool control = letter < ' ' || (letter >= 0x7F && letter < 0xA0) || letter == kNotUtf8;
    append_code_point(shown, letter == '\t' ? U' ' : control ? U'?' : letter);
  }
  return text.empty() ? shown : shown + "...";
}

std::string_view trim(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

std::size_t line_after(std::string_view text) {
  LineReader lines(text, "");
  while (lines.next_of_any_length()) {
  }
  return lines.line() + (text.empty() || text.ends_with('\n') || text.ends_with('\r') ? 1 : 0);
}

void fail_at(std::string_view name, std::size_t line, std::string_view problem, Remedy remedy) {
  throw InputError(fmt::format("{}:{}: {}", name, line, problem), remedy);
}

LineReader::LineReader(std::string_view text, ReadBudget& budget)
    : rest_(text), name_(budget.name()), budget_(&budget) {}

void LineReader::refuse(std::string_view problem) const {
  throw LimitError(fmt::format("{}:{}: {}", name_, line_, problem));
}

void LineReader::require_within_limit(std::string_view line) const {
  constexpr std::size_t kLongest = std::size_t{64} << 20;
  constexpr std::size_t kHarmless = 1 << 14;
  constexpr double kBytesOfFields = 24;  // For each byte, in a growing list of views.
  if (line.size() <= kHarmless) return;
  if (line.size() > kLongest) refuse("the line is longer than 64 MiB; break it up");
  if (budget_ != nullptr) budget_->require_room(kBytesOfFields * static_cast<double>(line.size()));
}

[[gnu::flatten]] std::optional<std::string_view> LineReader::next() {
  const auto line = next_of_any_length();
  if (line) require_within_limit(*line);
  return line;
}

std::optional<std::string_view> LineReader::next_of_any_length() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view line = peek();
  pass(line);
  return line;
}

std::string_view LineReader::peek() const { return rest_.substr(0, length_of_line(rest_)); }

void LineReader::pass(std::string_view peeked) {
  std::string_view rest = rest_;
  rest.remove_prefix(peeked.size());
  if (rest.starts_with('\r')) rest.remove_prefix(1);
  if (rest.starts_with('\n')) rest.remove_prefix(1);
  rest_ = rest;
  ++line_;
  if (budget_ != nullptr) budget_->note_progress(peeked.size() + 1);
}

}  // namespace gladder
