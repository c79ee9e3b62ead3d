// Larger than Life takes running totals along each row, so that any span of it is one subtraction.
// A square is then a sliding sum of spans, at the same cost for every range; other shapes add one
// span for each of their rows. Totals may wrap, since only their differences matter.
//
// A decision diagram is followed for a whole vector of cells at once, by gathers.

#include "engine/kernel/byte_kernel.h"

#include <algorithm>
#include <cstring>
#include <limits>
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

/// How far the neighbourhood reaches sideways, `dy` rows from its centre.
int half_width(const RangeTransition& rule, int dy) {
  const int range = rule.range;
  if (rule.shape == RangeTransition::Shape::diamond) return range - std::abs(dy);
  int dx = range;
  while (rule.shape == RangeTransition::Shape::circle && dx * dx + dy * dy > range * range + range)
    --dx;
  return dx;
}

/// `Count` holds the largest count: an unsigned byte, or a wider signed type. Below 32 bits, totals
/// are kept modulo 128, so that eight of them are one multiplication.
template <class Count>
class RangeCounter {
 public:
  RangeCounter(const RangeTransition& rule, const BytePatch& patch,
               std::vector<std::uint32_t>& scratch)
      : rule_(rule),
        patch_(patch),
        range_(rule.range),
        rows_(2 * range_ + 2),
        pitch_(patch.width + 2 * range_ + BytePatch::kSlack) {
    scratch.resize(
        std::max<std::size_t>(scratch.size(), (rows_ + 1) * pitch_ * sizeof(Count) / 4 + 1));
    counts_ = reinterpret_cast<Count*>(scratch.data());
    for (int dy = -range_; dy <= range_; ++dy) half_widths_.push_back(half_width(rule, dy));
  }

  void run() {
    const bool slides = rule_.shape == RangeTransition::Shape::square;
    for (int y = -range_; y < range_; ++y) total_row(y);
    for (std::int64_t y = 0; y < patch_.height; ++y) {
      total_row(y + range_);
      if (slides && y > 0) {
        apply_rule<true>(y);
      } else {
        std::memset(counts_, 0, pitch_ * sizeof(Count));
        for (int dy = -range_; dy <= range_; ++dy) add_spans(y + dy, half_widths_[dy + range_]);
        apply_rule<false>(y);
      }
    }
  }

 private:
  using Tag = hn::ScalableTag<Count>;
  using Counts = hn::Vec<Tag>;
  static constexpr bool kShort = sizeof(Count) < 4;
  using Total = std::conditional_t<kShort, std::uint8_t, Count>;
  static constexpr int kBeyondAnyCount = std::numeric_limits<Count>::max() - 1;
  static constexpr int kLanes = sizeof(Counts) / sizeof(Count);

  /// Entry i is the number of live cells before cell i - range.
  [[nodiscard]] Total* totals(std::int64_t y) const {
    return reinterpret_cast<Total*>(counts_ + pitch_) + (y + range_) % rows_ * pitch_;
  }

  void total_row(std::int64_t y) const {
    rule_.states > 2 ? total_row<true>(y) : total_row<false>(y);
  }

