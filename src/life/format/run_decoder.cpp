// In a soup the runs are short and their order is random, so a parser that branches on each
// character spends its time on wrong guesses. The fast loop here does the same for every character:
// it stores 16 cells and moves on by the count before it, or by nothing if it is a digit. Whatever
// is rare (two digits, a row's end, a new highest state) leaves the loop for the plain code.

#include "format/run_decoder.h"

#include <fmt/format.h>

#include <cstring>

#include "pattern/bits.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

constexpr std::int64_t kFarthestRunCell = std::int64_t{1} << 61;
constexpr int kStatesPerPrefix = 24;

// The kinds of character. Two in a row may stay in the fast loop if their sum is below kTwoDigits.
constexpr std::uint32_t kSymbol = 0;
constexpr std::uint32_t kDigit = 1;
constexpr std::uint32_t kTwoDigits = 2;
constexpr std::uint32_t kSlow = 2;

}  // namespace

RunDecoder::RunDecoder(Dialect dialect, NodeArena arena)
    : dialect_(dialect), actions_(256, Action{{}, kSlow, 0, 0}), canvas_(std::move(arena)) {
  for (std::uint32_t digit = 1; digit <= 9; ++digit) actions_['0' + digit] = {{}, kDigit, digit, 0};
  allow_in_fast_loop('.', 0);
  allow_in_fast_loop('A', 1);
  if (dialect != Dialect::mcell) {
    allow_in_fast_loop('b', 0);
    allow_in_fast_loop('o', 1);
  }
}

void RunDecoder::allow_in_fast_loop(char symbol, State state) {
  Action& action = actions_[symbol] = {{}, kSymbol, 1, ~0U};
  action.cells.fill(state);
}

std::size_t RunDecoder::decode_short_runs(std::string_view text) {
  if (kBufferCells - std::min(buffered_, kBufferCells) < kBufferCells / 4) flush();
  // No character stands for more than five cells on average, so the loop need not check for room.
  text = text.substr(0, (kBufferCells - buffered_) / 5);
  const Action* const actions = actions_.data();
  State* cell = &buffer_[buffered_];
  std::uint32_t count = 1;
  std::uint32_t last_kind = kSymbol;
  std::size_t at = 0;
#pragma GCC unroll 4
  for (; at < text.size(); ++at) {
    const Action& action = actions[static_cast<unsigned char>(text[at])];
    const std::uint32_t kind = action.kind;
    if (kind + last_kind >= kTwoDigits) break;
    const std::uint32_t advance = count & action.advance_mask;
    count = action.count_for_next;
    last_kind = kind;
    std::memcpy(cell, action.cells.data(), kStoreCells);
    cell += advance;
  }
  buffered_ = cell - buffer_.data();
  if (last_kind == kDigit) count_ = count;
  return at;
}

bool RunDecoder::decode(std::string_view line, const LineReader& lines) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (count_ < 0 && prefix_ == 0) at += decode_short_runs(line.substr(at));
    if (at == line.size()) break;
    if (decode_character(line[at], lines)) continue;
    return false;
  }
  return true;
}

bool RunDecoder::decode_character(char c, const LineReader& lines) {
  if (c == ' ' || c == '\t') return true;
  const char first_prefix = dialect_ == Dialect::mcell ? 'a' : 'p';
  if (c >= 'A' && c <= 'X') {
    const int base = prefix_ == 0 ? 0 : (prefix_ - first_prefix + 1) * kStatesPerPrefix;
    prefix_ = 0;
    put_run(base + c - 'A' + 1, lines);
    if (base == 0) allow_in_fast_loop(c, c - 'A' + 1);
    return true;
  }
  put_lone_prefix(lines);
  if (is_digit(c)) {
    if (count_ > kFarthestRunCell / 10) lines.fail("a count is over 2^61; use a macrocell file");
    count_ = std::max<std::int64_t>(count_, 0) * 10 + (c - '0');
  } else if (c >= first_prefix && c < first_prefix + 10) {
    prefix_ = c;
  } else if (const Action& action = actions_[static_cast<unsigned char>(c)];
             action.kind == kSymbol) {
    put_run(action.cells[0], lines);
  } else if (c == '$') {
    flush();
    start_ = {0, start_.y + take_count(lines)};
  } else if (c == '!') {
    count_ = -1;
    return false;
  } else {
    lines.fail(fmt::format("'{}' does not belong among the cells; start a comment line with #C",
                           excerpt({&c, 1})));
  }
  return true;
}

std::int64_t RunDecoder::take_count(const LineReader& lines) {
  const std::int64_t count = count_ < 0 ? 1 : count_;
  count_ = -1;
  if (count == 0) lines.fail("a count is 0; correct it, or omit it for a run of one");
  if (std::max(start_.x, start_.y) + count > kFarthestRunCell) {
    lines.fail("the pattern is over 2^61 cells across; use a macrocell file");
  }
  return count;
}

void RunDecoder::put_lone_prefix(const LineReader& lines) {
  if (prefix_ == 0) return;
  if (dialect_ != Dialect::rle) lines.fail(fmt::format("'{}' needs a capital after it", prefix_));
  prefix_ = 0;
  put_run(1, lines);
}

void RunDecoder::put_run(int state, const LineReader& lines) {
  constexpr std::int64_t kLongestBufferedRun = 64;
  if (state > highest_state_) {
    if (state > 255) lines.fail(fmt::format("a cell is {}, but the highest state is 255", state));
    highest_state_ = state;
    highest_state_line_ = lines.line();
  }
  const std::int64_t count = take_count(lines);
  if (count <= kLongestBufferedRun && buffered_ + count <= kBufferCells) {
    std::memset(&buffer_[buffered_], state, count);
    buffered_ += count;
    return;
  }
  if (state != 0) tally_.add(count, lines);
  flush();
  canvas_.paint_run(start_.x, start_.y, count, static_cast<State>(state));
  start_.x += count;
}

void RunDecoder::flush() {
  if (highest_state_ > 1) {
    canvas_.paint_states(start_.x, start_.y, {buffer_.data(), buffered_});
  } else {
    std::memset(&buffer_[buffered_], 0, kLeafSide);
    for (std::size_t x = 0; x < buffered_; x += kLeafSide) {
      canvas_.paint_bits(start_.x + static_cast<std::int64_t>(x), start_.y,
                         pack_plane(&buffer_[x], 0));
    }
  }
  start_.x += static_cast<std::int64_t>(buffered_);
  buffered_ = 0;
}

Pattern RunDecoder::finish(const LineReader& lines) && {
  put_lone_prefix(lines);
  if (count_ >= 0) lines.fail("the cells end with a count, so the file is cut off");
  flush();
  return std::move(canvas_).finish();
}

}  // namespace gladder::life
