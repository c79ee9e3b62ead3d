#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "format/run_tally.h"
#include "pattern/builder.h"
#include "text_input.h"

namespace gladder::life {

/// Reads the body of RLE or MCell, a line at a time.
class RunDecoder {
 public:
  enum class Dialect {
    rle,
    /// With no header to vouch for it, the old letters for a live cell are not allowed: they would
    /// let words pass for cells.
    bare_rle,
    mcell,
  };

  RunDecoder(Dialect dialect, NodeArena arena);

  /// Returns false at the closing '!'. Faults are reported at the current line of `lines`.
  bool decode(std::string_view line, const LineReader& lines);
  /// The first cell of the body is (0, 0).
  [[nodiscard]] Pattern finish(const LineReader& lines) &&;

  [[nodiscard]] std::size_t highest_state_line() const { return highest_state_line_; }

 private:
  static constexpr std::size_t kBufferCells = 4096;
  static constexpr std::size_t kStoreCells = 16;

  /// What the fast loop does for a character. Any that it must leave alone has `kind` kSlow.
  struct alignas(32) Action {
    std::array<State, kStoreCells> cells;
    std::uint32_t kind;
    std::uint32_t count_for_next;
    std::uint32_t advance_mask;
  };

  std::size_t decode_short_runs(std::string_view text);
  bool decode_character(char c, const LineReader& lines);
  std::int64_t take_count(const LineReader& lines);
  void put_run(int state, const LineReader& lines);
  void put_lone_prefix(const LineReader& lines);
  void allow_in_fast_loop(char symbol, State state);
  void flush();

  Dialect dialect_;
  std::vector<Action> actions_;
  Canvas canvas_;
  RunTally tally_;

  /// The cells from `start_` rightward that are not yet on the canvas.
  std::vector<State> buffer_ = std::vector<State>(kBufferCells + 2 * kLeafSide);
  std::size_t buffered_ = 0;
  Position start_;

  std::int64_t count_ = -1;  // The digits read so far, if any.
  char prefix_ = 0;
  int highest_state_ = 1;
  std::size_t highest_state_line_ = 0;
};

}  // namespace gladder::life
