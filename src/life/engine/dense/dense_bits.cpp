// The dense engine for rules on a 3×3 square. Each pass sweeps every strip from one copy of the
// board into the other, several generations at a time. Sweeps are independent of each other, and a
// pass that is abandoned leaves its source whole.

#include <algorithm>
#include <atomic>
#include <numeric>
#include <vector>

#include "engine/counted_stepper.h"
#include "engine/dense/strip_edges.h"
#include "engine/engines.h"
#include "engine/kernel/bit_rule.h"
#include "engine/placement.h"
#include "pattern/bits.h"
#include "pattern/block_sums.h"
#include "pattern/builder.h"
#include "platform/pages.h"

namespace gladder::life {
namespace {

class DenseBits final : public CountedStepper {
 public:
  explicit DenseBits(const Setup& setup)
      : CountedStepper(setup.memory),
        setup_(setup),
        memory_(setup.memory),
        whole_rule_(setup.automaton),
        rule_(whole_rule_.up_to(0)),
        kernel_(StripKernel::get(setup.simd)),
        layout_(affordable_layout(rule_)),
        edges_(layout_, setup.automaton.topology()) {}

 private:
  static constexpr std::string_view kSubject = "a dense board of this size";

  /// Up to 32 neighbouring cells of one strip, in a row that is not interleaved.
  struct Piece {
    std::int64_t word;  // From the start of a row.
    int bit;
    int first_cell;  // From the left of the leaf.
    int cells;
  };

  [[nodiscard]] std::optional<int> column_length(const BitRule& rule) const {
    if (rule.is_conway) return std::nullopt;
    return std::max(Routine::column_length(rule.steps[0], setup_.simd),
                    Routine::column_length(rule.steps[1], setup_.simd));
  }

  void use_rule(BitRule rule) {
    if (rule.states != rule_.states) {
      spare_ = {};
      rings_.clear();
      const StripLayout layout = affordable_layout(rule);
      edges_ = StripEdges(layout, setup_.automaton.topology());
      layout_ = layout;
      rule_ = std::move(rule);
    }
    rings_.resize(layout_.threaded ? setup_.threads.count() : 1);
    for (int parity = 0; parity < 2; ++parity) {
      routines_[parity] = rule_.is_conway ? nullptr
                                          : Routine::for_rows(rule_.steps[parity], setup_.simd,
                                                              8 * layout_.lanes, layout_.columns);
    }
  }

  [[nodiscard]] StripLayout affordable_layout(const BitRule& rule) {
    const Topology& topology = setup_.automaton.topology();
    const int generations =
        StripEdges::allows_deep_margins(topology) ? StripKernel::kMaxGenerations : 1;
    const StripLayout layout =
        StripLayout::plan({.width = topology.width(),
                           .height = topology.height(),
                           .lanes = kernel_.lanes,
                           .planes = rule.planes},
                          column_length(rule), generations, setup_.threads.count());
    const double copy =
        8.0 * static_cast<double>(layout.strips) * static_cast<double>(layout.strip_words());
    memory_.resize(copy, kSubject);
    return layout;
  }

  [[nodiscard]] std::size_t board_bytes() const {
    return layout_.strips * layout_.strip_words() * 8;
  }
  [[nodiscard]] std::size_t ring_bytes() const {
    return StripKernel::kRingRows * layout_.row_words() * 8;
  }
  [[nodiscard]] double board_leaves() const {
    return static_cast<double>(leaves_on(setup_.automaton.topology()));
  }
  [[nodiscard]] std::int64_t plane_words() const { return layout_.columns * layout_.lanes; }

  /// Calls `visit(piece, row of the leaf, first word of that row)` for the part of a leaf at
  /// `corner` that is on the board.
  template <class Visit>
  void for_each_piece(Position corner, Visit visit) const {
    const Area part = Area{corner.x, corner.y, corner.x + kLeafSide, corner.y + kLeafSide} &
                      Area{0, 0, layout_.width, layout_.height};
    const std::int64_t row_words = layout_.row_words();
    for (std::int64_t x = part.left; x < part.right;) {
      const std::int64_t strip = layout_.strip_of(x);
      const int offset = layout_.offset_in(strip, x);
      const std::int64_t end =
          std::min({part.right, (strip + 1) * layout_.strip_cells, x + 64 - offset % 64});
      const Piece piece{offset / 64 * layout_.lanes, offset % 64, static_cast<int>(x - corner.x),
                        static_cast<int>(end - x)};
      for (std::int64_t y = part.top; y < part.bottom;) {
        const std::int64_t band_end =
            std::min(part.bottom, (layout_.lane_of(y) + 1) * layout_.band_rows);
        for (std::int64_t word = layout_.row_word(strip, y); y < band_end; ++y, word += row_words) {
          visit(piece, y - corner.y, word + piece.word);
        }
      }
      x = end;
    }
  }

