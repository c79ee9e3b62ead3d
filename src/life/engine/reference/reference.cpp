// The engine that the others are checked against, so it shares no logic with them.
//
// The world is a map of the small square blocks that have live cells, a byte for each cell. A step
// visits every block within range of a live cell, copies it and its surroundings into an array, and
// applies the rule to one cell after another.

#include <unordered_map>
#include <unordered_set>

#include "engine/engines.h"
#include "engine/reference/edges.h"
#include "engine/reference/next_state.h"
#include "gladder/error.h"
#include "pattern/builder.h"
#include "rule/definition.h"

namespace gladder::life {
namespace reference {
namespace {

constexpr int kBlockSide = 16;
constexpr std::int64_t kMostBlocks = std::int64_t{1} << 23;

using Block = std::array<State, kBlockSide * kBlockSide>;
/// By the place of their top-left cell.
using Blocks = std::unordered_map<Position, Block, PositionHash>;
using Corners = std::unordered_set<Position, PositionHash>;

Position block_of(Position cell) { return {cell.x & -kBlockSide, cell.y & -kBlockSide}; }
std::size_t index_in_block(Position cell) {
  return (cell.y & (kBlockSide - 1)) * kBlockSide + (cell.x & (kBlockSide - 1));
}

class ReferenceEngine final : public Stepper {
 public:
  explicit ReferenceEngine(const Setup& setup)
      : automaton_(setup.automaton),
        rule_(RuleDefinition::of(automaton_)),
        grid_(automaton_.topology()),
        range_(automaton_.reach()),
        visits_whole_grid_(automaton_.fills_empty_space() || rule_.draws_rows),
        background_(automaton_.fills_empty_space() ? Background::dead : automaton_.background()),
        memory_(setup.memory) {}

  void load(const Pattern& pattern) override {
    Point origin = grid_.corner();
    if (const auto box = pattern.bounds()) {
      if (grid_.width() == 0) origin.x = box->left;
      if (grid_.height() == 0) origin.y = box->top;
      if (std::max(box->width(), box->height()).bit_width() > 61) {
        throw LimitError("the reference engine takes patterns up to 2^61 cells across");
      }
    }
    require_room_for(pattern.population() / (kBlockSide * kBlockSide));
    unread_ = pattern;
    blocks_ = {};
    origin_ = origin;
    generation_ = pattern.generation();
  }

  void advance(const BigInt& generations, const KeepGoing& keep_going) override {
    const BigInt start = generation_;
    const BigInt end = start + generations;
    const auto may_go_on = [&] {
      return !keep_going || keep_going((generation_ - start).to_double());
    };
    if (unread_ && !read_cells(may_go_on)) return;
    while (generation_ < end) {
      if (blocks_.empty() && !visits_whole_grid_) {
        generation_ = end;
      } else if (!step(may_go_on)) {
        return;
      }
    }
  }

  [[nodiscard]] BigInt generation() const override { return generation_; }

  [[nodiscard]] Pattern pattern() override {
    if (unread_) return *unread_;
    Canvas canvas(NodeArena::prepaid(memory_.budget()));
    for (const auto& [corner, block] : blocks_) {
      for (int y = 0; y < kBlockSide; ++y) {
        canvas.paint_states(corner.x, corner.y + y, {&block[y * kBlockSide], kBlockSide});
      }
    }
    return std::move(canvas).finish(origin_).with_generation(generation_);
  }

 private:
  void require_room_for(const BigInt& blocks) {
    if (blocks > kMostBlocks) throw LimitError("the pattern is too large for the reference engine");
    // This generation and the next, or this one and its Pattern.
    const double bytes = blocks.to_double() * 3 * sizeof(Block);
    if (bytes > static_cast<double>(memory_.size())) memory_.resize(bytes, "the reference engine");
  }

  /// Like `step`, it returns false, having changed nothing, if it was asked to stop.
  bool read_cells(const std::function<bool()>& may_go_on) {
    Blocks blocks;
    std::size_t count = 0;
    for (const Cell& cell : unread_->cells()) {
      if (++count % 4096 == 0 && !may_go_on()) return false;
      const Position place{*(cell.x - origin_.x).to_int64(), *(cell.y - origin_.y).to_int64()};
      blocks[block_of(place)][index_in_block(place)] = cell.state;
      require_room_for(blocks.size());
    }
    blocks_ = std::move(blocks);
    unread_.reset();
    return true;
  }

  bool step(const std::function<bool()>& may_go_on) {
    const std::optional<Corners> corners = blocks_that_may_live(may_go_on);
    if (!corners) return false;
    const auto run = [&](const auto& transition) {
      Blocks next;
      for (const Position corner : *corners) {
        if (!may_go_on()) return false;
        const Block block =
            rule_.draws_rows ? with_next_row(transition, corner) : next_block(transition, corner);
        if (block != Block{}) next.emplace(corner, block);
      }
      generation_ += 1;
      blocks_ = std::move(next);
      return true;
    };
    return std::visit(run, rule_.transition_from(generation_.bit(0)));
  }

