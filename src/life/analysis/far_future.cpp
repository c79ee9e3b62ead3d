// Finding where growth comes from, without knowing what to look for.
//
// HashLife takes a pattern that grows steadily to generation 2×10^14 at little cost. By then,
// whatever has been made again and again is there millions of times, and so is each leaf of the
// quadtree that shows it. The few leaves that are rare lie at the ends and corners of the growth.
// Each has come so far that its place, divided by the time, is its exact velocity.

#include "analysis/far_future.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "analysis/tips.h"
#include "objects/track.h"
#include "pattern/boxes.h"
#include "pattern/position.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

/// Both are multiples of the periods of most ash. Their ratio is no power of anything, so that no
/// sawtooth is at the same point of its cycle at both.
constexpr std::int64_t kLateTime = std::int64_t{15} << 32;
constexpr std::int64_t kFarTime = kLateTime * 3073;
/// How far a site may be from where its velocity alone would have taken it.
constexpr double kLargestOffset = 1 << 21;
/// With a larger denominator, some fraction would fit any place to within that offset.
constexpr std::int64_t kSlowestVelocity = 1 << 12;
constexpr double kMostCopiesOfRareLeaf = 1 << 12;
/// The last glider of a stream has a leaf like any other's, but a square of this level shows that
/// the stream ends there.
constexpr int kRegionLevel = 14;
constexpr double kMostCopiesOfRareRegion = 64;
constexpr std::size_t kMostRareNodes = 1 << 16;

/// The corners of the rare leaves and regions.
struct RarePlaces {
  std::vector<Position> leaves;
  std::vector<Position> regions;

  [[nodiscard]] bool are_too_many() const {
    return leaves.size() + regions.size() > kMostRareNodes;
  }
};

/// The leaves and regions that occur only a few times in a tree, counted by content.
class RareNodes {
 public:
  RareNodes(PatternRunner& runner, const Node& root) : runner_(runner), memory_(runner.memory()) {
    constexpr std::size_t kBytesForNode = 80;
    // Level by level, so that a node's count is complete before it is passed on.
    std::vector<const Node*> nodes = {&root};
    tallies_[root.hash()].copies = 1;
    for (std::size_t at = 0; at < nodes.size() && !nodes[at]->is_leaf(); ++at) {
      runner.check_in();
      memory_.resize(static_cast<double>(nodes.size() * kBytesForNode), "finding a mechanism");
      const double copies = tallies_[nodes[at]->hash()].copies;
      for (const NodePtr& quadrant : nodes[at]->quadrants()) {
        if (!quadrant) continue;
        Tally& tally = tallies_[quadrant->hash()];
        if (tally.copies == 0) nodes.push_back(quadrant.get());
        tally.copies += copies;
      }
    }
    for (; !nodes.empty(); nodes.pop_back()) {
      runner.check_in();
      const Node& node = *nodes.back();
      Tally& tally = tallies_[node.hash()];
      tally.holds_rare_node =
          is_rare(node) ||
          (!node.is_leaf() && std::ranges::any_of(node.quadrants(), [&](const NodePtr& quadrant) {
            return holds_rare_node(quadrant.get());
          }));
    }
  }

  /// Adds those in `node`, until there are too many.
  void add_to(RarePlaces& places, const Node* node, Position corner) {
    if (!holds_rare_node(node) || places.are_too_many()) return;
    runner_.check_in();
    if (node->is_leaf()) return places.leaves.push_back(corner);
    if (is_rare(*node)) places.regions.push_back(corner);
    const std::int64_t half = std::int64_t{1} << (node->level() - 1);
    for (int q = 0; q < 4; ++q)
      add_to(places, quadrant_of(node, q), {corner.x + (q % 2 * half), corner.y + (q / 2 * half)});
  }

 private:
  struct Tally {
    double copies = 0;
    bool holds_rare_node = false;
  };

  [[nodiscard]] bool is_rare(const Node& node) const {
    const double copies = tallies_.at(node.hash()).copies;
    return node.is_leaf() ? copies <= kMostCopiesOfRareLeaf
                          : node.level() == kRegionLevel && copies <= kMostCopiesOfRareRegion;
  }

  [[nodiscard]] bool holds_rare_node(const Node* node) const {
    return node != nullptr && tallies_.at(node->hash()).holds_rare_node;
  }

  PatternRunner& runner_;
  Reservation memory_;
  std::unordered_map<std::uint64_t, Tally> tallies_;
};

/// The simplest velocity that leads from the origin to near `place`.
std::optional<Recurrence> velocity_to(Position place) {
  for (std::int64_t period = 1; period <= kSlowestVelocity; ++period) {
    const double periods = static_cast<double>(kFarTime) / static_cast<double>(period);
    const auto step_to = [&](std::int64_t end) -> std::optional<std::int64_t> {
      const double step = std::round(static_cast<double>(end) / periods);
      if (std::abs((step * periods) - static_cast<double>(end)) > kLargestOffset) return {};
      return static_cast<std::int64_t>(step);
    };
    const auto dx = step_to(place.x);
    const auto dy = step_to(place.y);
    if (dx && dy) return Recurrence{period, *dx, *dy};
  }
  return std::nullopt;
}

