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
#include <span>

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

#if HWY_TARGET == HWY_AVX3
// With AVX-512 a window is two vectors, its even rows and its odd ones, as they lie in memory.
using TileRows = std::uint32_t __attribute__((vector_size(64)));

template <int kFromCopy>
HWY_INLINE TileRows join_down(const TilePlane& own, const TilePlane& other, int vector) {
  const TileRows outer = TileRows{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 8, 9} + 4U * kFromCopy;
  return TileRows(_mm512_mask_permutexvar_epi32(reinterpret_cast<const __m512i*>(&own)[vector],
                                                0xc0c0, __m512i(outer),
                                                reinterpret_cast<const __m512i*>(&other)[vector]));
}

/// The cells of a window that a tile keeps, in its first lanes, and 0 in the others.
template <int kFromCopy>
HWY_INLINE TileRows inner_cells(TileRows rows) {
  const TileRows inner = kFromCopy == 0
                             ? TileRows{1, 2, 3, 4, 5, 6, 0, 0, 9, 10, 11, 12, 13, 14, 0, 0}
                             : TileRows{7, 0, 1, 2, 3, 4, 0, 0, 15, 8, 9, 10, 11, 12, 0, 0};
  rows = TileRows(_mm512_maskz_permutexvar_epi32(0x3f3f, __m512i(inner), __m512i(rows)));
  return rows >> TilePlane::kMargin & TilePlane::kRowBits;
}

HWY_INLINE std::uint16_t lanes_with(TileRows rows, TileRows bits) {
  return _mm512_test_epi32_mask(__m512i(rows), __m512i(bits));
}
#else
using TileRows = EightRows;

template <int kFromCopy>
HWY_INLINE TileRows join_down(const TilePlane& own, const TilePlane& other, int vector) {
  std::uint64_t two_rows = 0;
  std::memcpy(&two_rows, other.words.data() + 8 * vector + 4 * kFromCopy, sizeof two_rows);
  return __builtin_shufflevector(load_rows(own.words.data() + 8 * vector),
                                 EightRows(FourWords{} + two_rows), 0, 1, 2, 3, 4, 5, 14, 15);
}

HWY_INLINE TileRows inner_columns(TileRows rows) {
  constexpr std::uint32_t kRow = TilePlane::kRowBits;
  return rows >> TilePlane::kMargin & TileRows{kRow, kRow, kRow, kRow, kRow, kRow, 0, 0};
}

template <int kFromCopy>
HWY_INLINE TileRows inner_cells(TileRows rows) {
  return inner_columns(kFromCopy == 0 ? lane_below(rows) : lane_above(rows));
}

HWY_INLINE std::uint16_t lanes_with(TileRows rows, TileRows bits) {
  return nonzero_lanes(rows & bits);
}
#endif

inline constexpr int kTileVectors = sizeof(TilePlane) / sizeof(TileRows);

template <int kFromCopy>
HWY_INLINE void load_tile(const TilePlane* from, std::size_t pitch, const TileJob& job,
                          TileRows* window) {
#pragma GCC unroll 4
  for (int i = 0; i < kTileVectors; ++i) {
    window[i] =
        join_across<kFromCopy>(join_down<kFromCopy>(from[job[0] * pitch], from[job[2] * pitch], i),
                               join_down<kFromCopy>(from[job[1] * pitch], from[job[3] * pitch], i));
  }
}

/// Stores the planes of a tile, and notes what they change.
template <int kFromCopy>
class TileWriter {
 public:
  HWY_INLINE void store(const TileRows* window, TilePlane& plane) {
#pragma GCC unroll 4
    for (int i = 0; i < kTileVectors; ++i)
      store_vector(inner_cells<kFromCopy>(window[i]), plane, i);
  }

  HWY_INLINE void store_vector(TileRows cells, TilePlane& plane, int vector) {
    TileRows& to = reinterpret_cast<TileRows*>(&plane)[vector];
    changed_ |= cells ^ to;
    live_ |= cells;
    to = cells;
  }

  [[nodiscard]] HWY_INLINE TileChange change() const {
    return {lanes_with(changed_, changed_), lanes_with(changed_, TileRows{} + kSideBits<kFromCopy>),
            lanes_with(live_, live_)};
  }

 private:
  // The vectors are laid over each other.
  TileRows changed_ = {};
  TileRows live_ = {};
};

// Three passes over a batch, each a short chain of instructions, so that the CPU works on several
// tiles at once.
template <int kFromCopy>
HWY_NOINLINE void step_routine_tiles(const BitRule& rule, Stride stride, const TileRound& round) {
  constexpr int kBatch = kMostWindows;
  const int planes = rule.planes;
  const std::size_t pitch = 2 * planes;
  const TilePlane* const from = round.planes + kFromCopy * planes;
  TilePlane* const to = round.planes + (1 - kFromCopy) * planes;
  Registers windows[kBatch * kMaxPlanes];
  const auto window = [&](int i, int p) {
    return reinterpret_cast<TileRows*>(&windows[i * planes + p]);
  };
  for (std::size_t first = 0; first < round.jobs.size(); first += kBatch) {
    const TileJob* const jobs = round.jobs.data() + first;
    const int count = static_cast<int>(std::min<std::size_t>(kBatch, round.jobs.size() - first));
    for (int i = 0; i < count; ++i) {
      const TileJob job = jobs[i];
      for (int p = 0; p < planes; ++p) load_tile<kFromCopy>(from + p, pitch, job, window(i, p));
    }
    run_routines(rule, stride, windows, count);
    for (int i = 0; i < count; ++i) {
      TileWriter<kFromCopy> writer;
      TilePlane* const tile = to + jobs[i][0] * pitch;
      for (int p = 0; p < planes; ++p) writer.store(window(i, p), tile[p]);
      round.changes[first + i] = writer.change();
    }
  }
}

