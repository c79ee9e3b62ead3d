#include "engine/engine_selector.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/engines.h"
#include "engine/placement.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

// Rough times for one leaf of 32×32 cells, which serve only until an engine has been timed.
constexpr double kSecondsToStepBits = 15e-9;
constexpr double kSecondsToStepBytes = 1e-6;
constexpr double kSecondsToMoveBits = 2.5e-6;
constexpr double kSecondsToMoveBytes = 10e-6;
constexpr double kSecondsToSetUp = 0.3e-3;

constexpr double kFirstTurnSeconds = 2e-3;
constexpr double kTrialShare = 1.0 / 8;
/// An engine is far from finishing if it needs this many times as long as the run has taken so far.
constexpr double kFarBehind = 30;
/// HashLife then gets a share of that time at once, up to a limit.
constexpr double kWarmUpShare = 1.0 / 50;
constexpr double kLongestFirstWarmUp = 0.25;
/// Half of HashLife's time may be in a step that it has not finished.
constexpr double kCreditForUnfinishedStep = 2;
/// The dense engine starts unless the pattern touches less than this share of the board.
constexpr double kDenseShare = 1.0 / 8;
constexpr double kSmallBoardLeaves = 64;
/// So small a pattern costs HashLife little even if it is chaos, and so long a run needs it anyway.
constexpr double kSmallPatternLeaves = 256;
constexpr double kEndlessSeconds = 5;
/// A pattern is growing if each of so many turns in a row was slower than the last by this factor.
constexpr int kTurnsOfGrowth = 2;
constexpr double kSlowingOfGrowth = 1.3;
constexpr double kShareForGrowth = 1.0 / 3;

}  // namespace

EngineSelector::EngineSelector(const Setup& setup, const Pattern& pattern, double generations_to_go)
    : setup_(setup),
      on_bits_(runs_on_bits(setup.automaton)),
      board_leaves_(static_cast<double>(ceil_div(setup.automaton.topology().width(), kLeafSide)) *
                    static_cast<double>(ceil_div(setup.automaton.topology().height(), kLeafSide))) {
  for (const Engine engine : {Engine::dense, Engine::sparse, Engine::hash}) {
    if (!objection_to(engine, setup.automaton)) candidates_.push_back(engine);
  }
  const LeafCounts counts = count_leaves(Tree::of(pattern).root);
  first_leaves_ = leaves_ = std::max(counts.all, 1.0);
  if (is_candidate(Engine::dense) && board_leaves_ <= kSmallBoardLeaves)
    candidates_ = {Engine::dense};

  const double sparse_seconds =
      generations_to_go / expected_rate(Engine::sparse) + seconds_to_move();
  const bool small_and_endless = leaves_ <= kSmallPatternLeaves && sparse_seconds > kEndlessSeconds;
  const bool regular = counts.all > 2 * counts.distinct || !on_bits_ || small_and_endless;
  const Topology& grid = setup.automaton.topology();
  const bool takes_long_steps =
      grid.edges() == Edges::plane || (small_and_endless && leaves_room_for_hashlife(grid));
  if (is_candidate(Engine::dense) &&
      (candidates_.size() == 1 || leaves_ >= kDenseShare * board_leaves_) &&
      can_hold(Engine::dense, pattern)) {
    fastest_ = Engine::dense;
  } else if (is_candidate(Engine::hash) &&
             (!can_hold(Engine::sparse, pattern) ||
              (regular && takes_long_steps && sparse_seconds > kFirstTurnSeconds))) {
    fastest_ = Engine::hash;
  } else {
    fastest_ = is_candidate(Engine::sparse) ? Engine::sparse : Engine::dense;
  }
  main_turn_seconds_ =
      std::max(kFirstTurnSeconds,
               fastest_ == Engine::hash ? kTrialShare * sparse_seconds : seconds_to_move());
  // Beside an edge HashLife may slow to a generation a step.
  if (fastest_ == Engine::hash && grid.edges() != Edges::plane) {
    main_turn_seconds_ = std::min(main_turn_seconds_, kLongestFirstWarmUp);
  }
  start_turn(fastest_, main_turn_seconds_);
}

bool EngineSelector::is_candidate(Engine engine) const {
  return std::ranges::find(candidates_, engine) != candidates_.end();
}

double EngineSelector::seconds_to_move() const {
  return kSecondsToSetUp + (on_bits_ ? kSecondsToMoveBits : kSecondsToMoveBytes) * leaves_;
}

bool EngineSelector::can_hold(Engine engine, const Pattern& pattern) const {
  if (engine == Engine::hash) return true;
  const double bytes_per_leaf = on_bits_ ? 400 : 3500;
  if (engine == Engine::dense) return setup_.memory.allows(board_leaves_ * bytes_per_leaf);
  return setup_.memory.allows(2 * leaves_ * bytes_per_leaf) && fits_narrow_coordinates(pattern);
}