void add_to_site(std::vector<Site>& sites, Recurrence velocity, const Box& box) {
  const auto site = std::ranges::find(sites, velocity, &Site::velocity);
  if (site == sites.end()) return sites.push_back({velocity, box});
  site->box = box_around(site->box, box);
}

std::vector<Site> find_sites(PatternRunner& runner, const Pattern& cells, const Point& home) {
  const auto& [root, origin] = Tree::of(cells);
  RarePlaces places;
  const Position corner{*(origin.x - home.x).to_int64(), *(origin.y - home.y).to_int64()};
  RareNodes(runner, *root).add_to(places, root.get(), corner);
  if (places.are_too_many()) return {};

  std::vector<Site> sites;
  for (const Position leaf : places.leaves) {
    runner.check_in();
    const auto velocity = velocity_to(leaf);
    if (!velocity) return {};
    const Box box{home.x + leaf.x, home.y + leaf.y, home.x + leaf.x + kLeafSide - 1,
                  home.y + leaf.y + kLeafSide - 1};
    add_to_site(sites, *velocity, box);
  }

  // A site's velocity is tested later, by following it. Any other must be too simple to be chance.
  constexpr std::int64_t kSlowestSpaceship = 256;
  for (const Position region : places.regions) {
    runner.check_in();
    const auto velocity = velocity_to(region);
    if (!velocity || (velocity->period > kSlowestSpaceship &&
                      std::ranges::find(sites, *velocity, &Site::velocity) == sites.end())) {
      return {};
    }
  }
  return sites;
}

/// Whether going on is hopeless: the pattern is large or late, and hardly repeats itself.
bool is_irregular(const Pattern& pattern, bool is_late) {
  constexpr double kMostLeavesOfChaos = 20'000;
  const auto [all, distinct] = count_leaves(Tree::of(pattern).root);
  return all < 1.1 * distinct && (is_late || distinct > kMostLeavesOfChaos);
}

/// For rules that HashLife does not run. It goes on until slow spaceships have crossed the pattern,
/// and the only sites that it knows are the tips and the place where the pattern began.
std::optional<FarFuture> look_ahead_in_steps(PatternRunner& runner, const Pattern& start,
                                             const Box& home, const Patience& patience) {
  constexpr std::int64_t kLeastTime = 4096;
  constexpr std::int64_t kLongestTipPeriod = 512;
  const BigInt goal = std::max<BigInt>(kLeastTime, 32 * std::max(home.width(), home.height()));
  if (goal > patience.generations) return std::nullopt;
  const Stopwatch watch;
  Simulation simulation = runner.start(start);
  Pattern cells = start;
  double gain = 0;
  double earlier_gain = 0;
  for (std::int64_t time = 0; time < goal;) {
    const std::int64_t step = std::max<std::int64_t>(time, 64);
    const BigInt population = cells.population();
    cells = runner.run(simulation, step);
    time += step;
    earlier_gain = std::exchange(gain, (cells.population() - population).to_double());
    const bool is_linear = gain > 1.5 * earlier_gain && gain < 2.7 * earlier_gain;
    if (!is_linear && (time >= goal || watch.seconds() > patience.seconds)) return std::nullopt;
  }

  std::vector<Site> sites = {{{}, home}};
  for (const Side side : {Side::left, Side::top, Side::right, Side::bottom}) {
    if (const auto tip = recurring_tip(runner, cells, side, kLongestTipPeriod))
      add_to_site(sites, velocity_of(tip->recurrence), *tip->cells.bounds());
  }
  return FarFuture{cells, 1, false, sites};
}

}  // namespace

std::optional<FarFuture> look_far_ahead(PatternRunner& runner, const Pattern& start,
                                        const Patience& patience) {
  // By now, growth outweighs the swings of any population.
  constexpr std::int64_t kSteadyTime = std::int64_t{1} << 24;
  constexpr std::int64_t kLongStride = 16;
  const Box home = start.bounds().value_or(Box{});
  if (std::max(home.width(), home.height()) > kFarTime) return std::nullopt;
  if (runner.reach() > 1) return look_ahead_in_steps(runner, start, home, patience);
  Simulation simulation = runner.start(start);
  simulation.set_engine(Engine::hash);
  const auto run_to = [&](std::int64_t time) {
    return runner.run(simulation, start.generation() + time - simulation.generation());
  };

  const Stopwatch watch;
  BigInt population = start.population();
  for (std::int64_t time = 64; time < kLateTime / kLongStride;
       time *= time < kSteadyTime ? 2 : kLongStride) {
    const Pattern now = run_to(time);
    if (is_irregular(now, time / kLongStride >= patience.generations)) return std::nullopt;
    if (now.population() <= population && watch.seconds() > patience.seconds) return std::nullopt;
    if (time > kSteadyTime && now.population() < 2 * population) return std::nullopt;
    population = now.population();
  }

  const double late = run_to(kLateTime).population().to_double();
  const Pattern cells = run_to(kFarTime);
  for (const int order : {1, 2}) {
    // All that a mechanism has made may pulse in step, so the population can be well off its trend.
    const double trend = late * std::pow(kFarTime / kLateTime, order);
    const double error = std::abs(std::log2(cells.population().to_double() / trend));
    if (error < 1.5)
      return FarFuture{cells, order, error < 1e-4,
                       find_sites(runner, cells, {home.left, home.top})};
  }
  return std::nullopt;
}

}  // namespace gladder::life
