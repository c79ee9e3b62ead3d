// The hash engine on a bounded grid, by running the plane for as long as the edges cannot tell.
//
// That is until light from the pattern could reach an edge. On a torus it is as long as the margin
// of ghosts that is laid around the board is deep. Otherwise it is one generation.

#include <algorithm>
#include <bit>
#include <vector>

#include "engine/engines.h"
#include "engine/grid.h"

namespace gladder::life {
namespace {

class HashBounded final : public Stepper {
 public:
  explicit HashBounded(const Setup& setup)
      : topology_(setup.topology), grid_(setup.topology), plane_(make_hash_plane(setup)) {}

  void load(const Pattern& pattern) override { now_ = pattern; }
  [[nodiscard]] BigInt generation() const override { return now_.generation(); }
  Pattern pattern() override { return now_; }

  void advance(const BigInt& generations, const KeepGoing& keep_going) override {
    const BigInt start = generation();
    const BigInt goal = start + generations;
    bool going = true;
    while (going && generation() < goal) {
      if (now_.empty()) {
        now_ = now_.with_generation(goal);
        return;
      }
      const BigInt clearance = distance_to_edge();
      const BigInt depth = std::min(ghost_depth(), goal - generation());
      const bool needs_ghosts = clearance < depth;
      const BigInt run = std::min(needs_ghosts ? depth : clearance, goal - generation());
      const double before = (generation() - start).to_double();
      plane_->load(needs_ghosts ? with_ghosts(*depth.to_int64()) : now_);
      plane_->advance(run, [&](double more) { return going = keep_going(before + more); });
      now_ = within(plane_->pattern(), 0);
    }
  }

 private:
  [[nodiscard]] BigInt distance_to_edge() const {
    const Box box = *now_.bounds();
    const auto& [left, top] = topology_.corner();
    const BigInt across = std::min(box.left - left, left + topology_.width() - 1 - box.right);
    BigInt down = std::min(box.top - top, top + topology_.height() - 1 - box.bottom);
    if (topology_.width() == 0) return down;
    return topology_.height() == 0 ? across : std::min(across, down);
  }

  [[nodiscard]] BigInt ghost_depth() const {
    if (topology_.edges() != Edges::torus) return 1;
    const std::int64_t width = topology_.width();
    const std::int64_t height = topology_.height();
    return std::bit_floor<std::uint64_t>(width == 0 || height == 0 ? width + height
                                                                   : std::min(width, height));
  }

  /// The part of a pattern that is on the grid, or no more than `margin` from it.
  [[nodiscard]] Pattern within(const Pattern& pattern, std::int64_t margin) const {
    if (pattern.empty()) return pattern;
    Box box = *pattern.bounds();
    const auto& [left, top] = topology_.corner();
    if (topology_.width() > 0) {
      box.left = left - margin;
      box.right = left + topology_.width() - 1 + margin;
    }
    if (topology_.height() > 0) {
      box.top = top - margin;
      box.bottom = top + topology_.height() - 1 + margin;
    }
    return pattern.cropped(box);
  }

  [[nodiscard]] Pattern with_ghosts(std::int64_t depth) const {
    if (topology_.edges() == Edges::dead) return now_;
    return topology_.edges() == Edges::torus ? tiled(depth) : now_ | twisted_ghosts();
  }

  /// A shifted torus repeats along its unshifted axis, and that whole band repeats with the shift.
  [[nodiscard]] Pattern tiled(std::int64_t depth) const {
    const auto repeated = [](const Pattern& pattern, std::int64_t dx, std::int64_t dy) {
      return pattern | pattern.shifted(dx, dy) | pattern.shifted(-dx, -dy);
    };
    const std::int64_t width = topology_.width();
    const std::int64_t height = topology_.height();
    if (topology_.shift_x() != 0) {
      const Pattern band = repeated(repeated(now_, width, 0), width, 0);
      return within(repeated(band, -floor_mod(topology_.shift_x(), width), height), depth);
    }
    if (topology_.shift_y() != 0) {
      const Pattern band = repeated(repeated(now_, 0, height), 0, height);
      return within(repeated(band, width, -floor_mod(topology_.shift_y(), height)), depth);
    }
    return within(repeated(within(repeated(now_, width, 0), depth), 0, height), depth);
  }

  /// Seeing is mutual: a ghost that shows a cell lies beside one that the cell sees as a ghost.
  [[nodiscard]] Pattern twisted_ghosts() const {
    const auto& [left, top] = topology_.corner();
    const Pattern rim = now_ - within(now_, -1);
    std::vector<Cell> ghosts;
    const auto around = [](Position cell) {
      return Area{cell.x - 1, cell.y - 1, cell.x + 2, cell.y + 2};
    };
    for (const Cell& cell : rim.cells()) {
      const Position place{*(cell.x - left).to_int64(), *(cell.y - top).to_int64()};
      grid_.for_each_ghost_run(around(place), [&](Position, Position seen, std::int64_t) {
        grid_.for_each_ghost_run(around(seen), [&](Position ghost, Position source, std::int64_t) {
          if (source == place) ghosts.push_back({left + ghost.x, top + ghost.y, cell.state});
        });
      });
    }
    return Pattern::from_cells(ghosts);
  }

  Topology topology_;
  Grid grid_;
  std::unique_ptr<Stepper> plane_;
  Pattern now_;
};

}  // namespace

std::unique_ptr<Stepper> make_hash_bounded(const Setup& setup) {
  return std::make_unique<HashBounded>(setup);
}

}  // namespace gladder::life
