// A round of tiles: each window is put together from four tiles, run, and compared as it is stored.
//
// The rows from above or below go into the two spare lanes. Lanes wrap around, so it does not
// matter that rows from above then come last.
#if defined(GLADDER_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GLADDER_TILES_INL_H
#undef GLADDER_TILES_INL_H
#else
#define GLADDER_TILES_INL_H
#endif

#include <algorithm>
#include <cstring>

#include "engine/kernel/window-inl.h"

HWY_BEFORE_NAMESPACE();
namespace gladder::life::HWY_NAMESPACE {

/// The columns of a tile that the one beside it will see.
template <int kFromCopy>
constexpr std::uint32_t kSideBits = kFromCopy == 0 ? 0xff0000 : 0xff;

template <int kFromCopy, class Rows>
HWY_INLINE Rows join_across(Rows own, Rows beside) {
  if constexpr (kFromCopy == 0) return own | beside << TilePlane::kSide;
  return own << 2 * TilePlane::kMargin | beside >> (TilePlane::kSide - 2 * TilePlane::kMargin);
}

template <int kFromCopy>
HWY_INLINE EightRows join_down(const TilePlane& own, const TilePlane& other, int vector) {
  const int start = TilePlane::start_of(vector);
  std::uint64_t two_rows = 0;
  std::memcpy(&two_rows, other.words.data() + start + 4 * kFromCopy, sizeof two_rows);
  return __builtin_shufflevector(load_rows(own.words.data() + start),
                                 EightRows(FourWords{} + two_rows), 0, 1, 2, 3, 4, 5, 14, 15);
}

template <int kFromCopy>
HWY_INLINE void load_tile(const TilePlane* from, std::size_t pitch, const TileJob& job,
                          Registers& window) {
  GLADDER_EACH_VECTOR(i) {
    window.rows[i] =
        join_across<kFromCopy>(join_down<kFromCopy>(from[job[0] * pitch], from[job[2] * pitch], i),
                               join_down<kFromCopy>(from[job[1] * pitch], from[job[3] * pitch], i));
  }
}

/// Adds the bits that changed, and those that are set, with the four vectors laid over each other.
template <int kFromCopy>
HWY_INLINE void store_tile(const Registers& window, TilePlane& to, EightRows& changed,
                           EightRows& live) {
  constexpr std::uint32_t kBits = TilePlane::kRowBits;
  const EightRows own = {kBits, kBits, kBits, kBits, kBits, kBits, 0, 0};
  GLADDER_EACH_VECTOR(i) {
    std::uint32_t* const place = to.words.data() + TilePlane::start_of(i);
    const EightRows rows = kFromCopy == 0 ? lane_below(window.rows[i]) : lane_above(window.rows[i]);
    const EightRows cells = rows >> TilePlane::kMargin & own;
    changed |= cells ^ load_rows(place);
    live |= cells;
    std::memcpy(place, &cells, sizeof cells);
  }
}

// Three passes over a batch, each a short chain of instructions, so that the CPU works on several
// tiles at once.
template <int kFromCopy, bool kConway>
HWY_NOINLINE void step_tiles_with(Runner<kConway> runner, const TileRound& round) {
  constexpr int kBatch = 8;
  const int planes = runner.planes();
  const std::size_t pitch = 2 * planes;
  const TilePlane* const from = round.planes + kFromCopy * planes;
  TilePlane* const to = round.planes + (1 - kFromCopy) * planes;
  Registers windows[kBatch * Runner<kConway>::kCapacity];
  for (std::size_t first = 0; first < round.jobs.size(); first += kBatch) {
    const TileJob* const jobs = round.jobs.data() + first;
    const int count = static_cast<int>(std::min<std::size_t>(kBatch, round.jobs.size() - first));
    for (int i = 0; i < count; ++i) {
      for (int p = 0; p < planes; ++p)
        load_tile<kFromCopy>(from + p, pitch, jobs[i], windows[i * planes + p]);
    }
    runner.run(windows, count);
    for (int i = 0; i < count; ++i) {
      EightRows changed = {};
      EightRows live = {};
      for (int p = 0; p < planes; ++p)
        store_tile<kFromCopy>(windows[i * planes + p], to[jobs[i][0] * pitch + p], changed, live);
      round.changes[first + i] = {nonzero_lanes(changed),
                                  nonzero_lanes(changed & kSideBits<kFromCopy>),
                                  nonzero_lanes(live)};
    }
  }
}

#if HWY_TARGET == HWY_AVX3
/// With AVX-512 a window is two registers, its even rows and its odd ones, as they lie in memory.
/// `kCount` windows go from load to store together, to hide the length of the circuit.
template <int kFromCopy, int kCount>
HWY_INLINE void step_conway_tiles(TilePlane* planes, const TileJob* jobs, TileChange* changes,
                                  int generations) {
  using Rows = std::uint32_t __attribute__((vector_size(64)));
  const auto words = [](Rows rows) HWY_ATTR { return Words{__m512i(rows)}; };
  const auto line = [&](TileId tile, int copy, int parity) HWY_ATTR {
    return reinterpret_cast<__m512i*>(planes + 2 * std::size_t{tile} + copy) + parity;
  };
  const auto moved = [](Words rows, Rows order) HWY_ATTR {
    return Words{_mm512_maskz_permutexvar_epi32(0xffff, __m512i(order), rows.raw)};
  };
  constexpr unsigned kOuter = 4 * kFromCopy;
  const Rows outer = Rows{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 8, 9} + kOuter;
  const Rows above_even = {15, 8, 9, 10, 11, 12, 13, 14, 0, 1, 2, 3, 4, 5, 6, 7};
  const Rows below_odd = {8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 0};
  const Rows inner = kFromCopy == 0 ? Rows{1, 2, 3, 4, 5, 6, 0, 0, 9, 10, 11, 12, 13, 14, 0, 0}
                                    : Rows{7, 0, 1, 2, 3, 4, 0, 0, 15, 8, 9, 10, 11, 12, 0, 0};

  Words rows[2 * kCount];
#pragma GCC unroll 8
  for (int i = 0; i < 2 * kCount; ++i) {
    const auto column = [&](int side) HWY_ATTR {
      return Rows(_mm512_mask_permutexvar_epi32(*line(jobs[i / 2][side], kFromCopy, i % 2), 0xc0c0,
                                                __m512i(outer),
                                                *line(jobs[i / 2][side + 2], kFromCopy, i % 2)));
    };
    rows[i] = words(join_across<kFromCopy>(column(0), column(1)));
  }
  for (int g = 0; g < generations; ++g) {
#pragma GCC unroll 4
    for (int i = 0; i < 2 * kCount; i += 2) {
      const auto sum = [](Words row)
                           HWY_ATTR { return add_line(row + row, row, hn::ShiftRight<1>(row)); };
      const LineSum<Words> even = sum(rows[i]);
      const LineSum<Words> odd = sum(rows[i + 1]);
      const LineSum<Words> lines[4] = {{moved(odd.ones, above_even), moved(odd.twos, above_even)},
                                       even,
                                       odd,
                                       {moved(even.ones, below_odd), moved(even.twos, below_odd)}};
      conway(lines, rows[i], rows[i + 1]);
    }
  }
#pragma GCC unroll 4
  for (int i = 0; i < kCount; ++i) {
    const auto own = [&](Words row) HWY_ATTR {
      return __m512i(Rows(_mm512_maskz_permutexvar_epi32(0x3f3f, __m512i(inner), row.raw)) >>
                         TilePlane::kMargin &
                     TilePlane::kRowBits);
    };
    __m512i* const to = line(jobs[i][0], 1 - kFromCopy, 0);
    const __m512i even = own(rows[2 * i]);
    const __m512i odd = own(rows[2 * i + 1]);
    const __m512i changed = (even ^ to[0]) | (odd ^ to[1]);
    to[0] = even;
    to[1] = odd;
    changes[i] = {_mm512_test_epi32_mask(changed, changed),
                  _mm512_test_epi32_mask(changed, _mm512_set1_epi32(kSideBits<kFromCopy>)),
                  _mm512_test_epi32_mask(even | odd, even | odd)};
  }
}

template <int kFromCopy>
HWY_NOINLINE void step_conway_tiles(Stride stride, const TileRound& round) {
  TilePlane* const planes = round.planes;
  const TileJob* const jobs = round.jobs.data();
  TileChange* const changes = round.changes;
  const std::size_t count = round.jobs.size();
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4)
    step_conway_tiles<kFromCopy, 4>(planes, jobs + i, changes + i, stride.generations);
  if (count - i == 3) {
    step_conway_tiles<kFromCopy, 3>(planes, jobs + i, changes + i, stride.generations);
  } else if (count - i == 2) {
    step_conway_tiles<kFromCopy, 2>(planes, jobs + i, changes + i, stride.generations);
  } else if (count - i == 1) {
    step_conway_tiles<kFromCopy, 1>(planes, jobs + i, changes + i, stride.generations);
  }
}
#endif

template <int kFromCopy>
HWY_INLINE void step_tiles_from(const BitRule& rule, Stride stride, const TileRound& round) {
  if (!is_plain_conway(rule)) {
    step_tiles_with<kFromCopy, false>({rule, stride}, round);
    return;
  }
#if HWY_TARGET == HWY_AVX3
  step_conway_tiles<kFromCopy>(stride, round);
#else
  step_tiles_with<kFromCopy, true>({rule, stride}, round);
#endif
}

inline void step_tiles(const BitRule& rule, Stride stride, const TileRound& round) {
  if (round.from_copy == 0) {
    step_tiles_from<0>(rule, stride, round);
  } else {
    step_tiles_from<1>(rule, stride, round);
  }
}

}  // namespace gladder::life::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
