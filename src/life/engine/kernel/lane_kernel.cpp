#include "engine/kernel/lane_kernel.h"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernel/lane_kernel.cpp"
#include <hwy/foreach_target.h>

#include "engine/kernel/conway-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gladder::life::HWY_NAMESPACE {
namespace {

// The baseline's own vector may be a single word, which is narrower than a square.
#if HWY_TARGET == HWY_AVX3
using Cells = Words;
#else
using Cells = EightRows;
#endif

constexpr std::size_t kSide = LaneKernel::kSquareSide;
using SquareRow = std::uint8_t __attribute__((vector_size(kSide)));

/// Conversions work on what the target has in one register.
constexpr std::size_t kRegisterBytes = std::max(sizeof(Words), kSide);
using Bytes = std::uint8_t __attribute__((vector_size(kRegisterBytes)));
/// The same bits, for shifts, which no target has for bytes.
using Longs = std::uint64_t __attribute__((vector_size(kRegisterBytes)));
constexpr std::uint64_t kLowestBits = 0x0101010101010101;

/// The bytes from `count` on are 0.
template <class V>
HWY_INLINE V load_bytes(const std::uint8_t* from, std::size_t count = sizeof(V)) {
  V bytes{};
  std::memcpy(&bytes, from, count);
  return bytes;
}

/// How many states of a run lie in the register that starts at `offset` of the run.
HWY_INLINE std::size_t states_at(std::size_t offset, int run, std::size_t length, std::size_t all) {
  const std::size_t end = std::min((run + 1) * length, all);
  return std::min(kRegisterBytes, end - std::min(end, run * length + offset));
}

/// Calls `visit(offset, count_in)` for each register of a run. `count_in(run)` is how much of it is
/// filled: a constant, except where the last run ends.
template <class Visit>
HWY_INLINE void for_each_register(std::size_t length, std::size_t all, const Visit& visit) {
  std::size_t offset = 0;
  for (; 7 * length + offset + kRegisterBytes <= all; offset += kRegisterBytes)
    visit(offset, [](int /*run*/) { return kRegisterBytes; });
  for (; offset < length; offset += kRegisterBytes)
    visit(offset, [&](int run) HWY_ATTR { return states_at(offset, run, length, all); });
}

State merge(std::span<const State> states, int plane, std::span<std::uint8_t> merged) {
  const std::size_t length = merged.size();
  Bytes highest{};
  const auto merge_one = [&](std::size_t offset, auto count_in) HWY_ATTR {
    Longs bits{};
#pragma GCC unroll 8
    for (int run = 0; run < 8; ++run) {
      if (count_in(run) == 0) break;
      const auto cells = load_bytes<Bytes>(&states[run * length + offset], count_in(run));
      highest = cells > highest ? cells : highest;
      bits |= ((Longs(cells) >> plane) & kLowestBits) << run;
    }
    std::memcpy(&merged[offset], &bits, count_in(0));
  };
  for_each_register(length, states.size(), merge_one);
  State most = 0;
  for (std::size_t i = 0; i < kRegisterBytes; ++i) most = std::max<State>(most, highest[i]);
  return most;
}

void split(std::span<const std::uint8_t> merged, int plane, std::span<State> states) {
  const std::size_t length = merged.size();
  const auto split_one = [=](std::size_t offset, auto count_in) HWY_ATTR {
    const auto bits = load_bytes<Longs>(&merged[offset], count_in(0));
#pragma GCC unroll 8
    for (int run = 0; run < 8; ++run) {
      if (count_in(run) == 0) break;
      State* const target = &states[run * length + offset];
      Longs cells = (bits >> run) & kLowestBits;
      if (plane > 0) cells = (cells << plane) | load_bytes<Longs>(target, count_in(run));
      std::memcpy(target, &cells, count_in(run));
    }
  };
  for_each_register(length, states.size(), split_one);
}

/// Interleaving the upper half of the rows with the lower half, four times over, transposes them.
HWY_INLINE void transpose_square(SquareRow* rows) {
#pragma GCC unroll 4
  for (int round = 0; round < 4; ++round) {
    SquareRow mixed[kSide];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kSide / 2; ++i) {
      const SquareRow a = rows[i];
      const SquareRow b = rows[i + kSide / 2];
      mixed[2 * i] =
          __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      mixed[2 * i + 1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29,
                                                 14, 30, 15, 31);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kSide; ++i) rows[i] = mixed[i];
  }
}

