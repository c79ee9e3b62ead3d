#include "batch/lane_boards.h"

#include <algorithm>

#include "engine/circuit/unroll.h"
#include "pattern/position.h"

namespace gladder::life {
namespace {

/// A routine covers at most so many cells of a row, which keeps even a long circuit's code cached.
constexpr std::int64_t kLongestSpan = 16;

/// Unused lanes have room too, so that the kernel need not know of them.
std::int64_t merged_bytes(const LaneLayout& layout) {
  return ceil_div(layout.lanes, layout.bands) * layout.width * layout.height +
         LaneKernel::kSquareSide;
}

/// There is a spare cell at each end: one that spans point to, and one that takes the padding of
/// the last square.
std::int64_t copy_bytes(const LaneLayout& layout) {
  return (layout.padded_cells() + 2) * layout.cell_bytes();
}

}  // namespace

double LaneBoards::bytes_for(const LaneLayout& layout) {
  const std::int64_t spans = layout.rows() * ceil_div(layout.width, kLongestSpan);
  return static_cast<double>(2 * copy_bytes(layout) + merged_bytes(layout) +
                             layout.padded_cells() * sizeof(std::uint32_t) +
                             2 * spans * sizeof(Arrays));
}

LaneBoards::LaneBoards(const LaneLayout& layout, bool wraps, const BitRule& rule, Simd simd)
    : layout_(layout),
      wraps_(wraps),
      kernel_(LaneKernel::get(simd)),
      merged_(merged_bytes(layout)) {
  for (std::vector<Line>& lines : copies_) lines.resize(ceil_div(copy_bytes(layout), sizeof(Line)));
  for (int lane = 0; lane < layout.lanes; ++lane) {
    const std::int64_t row =
        lane / layout.bands * layout.height + layout.first_row(lane % layout.bands);
    lane_starts_.push_back(row * layout.width);
  }
  const std::int64_t rows = layout.rows();
  cell_vectors_.resize(
      ceil_div(rows * layout.width, LaneKernel::kSquareSide) * LaneKernel::kSquareSide,
      copy_bytes(layout) - layout.cell_bytes());
  for (std::int64_t y = 0; y < rows; ++y) {
    for (std::int64_t x = 0; x < layout.width; ++x)
      cell_vectors_[y * layout.width + x] = offset_of(x, y);
  }
  plan_margin_row(-1);
  plan_margin_row(rows);
  if (!rule.is_conway) plan_spans(rule, simd);
}

std::int64_t LaneBoards::offset_of(std::int64_t x, std::int64_t y) const {
  return (1 + (y + 1) * (layout_.width + 2) + (x + 1)) * layout_.cell_bytes();
}

void LaneBoards::plan_margin_row(std::int64_t row) {
  const int bands = layout_.bands;
  for (int band = 0; band < bands; ++band) {
    const std::int64_t beyond = layout_.first_row(band) + row;
    const std::int64_t y = floor_mod(beyond, layout_.height);
    if (y != beyond && !wraps_) continue;
    const auto holder = static_cast<int>(y / layout_.rows());
    const RowCopy wanted{.from = offset_of(-1, y - layout_.first_row(holder)) + (holder - band),
                         .to = offset_of(-1, row)};
    const bool is_new = row_copies_.empty() || row_copies_.back().from != wanted.from ||
                        row_copies_.back().to != wanted.to;
    if (is_new) row_copies_.push_back(wanted);
    for (int lane = band; lane < layout_.lanes; lane += bands)
      row_copies_.back().lanes[lane] = 0xff;
  }
}

void LaneBoards::plan_spans(const BitRule& rule, Simd simd) {
  const std::int64_t width = layout_.width;
  const std::int64_t in_row = ceil_div(width, kLongestSpan);
  const auto length = static_cast<int>(ceil_div(width, in_row));
  for (int number = 0; number < 2; ++number) {
    routines_[number] = Routine::for_spans(rule.steps[number], simd, layout_.lanes, length);
    std::uint8_t* const from = copy(number);
    spans_[number].reserve(layout_.rows() * in_row);
    for (std::int64_t y = 0; y < layout_.rows(); ++y) {
      for (std::int64_t start = 0; start < width; start += length) {
        // The last span of a row overlaps the one before, rather than run into the margin.
        const std::int64_t x = std::min(start, width - length) - kCellsBeforeSpan;
        spans_[number].push_back({from + offset_of(x, y - 1), from + offset_of(x, y),
                                  from + offset_of(x, y + 1), copy(1 - number) + offset_of(x, y)});
      }
    }
  }
}

std::span<std::uint8_t> LaneBoards::merged_for(std::size_t cells) {
  const std::int64_t board = layout_.width * layout_.height;
  return std::span(merged_).first(ceil_div(static_cast<std::int64_t>(cells), 8 * board) * board);
}

LanePlaces LaneBoards::places() const {
  return {lane_starts_, cell_vectors_, static_cast<std::size_t>(layout_.rows() * layout_.width)};
}

State LaneBoards::load(std::span<const State> boards) {
  State highest = 0;
  for (int plane = 0; plane < layout_.planes; ++plane) {
    highest = kernel_.merge(boards, plane, merged_for(boards.size()));
    kernel_.to_lanes(places(), merged_.data(), copy(current_) + plane * layout_.lanes);
  }
  return highest;
}

void LaneBoards::store(std::span<State> boards) {
  for (int plane = 0; plane < layout_.planes; ++plane) {
    kernel_.from_lanes(places(), copy(current_) + plane * layout_.lanes, merged_.data());
    kernel_.split(merged_for(boards.size()), plane, boards);
  }
}

void LaneBoards::step(bool from_odd_generation) {
  std::uint8_t* const cells = copy(current_);
  const std::int64_t first = offset_of(0, 0);
  if (wraps_) kernel_.wrap_rows(cells + first, layout_.planes, layout_.rows(), layout_.width);
  for (const auto& [from, to, lanes] : row_copies_)
    kernel_.copy_lanes(cells + from, cells + to, (layout_.width + 2) * layout_.planes, lanes);
  if (const Routine::Shared& routine = routines_[from_odd_generation ? 1 : 0]) {
    routine->run(spans_[current_]);
  } else {
    kernel_.step_conway(cells + first, copy(1 - current_) + first, layout_.rows(), layout_.width);
  }
  current_ = 1 - current_;
}

}  // namespace gladder::life