  template <bool kHasDyingStates>
  void total_row(std::int64_t y) const {
    const State* const cells = patch_.in + y * patch_.in_pitch - range_;
    Total* const out = totals(y);
    const std::int64_t length = patch_.width + 2 * range_;
    out[0] = 0;
    if constexpr (kShort) {
      constexpr std::uint64_t kEachByte = 0x0101010101010101;
      constexpr std::uint64_t kLowBits = 0x7f * kEachByte;

      std::uint64_t before = 0;
#pragma GCC unroll 4
      for (std::int64_t x = 0; x < length; x += 8) {
        std::uint64_t live = 0;
        std::memcpy(&live, cells + x, 8);
        if constexpr (kHasDyingStates)
          live &= ~(((live >> 1 & kLowBits) + kLowBits) >> 7) & kEachByte;
        // The multiplication adds each byte to all later ones.
        const std::uint64_t running = (live + before % 128) * kEachByte;
        std::memcpy(out + x + 1, &running, 8);
        before += hwy::PopCount(live);
      }
    } else {
      Total before = 0;
      for (std::int64_t x = 0; x < length; ++x) out[x + 1] = before += cells[x] == 1 ? 1 : 0;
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

  /// The live cells within `half` of each of a vector of cells, given the totals from there on.
  static HWY_INLINE Counts span(const Total* totals, int half) {
    const hn::Rebind<Total, Tag> tag;
    const auto difference = hn::LoadU(tag, totals + half + 1) - hn::LoadU(tag, totals - half);
    if constexpr (kShort) {
      return widened(difference & hn::Set(tag, 127));
    } else {
      return difference;
    }
  }

  void add_spans(std::int64_t y, int half) const {
    const Total* const row = totals(y) + range_;
    Count* const counts = counts_;
    for (std::int64_t x = 0, width = patch_.width; x < width; x += kLanes) {
      hn::StoreU(hn::LoadU(Tag(), counts + x) + span(row + x, half), Tag(), counts + x);
    }
  }

  /// All ones where `count`, less `own`, lies in the interval.
  static HWY_INLINE Counts within(Counts count, int own, RangeTransition::Interval interval) {
    const Tag tag;
    const auto bound = [&](int value) HWY_ATTR {
      return hn::Set(tag, static_cast<Count>(std::min(value, kBeyondAnyCount) + own));
    };
    return hn::VecFromMask(
        tag, hn::Min(hn::Max(count, bound(interval.low)), bound(interval.high)) == count);
  }

  /// With `kSlides`, it first moves the square's counts down a row.
  template <bool kSlides>
  void apply_rule(std::int64_t y) const {
    const Tag tag;
    const hn::Rebind<State, Tag> byte_tag;
    const Counts one = hn::Set(tag, 1);
    const Counts states = hn::Set(tag, static_cast<Count>(rule_.states));
    const State* const in = patch_.in + y * patch_.in_pitch;
    State* const out = patch_.out + y * patch_.out_pitch;
    const int range = range_;
    const std::int64_t ahead = std::min<std::int64_t>(2, patch_.height - 1 - y);
    const State* const soon_read = in + (range + ahead) * patch_.in_pitch;
    State* const soon_written = out + ahead * patch_.out_pitch;
    const Total* const entering = totals(y + range) + range;
    const Total* const leaving = totals(y + range + 1) + range;
    Count* const counts = counts_;
    // Most rules have one interval of each kind, which then stays in registers.
    const std::span birth = rule_.birth;
    const std::span survival = rule_.survival;
    constexpr RangeTransition::Interval kNever{kBeyondAnyCount, kBeyondAnyCount};
    const auto first_birth = birth.empty() ? kNever : birth[0];
    const auto first_survival = survival.empty() ? kNever : survival[0];

    for (std::int64_t x = 0, width = patch_.width; x < width; x += kLanes) {
      __builtin_prefetch(soon_read + x);
      __builtin_prefetch(soon_written + x, 1);
      Counts count = hn::LoadU(tag, counts + x);
      if constexpr (kSlides) {
        count = count + span(entering + x, range) - span(leaving + x, range);
        hn::StoreU(count, tag, counts + x);
      }
      Counts born = within(count, 0, first_birth);
      Counts survives = within(count, 1, first_survival);
      for (std::size_t i = 1; i < birth.size(); ++i) born = born | within(count, 0, birth[i]);
      for (std::size_t i = 1; i < survival.size(); ++i)
        survives = survives | within(count, 1, survival[i]);

      const Counts state = widened(hn::LoadU(byte_tag, in + x));
      const Counts older = state + one + hn::IfThenElseZero(state == one, survives);
      const Counts next = hn::IfThenElse(state == hn::Zero(tag), born & one,
                                         hn::IfThenZeroElse(older == states, older));
      hn::StoreU(narrowed(next), byte_tag, out + x);
    }
  }

  const RangeTransition& rule_;
  const BytePatch& patch_;
  int range_;
  int rows_;
  std::int64_t pitch_;
  Count* counts_;  // A row of counts, and then a ring of rows of totals.
  std::vector<int> half_widths_;
};

void follow_diagram(const TreeTransition& rule, const BytePatch& patch) {
  const hn::ScalableTag<std::int32_t> tag;
  const hn::Rebind<State, decltype(tag)> byte_tag;
  const auto* const branches = reinterpret_cast<const std::int32_t*>(rule.branches.data());
  const std::ptrdiff_t down = patch.in_pitch;
  std::ptrdiff_t order[9];
  std::ptrdiff_t* const first = order + 8 - rule.neighbours;
  for (std::ptrdiff_t* offset = first; const auto [dx, dy] : rule.order())
    *offset++ = dy * down + dx;
  const State in_empty_space = from_empty_space(rule);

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

}  // namespace

void step_bytes(const Transition& transition, const BytePatch& patch,
                std::vector<std::uint32_t>& scratch) {
  // The widest whose square has fewer than 254 cells, and whose rows have fewer than 128.
  constexpr int kByteRange = 7;
  constexpr int kShortRange = 63;
  if (const auto* const tree = std::get_if<TreeTransition>(&transition)) {
    follow_diagram(*tree, patch);
  } else if (const auto& rule = std::get<RangeTransition>(transition); rule.range <= kByteRange) {
    RangeCounter<std::uint8_t>(rule, patch, scratch).run();
  } else if (rule.range <= kShortRange) {
    RangeCounter<std::int16_t>(rule, patch, scratch).run();
  } else {
    RangeCounter<std::int32_t>(rule, patch, scratch).run();
  }
}

}  // namespace gladder::life::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gladder::life {

ByteKernel* byte_kernel(Simd simd) {
  return build_for<ByteKernel>(simd, GLADDER_PER_SIMD(step_bytes));
}

}  // namespace gladder::life
#endif
