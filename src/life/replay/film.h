#pragma once

// The frames of a page, as quadtrees that go down to single cells. Each distinct square is written
// once, so what does not change from frame to frame costs next to nothing, and so does what repeats
// within a frame.
//
// A square is written as a number, 7 bits to a byte with the lowest first, and the top bit set if
// more follow. For a single cell that is its state. For a larger square it is
//
//   0        if the square is empty;
//   1        if it is new, and then come its NW, NE, SW and SE quadrants;
//   2 + n    if it is the n-th of its size to have been completed, from 0.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/pattern.h"
#include "mix.h"
#include "pattern/node.h"

namespace gladder::life {

class Film {
 public:
  /// A square of side 2^level.
  struct Frame {
    Point corner;
    int level = 0;
    /// Equal for equal squares.
    std::uint32_t square = 0;

    friend bool operator==(const Frame&, const Frame&) = default;
  };

  explicit Film(const Context& context) : context_(context), memory_(context.memory) {}

  /// Returns false if there is no room for the frame, which ends the film.
  bool add(const Pattern& pattern);
  /// Keeps only the first frames, which also ends the film.
  void cut(std::size_t frames);

  [[nodiscard]] std::span<const Frame> frames() const { return frames_; }
  /// The squares of all the frames, in order.
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  class SquareFolder;
  /// 0 is an empty square, up to 255 a cell's state, and the rest count into `squares_`.
  using Quarters = std::array<std::uint32_t, 4>;

  struct QuartersHash {
    std::size_t operator()(const Quarters& parts) const noexcept {
      return mix((std::uint64_t{parts[0]} << 32) | parts[1],
                 (std::uint64_t{parts[2]} << 32) | parts[3]);
    }
  };
  struct Square {
    Quarters parts;
    /// What it is written as, once it has been written in full.
    std::uint32_t number = 0;
  };

  std::uint32_t intern(const Quarters& parts);
  void write(std::uint32_t square, int level);

  const Context& context_;
  Reservation memory_;
  std::vector<Square> squares_;
  std::unordered_map<Quarters, std::uint32_t, QuartersHash> by_parts_;
  /// By the hash of their content, which spares later frames the work on what has not changed.
  std::unordered_map<std::uint64_t, std::uint32_t> by_node_;
  std::vector<std::uint32_t> written_at_level_;
  std::vector<Frame> frames_;
  std::vector<std::size_t> frame_ends_;
  std::string bytes_;
};

}  // namespace gladder::life