#if HWY_TARGET == HWY_AVX3
/// `kCount` windows go from load to store together, to hide the length of the circuit.
template <int kFromCopy, int kCount>
HWY_INLINE void step_conway_tiles(TilePlane* planes, const TileJob* jobs, TileChange* changes,
                                  int generations) {
  const auto moved = [](Words rows, TileRows order) HWY_ATTR {
    return Words{_mm512_maskz_permutexvar_epi32(0xffff, __m512i(order), rows.raw)};
  };
  const TileRows above_even = {15, 8, 9, 10, 11, 12, 13, 14, 0, 1, 2, 3, 4, 5, 6, 7};
  const TileRows below_odd = {8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 0};

  Words rows[2 * kCount];
#pragma GCC unroll 4
  for (int i = 0; i < kCount; ++i) {
    TileRows window[2];
    load_tile<kFromCopy>(planes + kFromCopy, 2, jobs[i], window);
    rows[2 * i] = Words{__m512i(window[0])};
    rows[2 * i + 1] = Words{__m512i(window[1])};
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
    const TileRows window[2] = {TileRows(rows[2 * i].raw), TileRows(rows[2 * i + 1].raw)};
    TileWriter<kFromCopy> writer;
    writer.store(window, planes[2 * std::size_t{jobs[i][0]} + 1 - kFromCopy]);
    changes[i] = writer.change();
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
#else
/// A window of B3/S23 that waits in memory between generations. The sums of its first and last
/// vectors wait with it, because loading them a lane to one side is quicker than permuting them.
class WaitingWindow {
 public:
  /// Lanes do not wrap around here, so the rows must be in order.
  HWY_INLINE void put(const Registers& window, bool with_sums) {
    GLADDER_EACH_VECTOR(i) store(i, window[i]);
    if (!with_sums) return;
    const LineSum<EightRows> first = add_row(window[0]);
    const LineSum<EightRows> last = add_row(window[3]);
    store(kFirstSum, first.ones);
    store(kFirstSum + 1, first.twos);
    store(kLastSum, last.ones);
    store(kLastSum + 1, last.twos);
  }

  HWY_INLINE void step(bool is_last) {
    Registers window;
    GLADDER_EACH_VECTOR(i) window[i] = rows(i, 0);
    const auto sum_at = [&](int place, int lane) HWY_ATTR {
      return LineSum<EightRows>{rows(place, lane), rows(place + 1, lane)};
    };
    const LineSum<EightRows> sums[6] = {sum_at(kLastSum, -1), sum_at(kFirstSum, 0),
                                        add_row(window[1]),   add_row(window[2]),
                                        sum_at(kLastSum, 0),  sum_at(kFirstSum, 1)};
    conway(sums, window[0], window[1]);
    conway(sums + 2, window[2], window[3]);
    put(window, !is_last);
  }

  /// From that lane of a vector on. What lies beyond its ends lands in the window's rim.
  [[nodiscard]] HWY_INLINE EightRows rows(int vector, int lane) const {
    return load_rows(words_ + ((8 * vector) + lane));
  }

 private:
  static constexpr int kFirstSum = 4;
  static constexpr int kLastSum = 6;

  HWY_INLINE void store(int vector, EightRows rows) {
    std::memcpy(words_ + (8 * vector), &rows, sizeof rows);
  }

  alignas(Window) std::uint32_t words_[64];
};

// A generation is a long chain of gates, so the windows take turns, and their chains overlap.
template <int kFromCopy>
HWY_NOINLINE void step_conway_tiles(Stride stride, const TileRound& round) {
  TilePlane* const planes = round.planes;
  WaitingWindow batch[kMostWindows];
  for (std::size_t first = 0; first < round.jobs.size(); first += kMostWindows) {
    const TileJob* const jobs = round.jobs.data() + first;
    TileChange* const changes = round.changes + first;
    const std::span waiting(batch, std::min<std::size_t>(kMostWindows, round.jobs.size() - first));
    for (std::size_t w = 0; w < waiting.size(); ++w) {
      Registers window;
      load_tile<kFromCopy>(planes + kFromCopy, 2, jobs[w], window.vectors);
      if constexpr (kFromCopy == 1) {
        GLADDER_EACH_VECTOR(i)
        window[i] = __builtin_shufflevector(window[i], window[i], 6, 7, 0, 1, 2, 3, 4, 5);
      }
      waiting[w].put(window, true);
    }
    for (int g = 1; g < stride.generations; ++g) {
      for (WaitingWindow& window : waiting) window.step(false);
    }
    for (WaitingWindow& window : waiting) window.step(true);
    for (std::size_t w = 0; w < waiting.size(); ++w) {
      TileWriter<kFromCopy> writer;
      TilePlane& tile = planes[(2 * std::size_t{jobs[w][0]}) + 1 - kFromCopy];
      GLADDER_EACH_VECTOR(i)
      writer.store_vector(inner_columns(waiting[w].rows(i, 1)), tile, Window::start_of(i) / 8);
      changes[w] = writer.change();
    }
  }
}
#endif

template <int kFromCopy>
HWY_INLINE void step_tiles_from(const BitRule& rule, Stride stride, const TileRound& round) {
  if (rule.is_conway) {
    step_conway_tiles<kFromCopy>(stride, round);
  } else {
    step_routine_tiles<kFromCopy>(rule, stride, round);
  }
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
