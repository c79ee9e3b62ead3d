// A rule with a range is added up as range_plan.h describes. Totals and sums may wrap, since only
// their differences matter.
//
// A decision diagram is followed for a whole vector of cells at once, by gathers.

#include "engine/kernel/byte_kernel.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernel/byte_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gladder::life::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// `Count` holds the largest count: an unsigned byte, or a wider signed type. Below 32 bits, totals
/// are kept modulo 128, so that eight of them are one multiplication.
template <class Count>
class RangeCounter {
 public:
  RangeCounter(const RangePlan& plan, const BytePatch& patch, ByteScratch& scratch)
      : plan_(plan),
        patch_(patch),
        rows_(std::bit_ceil<std::size_t>(2 * plan.rows_reached + 1 + plan.slide)),
        pitch_(patch.width + 2 * plan.reach + BytePatch::kSlack) {
    const std::size_t bytes = (2 * sizeof(Count) + rows_ * sizeof(Total)) * pitch_;
    scratch.resize(std::max<std::size_t>(scratch.size(), bytes / 4 + 1));
    counts_ = reinterpret_cast<Count*>(scratch.data());
  }

  void run() {
    const std::span change = plan_.change;
    const bool is_two_spans = plan_.slide == 1 && change.size() == 2 &&
                              change[0].weight == -change[1].weight &&
                              std::abs(change[0].weight) == 1 && plan_.outcomes.empty();
    for (int y = -plan_.rows_reached; y < plan_.rows_reached; ++y) total_row(y);
    for (std::int64_t y = 0; y < patch_.height; ++y) {
      total_row(y + plan_.rows_reached);
      Count* const counts = counts_ + (plan_.slide == 2 ? y % 2 * pitch_ : 0);
      if (is_two_spans && y > 0) {
        apply_rule<true>(y, counts);
        continue;
      }
      if (plan_.slide != 0 && y >= plan_.slide) {
        add_spans(y, change, counts);
      } else {
        count_anew(y, plan_.spans, counts);
      }
      if (!plan_.odd_spans.empty()) count_odd_cells(y, counts);
      plan_.outcomes.empty() ? apply_rule<false>(y, counts) : look_up_outcomes(y, counts);
    }
  }

 private:
  using Tag = hn::ScalableTag<Count>;
  using Counts = hn::Vec<Tag>;
  using Span = RangePlan::Span;
  static constexpr bool kShort = sizeof(Count) < 4;
  using Total = std::conditional_t<kShort, std::uint8_t, Count>;
  static constexpr int kLanes = sizeof(Counts) / sizeof(Count);

  /// Entry x is the weight of the row's cells before cell x, which may be negative.
  [[nodiscard]] Total* totals(std::int64_t y) const {
    const auto row = static_cast<std::int64_t>(static_cast<std::size_t>(y) & (rows_ - 1));
    return reinterpret_cast<Total*>(counts_ + 2 * pitch_) + row * pitch_ + plan_.reach;
  }

  void total_row(std::int64_t y) const {
    if (!plan_.counts_only_state_one || !kShort) {
      total_weights(y);
    } else {
      plan_.states > 2 ? total_live_cells<true>(y) : total_live_cells<false>(y);
    }
  }

  void total_weights(std::int64_t y) const {
    const State* const cells = patch_.in + y * patch_.in_pitch;
    const std::uint8_t* const weights = plan_.state_weights.data();
    Total* const out = totals(y);
    Total before = out[-plan_.reach] = 0;
#pragma GCC unroll 4
    for (std::int64_t x = -plan_.reach, end = patch_.width + plan_.reach; x < end; ++x) {
      out[x + 1] = before = static_cast<Total>(std::uint32_t{weights[cells[x]]} + before);
    }
  }