  [[nodiscard]] std::optional<Corners> blocks_that_may_live(
      const std::function<bool()>& may_go_on) {
    Corners corners;
    if (visits_whole_grid_) {
      require_room_for(ceil_div(grid_.width(), kBlockSide) * ceil_div(grid_.height(), kBlockSide));
      for (std::int64_t y = 0; y < grid_.height(); y += kBlockSide) {
        for (std::int64_t x = 0; x < grid_.width(); x += kBlockSide) corners.insert({x, y});
      }
      return corners;
    }
    // On every grid, a cell is seen by just those cells that it sees.
    for (const auto& [corner, block] : blocks_) {
      if (!may_go_on()) return std::nullopt;
      Position low{kBlockSide, kBlockSide};
      Position high;
      for (std::int64_t i = 0; i < std::ssize(block); ++i) {
        if (block[i] == 0) continue;
        low = {std::min(low.x, i % kBlockSide), std::min(low.y, i / kBlockSide)};
        high = {std::max(high.x, i % kBlockSide), std::max(high.y, i / kBlockSide)};
      }
      std::optional<Position> last;
      for (std::int64_t y = low.y - range_; y <= high.y + range_; ++y) {
        for (std::int64_t x = low.x - range_; x <= high.x + range_; ++x) {
          const auto cell = cell_seen_at(grid_, {corner.x + x, corner.y + y});
          if (cell && block_of(*cell) != last) corners.insert(*(last = block_of(*cell)));
        }
      }
    }
    require_room_for(corners.size());
    return corners;
  }

  /// 1 if the cells that are held differ from a background that is live, `delay` generations on.
  [[nodiscard]] State background_in(int delay) const {
    const bool is_odd = (generation_ + delay).bit(0);
    return background_ == Background::live || (background_ == Background::alternating && is_odd);
  }

  /// The block at `corner` and all within range of it as they really are, row by row.
  [[nodiscard]] std::vector<State> surroundings(Position corner) const {
    const int side = kBlockSide + 2 * range_;
    std::vector<State> states(side * side);
    auto block = blocks_.end();
    std::optional<Position> last;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const auto cell = cell_seen_at(grid_, {corner.x + x - range_, corner.y + y - range_});
        if (!cell) {
          states[y * side + x] = rule_.beyond_edge;
          continue;
        }
        if (block_of(*cell) != last) block = blocks_.find(*(last = block_of(*cell)));
        if (block != blocks_.end()) states[y * side + x] = block->second[index_in_block(*cell)];
      }
    }
    const State background = background_in(0);
    for (State& state : states) state ^= background;
    return states;
  }

  [[nodiscard]] Block next_block(const auto& transition, Position corner) const {
    const std::vector<State> states = surroundings(corner);
    const int stride = kBlockSide + 2 * range_;
    const bool odd_x = (origin_.x - grid_.corner().x + corner.x).bit(0) != rule_.offset.x;
    const bool odd_y = (origin_.y - grid_.corner().y + corner.y).bit(0) != rule_.offset.y;
    const State next_background = background_in(1);
    Block block{};
    for (int y = 0; y < kBlockSide; ++y) {
      for (int x = 0; x < kBlockSide; ++x) {
        const Position place{corner.x + x, corner.y + y};
        if (grid_.width() != 0 && place.x >= grid_.width()) continue;
        if (grid_.height() != 0 && place.y >= grid_.height()) continue;
        const Neighbourhood cell{&states[(y + range_) * stride + x + range_], stride,
                                 odd_x != (x % 2 == 1), odd_y != (y % 2 == 1), generation_.bit(0)};
        block[y * kBlockSide + x] = next_state(transition, cell) ^ next_background;
      }
    }
    return block;
  }

  /// Under a one-dimensional rule, one row takes the next generation of the row before it.
  [[nodiscard]] Block with_next_row(const auto& transition, Position corner) const {
    const auto known = blocks_.find(corner);
    Block block = known != blocks_.end() ? known->second : Block{};
    const std::int64_t from = *(generation_ % grid_.height()).to_int64();
    const Position to{corner.x, (from + 1) % grid_.height()};
    if (block_of(to) == corner) {
      const Block next = next_block(transition, {corner.x, from});
      std::copy_n(next.begin(), kBlockSide, &block[index_in_block(to)]);
    }
    return block;
  }

  Automaton automaton_;
  const RuleDefinition& rule_;
  Topology grid_;
  int range_;
  bool visits_whole_grid_;
  /// What the cells that are held differ from.
  Background background_;
  Reservation memory_;

  /// The cells until the first step. Reading them is slow, and only `advance` can be stopped.
  std::optional<Pattern> unread_;
  Blocks blocks_;
  Point origin_;  // Where the place (0, 0) lies.
  BigInt generation_;
};

}  // namespace
}  // namespace reference

std::unique_ptr<Stepper> make_reference_engine(const Setup& setup) {
  return std::make_unique<reference::ReferenceEngine>(setup);
}

}  // namespace gladder::life
