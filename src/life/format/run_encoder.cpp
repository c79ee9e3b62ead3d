// Writes the body of RLE or MCell. Runs are found a word at a time, as the bits where a row differs
// from itself moved by one cell.

#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <ostream>

#include "format/writing.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

class RunEncoder {
 public:
  RunEncoder(std::ostream& out, RunAlphabet alphabet, std::string_view prefix)
      : out_(out), prefix_(prefix) {
    const char first_prefix = alphabet == RunAlphabet::mcell ? 'a' : 'p';
    symbols_[0] = {alphabet == RunAlphabet::two_state ? 'b' : '.'};
    for (int state = 1; state < 256; ++state) {
      const auto letter = static_cast<char>('A' + (state - 1) % 24);
      const auto lead = static_cast<char>(first_prefix + (state - 1) / 24 - 1);
      symbols_[state] = state <= 24 ? Symbol{letter} : Symbol{lead, letter};
    }
    if (alphabet == RunAlphabet::two_state) symbols_[1] = {'o'};
    append(prefix_);
  }

  /// From column `x` on, the current row is in `state`.
  void change(std::int64_t x, State state) {
    if (state == state_) return;
    if (x > x_) put(x - x_, symbols_[state_]);
    x_ = x;
    state_ = state;
  }

  void start_row(std::int64_t y) {
    if (y > y_) put(y - y_, {'$'});
    y_ = y;
    x_ = 0;
  }

  void finish(bool with_mark) {
    if (with_mark) put(1, {'!'});
    append("\n");
    out_.write(buffer_.data(), static_cast<std::streamsize>(size_));
  }

 private:
  using Symbol = std::array<char, 2>;
  static constexpr std::size_t kLineLength = 70;
  static constexpr std::size_t kBlock = 1 << 16;

  void append(std::string_view text) { size_ += text.copy(&buffer_[size_], text.size()); }

  void put(std::int64_t count, Symbol symbol) {
    char* const item = &buffer_[size_];
    char* end = item + (count > 1 ? 1 : 0);
    *item = static_cast<char>('0' + count % 10);
    if (count > 9) end = std::to_chars(item, item + 20, count).ptr;
    std::memcpy(end, symbol.data(), symbol.size());
    const std::size_t length = end - item + (symbol[1] != 0 ? 2 : 1);
    if (size_ + length - line_start_ > kLineLength) {
      start_line();
      put(count, symbol);
    } else {
      size_ += length;
    }
  }

  void start_line() {
    append("\n");
    if (size_ > kBlock)
      out_.write(buffer_.data(), static_cast<std::streamsize>(std::exchange(size_, 0)));
    line_start_ = size_;
    append(prefix_);
  }

  std::ostream& out_;
  std::string_view prefix_;
  std::array<Symbol, 256> symbols_;
  std::vector<char> buffer_ = std::vector<char>(kBlock + 2 * kLineLength);
  std::size_t size_ = 0;
  std::size_t line_start_ = 0;

  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  State state_ = 0;
};

/// Encodes one row of a leaf whose first column is `left`.
void encode_leaf_row(RunEncoder& encoder, const Node& leaf, int y, std::int64_t left) {
  const auto planes = leaf.planes();
  std::uint32_t changes = 1;
  for (const Plane& plane : planes) changes |= plane[y] ^ plane[y] << 1;
  for (; changes != 0; changes &= changes - 1) {
    const int x = std::countr_zero(changes);
    unsigned state = 0;
    for (std::size_t bit = 0; bit < planes.size(); ++bit) state |= (planes[bit][y] >> x & 1) << bit;
    encoder.change(left + x, static_cast<State>(state));
  }
}

}  // namespace

void write_runs(std::ostream& out, const CentredView& view, RunAlphabet alphabet,
                std::string_view prefix) {
  RunEncoder encoder(out, alphabet, prefix);
  if (!view.pattern.empty()) {
    const Tree& tree = Tree::of(view.pattern);
    const std::int64_t left = *(tree.origin.x - view.frame.left).to_int64();
    const std::int64_t top = *(tree.origin.y - view.frame.top).to_int64();
    for_each_leaf_row(tree.root, [&](std::span<const PlacedLeaf> leaves) {
      for (int y = 0; y < kLeafSide; ++y) {
        std::optional<std::int64_t> end;  // Of the last leaf that had cells in this row.
        for (const auto& [column, row, leaf] : leaves) {
          if (leaf->live_row(y) == 0) continue;
          const std::int64_t x = left + column * kLeafSide;
          if (!end) encoder.start_row(top + row * kLeafSide + y);
          if (end && *end != x) encoder.change(*end, 0);
          encode_leaf_row(encoder, *leaf, y, x);
          end = x + kLeafSide;
        }
        if (end) encoder.change(*end, 0);
      }
    });
  }
  encoder.finish(alphabet != RunAlphabet::mcell);
}

}  // namespace gladder::life