  template <bool kHasDyingStates>
  void total_live_cells(std::int64_t y) const {
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    constexpr std::uint64_t kLowBits = 0x7f * kEachByte;
    const State* const cells = patch_.in + y * patch_.in_pitch - plan_.reach;
    Total* const out = totals(y) - plan_.reach;
    out[0] = 0;
    std::uint64_t before = 0;
#pragma GCC unroll 4
    for (std::int64_t x = 0, length = patch_.width + 2 * plan_.reach; x < length; x += 8) {
      std::uint64_t live = 0;
      std::memcpy(&live, cells + x, 8);
      if constexpr (kHasDyingStates)
        live &= ~(((live >> 1 & kLowBits) + kLowBits) >> 7) & kEachByte;
      // The multiplication adds each byte to all later ones.
      const std::uint64_t running = (live + before % 128) * kEachByte;
      std::memcpy(out + x + 1, &running, 8);
      before += hwy::PopCount(live);
    }
  }

  template <class Bytes>
  static HWY_INLINE Counts widened(Bytes bytes) {
    if constexpr (sizeof(Count) == 1) {
      return bytes;
    } else {
      return hn::PromoteTo(Tag(), bytes);
    }
  }

  static HWY_INLINE auto narrowed(Counts states) {
    if constexpr (sizeof(Count) == 1) {
      return states;
    } else {
      return hn::DemoteTo(hn::Rebind<State, Tag>(), states);
    }
  }

  /// The totals at the two ends of a span, for the first cell of a row.
  struct Ends {
    const Total* left;
    const Total* right;

    /// The span's cells, for a vector of cells from `x` on.
    [[nodiscard]] HWY_INLINE Counts at(std::int64_t x) const {
      const hn::Rebind<Total, Tag> tag;
      const auto difference = hn::LoadU(tag, right + x) - hn::LoadU(tag, left + x);
      if constexpr (kShort) {
        return widened(difference & hn::Set(tag, 127));
      } else {
        return difference;
      }
    }
  };

  [[nodiscard]] Ends ends_of(const Span& span, std::int64_t y) const {
    const Total* const row = totals(y + span.dy);
    return {row + span.left, row + span.right};
  }

  void add_spans(std::int64_t y, std::span<const Span> spans, Count* counts) const {
    const std::int64_t width = patch_.width;
    for (const Span& span : spans) {
      const Ends ends = ends_of(span, y);
      const auto add = [&](auto weighed) HWY_ATTR {
        for (std::int64_t x = 0; x < width; x += kLanes) {
          hn::StoreU(hn::LoadU(Tag(), counts + x) + weighed(ends.at(x)), Tag(), counts + x);
        }
      };
      if (span.weight == 1) {
        add([](Counts cells) HWY_ATTR { return cells; });
      } else if (span.weight == -1) {
        add([](Counts cells) HWY_ATTR { return hn::Zero(Tag()) - cells; });
      } else if constexpr (sizeof(Count) > 1) {
        const Counts weight = hn::Set(Tag(), static_cast<Count>(span.weight));
        add([&](Counts cells) HWY_ATTR { return cells * weight; });
      }
    }
  }

  void count_anew(std::int64_t y, std::span<const Span> spans, Count* counts) const {
    const Counts start = hn::Set(Tag(), static_cast<Count>(plan_.start));
    for (std::int64_t x = 0; x < patch_.width; x += kLanes) hn::StoreU(start, Tag(), counts + x);
    add_spans(y, spans, counts);
  }

  /// Counts the whole row again as if it were odd, and keeps every second count.
  void count_odd_cells(std::int64_t y, Count* counts) const {
    const Tag tag;
    Count* const odd_counts = counts + pitch_;
    count_anew(y, plan_.odd_spans, odd_counts);
    const std::int64_t first = y + (patch_.odd_x != patch_.odd_y ? 1 : 0);
    for (std::int64_t x = 0, width = patch_.width; x < width; x += kLanes) {
      const auto is_odd =
          hn::TestBit(hn::Iota(tag, static_cast<Count>((first + x) % 2)), hn::Set(tag, 1));
      hn::StoreU(hn::IfThenElse(is_odd, hn::LoadU(tag, odd_counts + x), hn::LoadU(tag, counts + x)),
                 tag, counts + x);
    }
  }