/// Calls `visit(first lane, first cell)`, in an order that finishes with each cache line at once.
template <class Visit>
HWY_INLINE void for_each_square(std::size_t cells, const Visit& visit) {
  constexpr std::size_t kLine = 64;
  for (std::size_t line = 0; line < cells; line += kLine) {
    for (std::size_t lane = 0; lane < sizeof(Cells); lane += kSide) {
      for (std::size_t cell = line; cell < std::min(line + kLine, cells); cell += kSide)
        visit(lane, cell);
    }
  }
}

void to_lanes(const LanePlaces& given, const std::uint8_t* merged, std::uint8_t* vectors) {
  for_each_square(given.cells, [=, places = given](std::size_t lane, std::size_t cell) HWY_ATTR {
    SquareRow rows[kSide];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kSide; ++i)
      rows[i] = load_bytes<SquareRow>(merged + places.lanes[lane + i] + cell);
    transpose_square(rows);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kSide; ++i)
      std::memcpy(vectors + places.vectors[cell + i] + lane, &rows[i], kSide);
  });
}

void from_lanes(const LanePlaces& given, const std::uint8_t* vectors, std::uint8_t* merged) {
  for_each_square(given.cells, [=, places = given](std::size_t lane, std::size_t cell) HWY_ATTR {
    SquareRow rows[kSide];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kSide; ++i)
      rows[i] = load_bytes<SquareRow>(vectors + places.vectors[cell + i] + lane);
    transpose_square(rows);
    // Past its last cell, a lane leaves the bytes of the next one as they are.
    constexpr SquareRow kColumns = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const auto count = static_cast<std::uint8_t>(std::min(kSide, places.cells - cell));
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kSide; ++i) {
      std::uint8_t* const target = merged + places.lanes[lane + i] + cell;
      if (count < kSide) rows[i] = kColumns < count ? rows[i] : load_bytes<SquareRow>(target);
      std::memcpy(target, &rows[i], kSide);
    }
  });
}

void copy_lanes(const std::uint8_t* from, std::uint8_t* to, std::size_t count,
                const LaneKernel::LaneMask& mask) {
  const auto chosen = load_bytes<Cells>(mask.data());
  auto* const target = reinterpret_cast<Cells*>(to);
  for (std::size_t i = 0; i < count; ++i)
    target[i] = select_bits(chosen, load_bytes<Cells>(from + i * sizeof(Cells)), target[i]);
}

void wrap_rows(std::uint8_t* cells, int planes, std::ptrdiff_t rows, std::ptrdiff_t columns) {
  for (int plane = 0; plane < planes; ++plane) {
    Cells* row = reinterpret_cast<Cells*>(cells) + plane;
    for (std::ptrdiff_t y = 0; y < rows; ++y, row += (columns + 2) * planes) {
      row[-planes] = row[(columns - 1) * planes];
      row[columns * planes] = row[0];
    }
  }
}

void step_conway(const std::uint8_t* from, std::uint8_t* to, std::ptrdiff_t rows,
                 std::ptrdiff_t columns) {
  const std::ptrdiff_t pitch = columns + 2;
  const auto* here = reinterpret_cast<const Cells*>(from);
  auto* out = reinterpret_cast<Cells*>(to);
  for (std::ptrdiff_t y = 0; y < rows; ++y, here += pitch, out += pitch) {
    const auto column = [&](std::ptrdiff_t x) HWY_ATTR __attribute__((always_inline)) {
      return add_line(here[x - pitch], here[x], here[x + pitch]);
    };
    // The sums of the columns from x - 1 to x + 2.
    LineSum<Cells> sums[4] = {column(-1), column(0)};
    std::ptrdiff_t x = 0;
#pragma GCC unroll 2
    for (; x + 2 <= columns; x += 2) {
      sums[2] = column(x + 1);
      sums[3] = column(x + 2);
      Cells first = here[x];
      Cells second = here[x + 1];
      conway(sums, first, second);
      out[x] = first;
      out[x + 1] = second;
      sums[0] = sums[2];
      sums[1] = sums[3];
    }
    if (x == columns) continue;
    sums[2] = sums[3] = column(x + 1);
    Cells last = here[x];
    Cells unused = last;
    conway(sums, last, unused);
    out[x] = last;
  }
}

}  // namespace

const LaneKernel& lane_kernel() {
  static constexpr LaneKernel kKernel{sizeof(Cells), merge,      split,     to_lanes,
                                      from_lanes,    copy_lanes, wrap_rows, step_conway};
  return kKernel;
}

}  // namespace gladder::life::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gladder::life {

const LaneKernel& LaneKernel::get(Simd simd) {
  return build_for<const LaneKernel&()>(simd, GLADDER_PER_SIMD(lane_kernel))();
}

}  // namespace gladder::life
#endif