  void convert(decltype(StripKernel::interleave) conversion) {
    share_out(layout_.strips, [&](std::size_t strip, int /*worker*/) {
      std::uint64_t* const rows =
          board_.as<std::uint64_t>() + layout_.row_start(static_cast<std::int64_t>(strip), 0);
      conversion(rows, rows, layout_.columns, layout_.band_rows * layout_.planes);
    });
  }

  void share_out(std::size_t items, const std::function<void(std::size_t, int)>& work) {
    if (layout_.threaded) {
      setup_.threads.for_each(items, work);
    } else {
      for (std::size_t item = 0; item < items; ++item) work(item, 0);
    }
  }

  /// Rows of leaves that lie equally deep in their bands share their cache lines, so they are
  /// taken one after another.
  template <class Row, class Top>
  void sort_by_depth_in_band(std::vector<Row>& rows, Top top_of) const {
    std::ranges::sort(rows, {}, [&](const Row& row) {
      return std::max<std::int64_t>(top_of(row), 0) % layout_.band_rows;
    });
  }

  void load_cells(const Pattern& pattern) override {
    board_ = {};
    population_.reset();
    use_rule(whole_rule_.up_to(pattern.highest_state()));
    board_ = Pages(board_bytes());
    interleaved_ = false;
    Reservation list_of_leaves(setup_.memory);
    list_of_leaves.resize(board_leaves() * 32, kSubject);
    using Row = std::vector<std::pair<Position, const Node*>>;
    std::vector<Row> rows;
    for_each_placed_leaf(pattern, setup_.automaton.topology().corner(),
                         [&](Position corner, const Node& leaf) {
                           if (rows.empty() || rows.back()[0].first.y != corner.y)
                             rows.emplace_back();
                           rows.back().emplace_back(corner, &leaf);
                         });
    sort_by_depth_in_band(rows, [](const Row& row) { return row[0].first.y; });
    share_out(rows.size(), [&](std::size_t row, int /*worker*/) {
      for (const auto& [corner, leaf] : rows[row]) paint_leaf(corner, *leaf);
    });
  }

  void paint_leaf(Position corner, const Node& leaf) const {
    std::uint64_t* target = board_.as<std::uint64_t>();
    for (const Plane& plane : leaf.planes()) {
      for_each_piece(corner, [&](const Piece& piece, std::int64_t y, std::int64_t word) {
        target[word] |= ((plane[y] >> piece.first_cell) & low_bits(piece.cells)) << piece.bit;
      });
      target += plane_words();
    }
  }

  /// Hands over the planes of each square of the board that is as large as a leaf, with its place.
  void for_each_leaf(const std::function<void(Position, std::span<const Plane>)>& visit) {
    if (std::exchange(interleaved_, false)) convert(kernel_.straighten);
    std::vector<std::int64_t> rows(ceil_div(layout_.height, kLeafSide));
    std::iota(rows.begin(), rows.end(), 0);
    sort_by_depth_in_band(rows, [](std::int64_t row) { return row * kLeafSide; });
    std::vector<Plane> planes(rule_.planes);
    for (const std::int64_t row : rows) {
      for (std::int64_t column = 0; column * kLeafSide < layout_.width; ++column) {
        for (int bit = 0; bit < rule_.planes; ++bit) {
          const std::uint64_t* const source = board_.as<std::uint64_t>() + bit * plane_words();
          Plane& plane = planes[bit] = {};
          for_each_piece({column * kLeafSide, row * kLeafSide},
                         [&](const Piece& piece, std::int64_t y, std::int64_t word) {
                           plane[y] |= ((source[word] >> piece.bit) & low_bits(piece.cells))
                                       << piece.first_cell;
                         });
        }
        visit({column, row}, planes);
      }
    }
  }

  Pattern cells(NodeArena arena) override {
    if (pattern_replaces_spare_) spare_ = {};
    memory_.assign(board_.size() + spare_.size() + rings_.size() * rings_[0].size());
    LeafGrid leaves(std::move(arena));
    leaves.expect(static_cast<std::size_t>(board_leaves()));
    for_each_leaf([&](Position place, std::span<const Plane> planes) {
      leaves.add(place.x, place.y, planes);
    });
    return std::move(leaves).finish(setup_.automaton.topology().corner());
  }