  /// All ones where `count` lies in the interval.
  static HWY_INLINE Counts within(Counts count, RangeTransition::Interval interval) {
    const Tag tag;
    const Counts low = hn::Set(tag, static_cast<Count>(interval.low));
    const Counts high = hn::Set(tag, static_cast<Count>(interval.high));
    return hn::VecFromMask(tag, hn::Min(hn::Max(count, low), high) == count);
  }

  /// With `kSlides`, it first moves the counts down a row: one span enters and one leaves.
  template <bool kSlides>
  void apply_rule(std::int64_t y, Count* counts) const {
    const Tag tag;
    const hn::Rebind<State, Tag> byte_tag;
    const Counts one = hn::Set(tag, 1);
    const Counts states = hn::Set(tag, static_cast<Count>(plan_.states));
    const State* const in = patch_.in + y * patch_.in_pitch;
    State* const out = patch_.out + y * patch_.out_pitch;
    const std::int64_t ahead = std::min<std::int64_t>(2, patch_.height - 1 - y);
    const State* const soon_read = in + (plan_.rows_reached + ahead) * patch_.in_pitch;
    State* const soon_written = out + ahead * patch_.out_pitch;
    const int added = kSlides && plan_.change[1].weight > 0 ? 1 : 0;
    const Ends entering = kSlides ? ends_of(plan_.change[added], y) : Ends{};
    const Ends leaving = kSlides ? ends_of(plan_.change[1 - added], y) : Ends{};
    // Most rules have one interval of each kind, which then stays in registers.
    const std::span birth = plan_.birth;
    const std::span survival = plan_.survival;
    const auto first_birth = birth[0];
    const auto first_survival = survival[0];

    for (std::int64_t x = 0, width = patch_.width; x < width; x += kLanes) {
      __builtin_prefetch(soon_read + x);
      __builtin_prefetch(soon_written + x, 1);
      Counts count = hn::LoadU(tag, counts + x);
      if constexpr (kSlides) {
        count = count + entering.at(x) - leaving.at(x);
        hn::StoreU(count, tag, counts + x);
      }
      Counts born = within(count, first_birth);
      Counts survives = within(count, first_survival);
      for (std::size_t i = 1; i < birth.size(); ++i) born = born | within(count, birth[i]);
      for (std::size_t i = 1; i < survival.size(); ++i)
        survives = survives | within(count, survival[i]);

      const Counts state = widened(hn::LoadU(byte_tag, in + x));
      const Counts older = state + one + hn::IfThenElseZero(state == one, survives);
      const Counts next = hn::IfThenElse(state == hn::Zero(tag), born & one,
                                         hn::IfThenZeroElse(older == states, older));
      hn::StoreU(narrowed(next), byte_tag, out + x);
    }
  }

  void look_up_outcomes(std::int64_t y, const Count* counts) const {
    const State* const in = patch_.in + y * patch_.in_pitch;
    State* const out = patch_.out + y * patch_.out_pitch;
    const std::uint8_t* const outcomes = plan_.outcomes.data();
    const int states = plan_.states;
    for (std::int64_t x = 0, width = patch_.width; x < width; ++x) {
      // Without branches, since no processor could foresee these.
      const int state = in[x];
      const int lives = (outcomes[counts[x]] >> std::min(state, 2)) & 1;
      const int ages = static_cast<int>(state != 0) & static_cast<int>(state + 1 != states);
      out[x] = static_cast<State>(lives + (1 - lives) * ages * (state + 1));
    }
  }

  const RangePlan& plan_;
  const BytePatch& patch_;
  std::size_t rows_;
  std::int64_t pitch_;
  Count* counts_;  // Two rows of counts, and then a ring of rows of totals.
};

void step_range(const RangePlan& plan, const BytePatch& patch, ByteScratch& scratch) {
  if (plan.width == RangePlan::Width::byte) {
    RangeCounter<std::uint8_t>(plan, patch, scratch).run();
  } else if (plan.width == RangePlan::Width::half) {
    RangeCounter<std::int16_t>(plan, patch, scratch).run();
  } else {
    RangeCounter<std::int32_t>(plan, patch, scratch).run();
  }
}

