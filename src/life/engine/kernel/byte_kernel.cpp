// Larger than Life takes running totals along each row, so that any span of it is one subtraction.
// A square is then a sliding sum of spans, at the same cost for every range; other shapes add one
// span for each of their rows. Totals may wrap, since only their differences matter.
//
// A decision diagram is followed for a whole vector of cells at once, by gathers.

#include "engine/kernel/byte_kernel.h"

#include <algorithm>
#include <cstring>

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

/// `Count` is a signed type that holds the largest count.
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
        add_span<1>(y + range_, range_);
        add_span<-1>(y - range_ - 1, range_);
      } else {
        std::memset(counts_, 0, pitch_ * sizeof(Count));
        for (int dy = -range_; dy <= range_; ++dy) add_span<1>(y + dy, half_widths_[dy + range_]);
      }
      apply_rule(y);
    }
  }

 private:
  using Tag = hn::ScalableTag<Count>;
  using Counts = hn::Vec<Tag>;
  using Total = hwy::MakeUnsigned<Count>;
  static constexpr int kLanes = sizeof(Counts) / sizeof(Count);

  /// Entry i is the number of live cells before cell i - range.
  [[nodiscard]] Count* totals(std::int64_t y) const {
    return counts_ + (1 + (y + range_) % rows_) * pitch_;
  }

  void total_row(std::int64_t y) const {
    const State* const cells = patch_.in + y * patch_.in_pitch - range_;
    auto* const out = reinterpret_cast<Total*>(totals(y));
    const std::int64_t length = patch_.width + 2 * range_;
    using Bytes = std::uint8_t __attribute__((vector_size(8)));
    out[0] = 0;
    Total before = 0;
    for (std::int64_t x = 0; x < length; x += 8) {
      Bytes states;
      std::memcpy(&states, cells + x, 8);
      // One multiplication adds each byte to all later ones.
      const std::uint64_t running = std::uint64_t((states == 1) & 1) * 0x0101010101010101;
      State bytes[8];
      std::memcpy(bytes, &running, 8);
      const hn::CappedTag<Total, 8> tag;
      const hn::Rebind<State, decltype(tag)> byte_tag;
      for (std::size_t i = 0; i < 8; i += hn::Lanes(tag)) {
        const auto widened = hn::PromoteTo(tag, hn::LoadU(byte_tag, bytes + i));
        hn::StoreU(widened + hn::Set(tag, before), tag, out + x + 1 + i);
      }
      before += running >> 56;
    }
  }

  template <int kSign>
  void add_span(std::int64_t y, int half) const {
    const hn::ScalableTag<Total> tag;
    const auto* const first = reinterpret_cast<const Total*>(totals(y)) + range_ - half;
    const Total* const past = first + 2 * half + 1;
    auto* const counts = reinterpret_cast<Total*>(counts_);
    const std::int64_t width = patch_.width;
    for (std::int64_t x = 0; x < width; x += kLanes) {
      const auto span = hn::LoadU(tag, past + x) - hn::LoadU(tag, first + x);
      const auto count = hn::LoadU(tag, counts + x);
      hn::StoreU(kSign > 0 ? count + span : count - span, tag, counts + x);
    }
  }

  /// All ones where `count`, less `own`, lies in one of the intervals.
  static HWY_INLINE Counts within(Counts count, int own,
                                  const std::vector<RangeTransition::Interval>& intervals) {
    const Tag tag;
    Counts found = hn::Zero(tag);
    for (const auto [low, high] : intervals) {
      const auto inside =
          hn::And(count > hn::Set(tag, low + own - 1), count < hn::Set(tag, high + own + 1));
      found = found | hn::VecFromMask(tag, inside);
    }
    return found;
  }

  void apply_rule(std::int64_t y) const {
    const Tag tag;
    const hn::Rebind<State, Tag> byte_tag;
    const Counts one = hn::Set(tag, 1);
    const Counts states = hn::Set(tag, rule_.states);
    const State* const in = patch_.in + y * patch_.in_pitch;
    State* const out = patch_.out + y * patch_.out_pitch;
    const std::int64_t width = patch_.width;
    for (std::int64_t x = 0; x < width; x += kLanes) {
      const Counts state = hn::PromoteTo(tag, hn::LoadU(byte_tag, in + x));
      const Counts count = hn::LoadU(tag, counts_ + x);
      Counts next = state + one;
      next = next + hn::IfThenElseZero(state == one, within(count, 1, rule_.survival));
      next = hn::IfThenElse(state < one, within(count, 0, rule_.birth) & one, next);
      hn::StoreU(hn::DemoteTo(byte_tag, hn::IfThenZeroElse(next == states, next)), byte_tag,
                 out + x);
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
  const std::ptrdiff_t order[9] = {-down - 1, -down + 1, down - 1, down + 1, -down, -1, 1, down, 0};
  const std::ptrdiff_t* const first = order + 8 - rule.neighbours;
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
  // The widest square whose count, with room for the comparisons, fits 16 signed bits.
  constexpr int kShortRange = 89;
  if (const auto* const tree = std::get_if<TreeTransition>(&transition)) {
    follow_diagram(*tree, patch);
  } else if (const auto& rule = std::get<RangeTransition>(transition); rule.range <= kShortRange) {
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