  /// Whoever wants a picture wants the population too, so it is counted on the way.
  bool add_cells_to(BlockSums& sums) override {
    const std::optional<Position> origin = sums.place_of(setup_.automaton.topology().corner());
    if (!origin) return false;
    std::uint64_t count = 0;
    for_each_leaf([&](Position place, std::span<const Plane> planes) {
      count += count_ones(std::bit_cast<RowPairs>(planes[0]));
      sums.add({origin->x + (place.x * kLeafSide), origin->y + (place.y * kLeafSide)}, planes[0]);
    });
    population_ = count;
    return true;
  }

  std::optional<std::uint64_t> population() override { return population_; }

  void make_room_to_run() override {
    const auto copy = static_cast<double>(board_bytes());
    const double pattern = bytes_as_pattern(board_leaves(), rule_.planes);
    memory_.resize(2 * copy + static_cast<double>(rings_.size() * ring_bytes()), kSubject);
    // Making the spare copy again takes time, so it is given up only where its memory matters.
    pattern_replaces_spare_ = board_bytes() > kLargeBoard || !room_for_pattern_.try_resize(pattern);
    if (pattern_replaces_spare_) room_for_pattern_.resize(pattern - copy, kSubject);
    if (spare_.size() == 0) spare_ = Pages(board_bytes());
  }

  void prepare() {
    for (Pages& ring : rings_) {
      if (ring.size() == 0) ring = Pages(ring_bytes());
    }
    if (!std::exchange(interleaved_, true)) convert(kernel_.interleave);
    edges_.refresh_ghosts(board_.as<std::uint64_t>());
    share_out(layout_.strips, [&](std::size_t strip, int /*worker*/) {
      edges_.refresh_margins(board_.as<std::uint64_t>() + strip * layout_.strip_words());
    });
  }

  std::int64_t run_some(std::int64_t most, const std::function<bool()>& go_on) override {
    population_.reset();
    prepare();
    const int generations = static_cast<int>(std::min<std::int64_t>(most, layout_.margin));
    const bool long_pass = board_.size() > kLargeBoard;
    const int parity = generation_is_odd() ? 1 : 0;
    std::atomic<bool> abandoned = false;
    const auto sweep_one = [&](std::size_t item, int worker) {
      if (long_pass && worker == 0 && !abandoned && !go_on()) abandoned = true;
      if (abandoned) return;
      const std::int64_t strip = static_cast<std::int64_t>(item) / layout_.slices;
      const std::int64_t slice = static_cast<std::int64_t>(item) % layout_.slices;
      Sweep sweep;
      sweep.source = board_.as<std::uint64_t>() + layout_.row_start(strip, 0);
      sweep.target = spare_.as<std::uint64_t>() + layout_.row_start(strip, 0);
      sweep.first_row = layout_.band_rows * slice / layout_.slices;
      sweep.end_row = layout_.band_rows * (slice + 1) / layout_.slices;
      sweep.planes = layout_.planes;
      sweep.columns = layout_.columns;
      sweep.generations = generations;
      sweep.beyond_cache = long_pass;
      sweep.routines = {routines_[parity].get(), routines_[1 - parity].get()};
      sweep.ring = rings_[worker].as<std::uint64_t>();
      edges_.describe(strip, sweep);
      kernel_.sweep(sweep);
    };
    share_out(layout_.strips * layout_.slices, std::cref(sweep_one));
    if (abandoned) return 0;
    std::swap(board_, spare_);
    return generations;
  }

  static constexpr std::size_t kLargeBoard = std::size_t{16} << 20;

  Setup setup_;
  /// For the board, the rings and, while there is one, the spare copy.
  Reservation memory_;
  BitRule whole_rule_;
  /// For the states that the loaded cells can reach.
  BitRule rule_;
  const StripKernel& kernel_;
  StripLayout layout_;
  /// For the steps from even and from odd generations. Null for B3/S23.
  std::array<Routine::Shared, 2> routines_;
  StripEdges edges_;
  Pages board_;
  Pages spare_;
  std::vector<Pages> rings_;
  std::optional<std::uint64_t> population_;
  /// Rows are straight while cells go in and out, and interleaved while they run.
  bool interleaved_ = false;
  bool pattern_replaces_spare_ = false;
};

}  // namespace

std::unique_ptr<Stepper> make_dense_bits(const Setup& setup) {
  return std::make_unique<DenseBits>(setup);
}

}  // namespace gladder::life