void step_diagram(const TreeTransition& rule, const BytePatch& patch) {
  const hn::ScalableTag<std::int32_t> tag;
  const hn::Rebind<State, decltype(tag)> byte_tag;
  const auto* const branches = reinterpret_cast<const std::int32_t*>(rule.branches.data());
  const std::ptrdiff_t down = patch.in_pitch;
  std::ptrdiff_t order[9];
  std::ptrdiff_t* const first = order + 8 - rule.neighbours;
  auto in_empty_space = static_cast<std::int32_t>(rule.root);
  for (std::ptrdiff_t* offset = first; const auto [dx, dy] : rule.order()) {
    *offset++ = dy * down + dx;
    in_empty_space = branches[in_empty_space];
  }

  for (std::int64_t y = 0; y < patch.height; ++y) {
    for (std::int64_t x = 0; x < patch.width; x += static_cast<std::int64_t>(hn::Lanes(tag))) {
      const State* const cell = patch.in + y * down + x;
      auto any = hn::Zero(byte_tag);
      for (const auto* offset = first; offset < order + 9; ++offset)
        any = any | hn::LoadU(byte_tag, cell + *offset);
      auto at = hn::Set(tag, in_empty_space);
      if (!hn::AllTrue(byte_tag, any == hn::Zero(byte_tag))) {
        at = hn::Set(tag, static_cast<std::int32_t>(rule.root));
        for (const auto* offset = first; offset < order + 9; ++offset) {
          at = hn::GatherIndex(tag, branches,
                               at + hn::PromoteTo(tag, hn::LoadU(byte_tag, cell + *offset)));
        }
      }
      hn::StoreU(hn::DemoteTo(byte_tag, at), byte_tag, patch.out + y * patch.out_pitch + x);
    }
  }
}

void step_cycle(const CyclicTransition& rule, const BytePatch& patch) {
  const hn::ScalableTag<State> tag;
  const auto zero = hn::Zero(tag);
  const auto states = hn::Set(tag, static_cast<State>(rule.states));
  const auto threshold = hn::Set(tag, static_cast<State>(rule.threshold));
  for (std::int64_t y = 0; y < patch.height; ++y) {
    for (std::int64_t x = 0; x < patch.width; x += static_cast<std::int64_t>(hn::Lanes(tag))) {
      const State* const cell = patch.in + y * patch.in_pitch + x;
      const auto state = hn::LoadU(tag, cell);
      const auto raised = state + hn::Set(tag, 1);
      const auto next = hn::IfThenZeroElse(raised == states, raised);
      auto missing = rule.is_excitable ? hn::IfThenElseZero(state == zero, threshold) : threshold;
      for (int dy = -rule.reach; dy <= rule.reach && !hn::AllTrue(tag, missing == zero); ++dy) {
        const int half = rule.reach - (rule.is_diamond ? std::abs(dy) : 0);
        const State* const row = cell + dy * patch.in_pitch;
        auto found = zero;
        // A match is all ones, which is -1.
        for (int dx = -half; dx <= half; ++dx)
          found = found - hn::VecFromMask(tag, hn::LoadU(tag, row + dx) == next);
        missing = hn::SaturatedSub(missing, found);
      }
      hn::StoreU(hn::IfThenElse(missing == zero, next, state), tag,
                 patch.out + y * patch.out_pitch + x);
    }
  }
}

}  // namespace

const ByteKernel& byte_kernel() {
  static constexpr ByteKernel kKernel{step_range, step_diagram, step_cycle};
  return kKernel;
}

}  // namespace gladder::life::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gladder::life {

const ByteKernel& ByteKernel::get(Simd simd) {
  return build_for<const ByteKernel&()>(simd, GLADDER_PER_SIMD(byte_kernel))();
}

}  // namespace gladder::life
#endif