/// HashLife's cannot be foreseen, and the sparse engine's improves as the pattern settles.
double EngineSelector::expected_rate(Engine engine) {
  const double leaf_seconds = on_bits_ ? kSecondsToStepBits : kSecondsToStepBytes;
  const Timing& known = timing(engine);
  if (engine == Engine::dense)
    return known.rate > 0 ? known.rate : 2 / (leaf_seconds * board_leaves_);
  if (engine == Engine::hash || fastest_ == Engine::dense)
    return std::numeric_limits<double>::infinity();
  return known.rate > 0 ? known.rate * std::min(1.0, known.leaves / leaves_)
                        : 1 / (leaf_seconds * leaves_);
}

void EngineSelector::start_turn(Engine engine, double seconds) {
  if (engine != current_ || engine != Engine::hash) turn_ = {};
  current_ = engine;
  turn_seconds_ = seconds;
  limit_.reset();
}

void EngineSelector::record(Run run, double generations_to_go,
                            const std::function<Pattern()>& look) {
  turn_.generations += run.generations;
  turn_.seconds += run.seconds;
  total_seconds_ += run.seconds;
  total_generations_ += run.generations;
  const bool reached_limit = limit_ && turn_.generations >= limit_->to_double();
  if ((turn_.seconds < turn_seconds_ && !reached_limit) || generations_to_go == 0) return;

  const bool in_trial = current_ != fastest_;
  const double credit = current_ == Engine::hash && !in_trial ? kCreditForUnfinishedStep : 1;
  const double rate_before = timing(current_).rate;
  timing(current_) = {credit * turn_.generations / turn_.seconds, leaves_};
  if (in_trial) {
    if (timing(current_).rate > timing(fastest_).rate) fastest_ = current_;
    start_turn(fastest_, main_turn_seconds_);
  } else {
    slowing_turns_ =
        rate_before > kSlowingOfGrowth * timing(current_).rate ? slowing_turns_ + 1 : 0;
    if (!try_hash_for_growth(generations_to_go, look)) consider_trial(generations_to_go, look);
  }
}

/// What keeps growing is usually a gun or a puffer, on which HashLife wins with long steps that no
/// short trial can show. So once, it gets a good share of the time that the fastest would need.
bool EngineSelector::try_hash_for_growth(double generations_to_go,
                                         const std::function<Pattern()>& look) {
  if (has_tried_for_growth_ || fastest_ != Engine::sparse || !is_candidate(Engine::hash) ||
      setup_.automaton.topology().edges() != Edges::plane || slowing_turns_ < kTurnsOfGrowth ||
      generations_to_go < 4 * total_generations_) {
    return false;
  }
  timing(fastest_).leaves = leaves_ = std::max(count_leaves(Tree::of(look()).root).all, 1.0);
  // A busy machine slows an engine down too.
  if (leaves_ < 2 * first_leaves_) return false;
  has_tried_for_growth_ = true;
  const double slowing = std::min(1 + generations_to_go / (2 * total_generations_), kFarBehind);
  main_turn_seconds_ = kShareForGrowth * slowing * generations_to_go / timing(fastest_).rate;
  fastest_ = Engine::hash;
  start_turn(fastest_, main_turn_seconds_);
  return true;
}

void EngineSelector::consider_trial(double generations_to_go,
                                    const std::function<Pattern()>& look) {
  const double best_rate = timing(fastest_).rate;
  const double last_seconds = turn_.seconds;
  main_turn_seconds_ = 2 * last_seconds;
  start_turn(fastest_, main_turn_seconds_);

  std::vector<Engine> others;
  for (const Engine engine : candidates_) {
    if (engine != fastest_ && expected_rate(engine) > best_rate) others.push_back(engine);
  }
  if (others.empty()) return;
  const Engine other = others[trials_++ % others.size()];
  const double seconds_to_go = generations_to_go / best_rate;
  const bool needs_warm_up = other == Engine::hash && seconds_to_go > kFarBehind * total_seconds_;
  const double warm_up =
      std::max(2 * last_seconds, std::min(kWarmUpShare * seconds_to_go, kLongestFirstWarmUp));
  const double trial_seconds =
      std::min(kTrialShare * seconds_to_go, needs_warm_up ? warm_up : kTrialShare * last_seconds);
  // A trial that fails costs two moves.
  if (trial_seconds < 2 * seconds_to_move()) return;

  const Pattern pattern = look();
  timing(fastest_).leaves = leaves_ = std::max(count_leaves(Tree::of(pattern).root).all, 1.0);
  if (trial_seconds < 2 * seconds_to_move() || expected_rate(other) <= best_rate ||
      !can_hold(other, pattern))
    return;
  start_turn(other, trial_seconds);
  // HashLife starts with a step near the whole of what it is asked for, so it is asked for only a
  // few times what the fastest would do.
  if (other == Engine::hash)
    limit_ = BigInt::power_of_two(
        static_cast<std::size_t>(std::log2(1 + 16 * best_rate * trial_seconds)));
}

bool EngineSelector::give_up_current() {
  if (candidates_.size() == 1) return false;
  std::erase(candidates_, current_);
  if (current_ == fastest_) fastest_ = candidates_.back();
  start_turn(fastest_, main_turn_seconds_);
  return true;
}

}  // namespace gladder::life
