#include "engine/engine_race.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/engines.h"
#include "engine/placement.h"
#include "pattern/tree.h"
#include "rule/transition.h"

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
/// The leader has no hope if it needs this many times as long as the run has taken so far.
constexpr double kHopeless = 30;
/// HashLife then gets a share of that time at once, up to a limit.
constexpr double kRunUpShare = 1.0 / 50;
constexpr double kLongestFirstRunUp = 0.25;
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

EngineRace::EngineRace(const Setup& setup, const Pattern& pattern, double generations_to_go)
    : setup_(setup),
      on_bits_(std::holds_alternative<SquareTransition>(transition_of(setup.rule))),
      board_leaves_(static_cast<double>(ceil_div(setup.topology.width(), kLeafSide)) *
                    static_cast<double>(ceil_div(setup.topology.height(), kLeafSide))) {
  for (const Engine engine : {Engine::dense, Engine::sparse, Engine::hash}) {
    if (!objection_to(engine, setup)) entered_.push_back(engine);
  }
  const LeafCounts counts = count_leaves(Tree::of(pattern).root);
  first_leaves_ = leaves_ = std::max(counts.all, 1.0);
  if (is_entered(Engine::dense) && board_leaves_ <= kSmallBoardLeaves) entered_ = {Engine::dense};

  const double sparse_seconds =
      generations_to_go / expected_rate(Engine::sparse) + seconds_to_move();
  const bool small_and_endless = leaves_ <= kSmallPatternLeaves && sparse_seconds > kEndlessSeconds;
  const bool regular = counts.all > 2 * counts.distinct || !on_bits_ || small_and_endless;
  if (is_entered(Engine::dense) &&
      (entered_.size() == 1 || leaves_ >= kDenseShare * board_leaves_) &&
      can_hold(Engine::dense, pattern)) {
    leader_ = Engine::dense;
  } else if (is_entered(Engine::hash) && (!can_hold(Engine::sparse, pattern) ||
                                          (regular && setup.topology.edges() == Edges::plane &&
                                           sparse_seconds > kFirstTurnSeconds))) {
    leader_ = Engine::hash;
  } else {
    leader_ = is_entered(Engine::sparse) ? Engine::sparse : Engine::dense;
  }
  leader_turn_seconds_ =
      std::max(kFirstTurnSeconds,
               leader_ == Engine::hash ? kTrialShare * sparse_seconds : seconds_to_move());
  start_turn(leader_, leader_turn_seconds_);
}

bool EngineRace::is_entered(Engine engine) const {
  return std::ranges::find(entered_, engine) != entered_.end();
}

double EngineRace::seconds_to_move() const {
  return kSecondsToSetUp + (on_bits_ ? kSecondsToMoveBits : kSecondsToMoveBytes) * leaves_;
}

bool EngineRace::can_hold(Engine engine, const Pattern& pattern) const {
  if (engine == Engine::hash) return true;
  const double bytes_per_leaf = on_bits_ ? 400 : 3500;
  if (engine == Engine::dense) return setup_.memory.allows(board_leaves_ * bytes_per_leaf);
  return setup_.memory.allows(2 * leaves_ * bytes_per_leaf) && fits_narrow_coordinates(pattern);
}

/// HashLife's cannot be foreseen, and the sparse engine's improves as the pattern settles.
double EngineRace::expected_rate(Engine engine) {
  const double leaf_seconds = on_bits_ ? kSecondsToStepBits : kSecondsToStepBytes;
  const Form& known = form(engine);
  if (engine == Engine::dense)
    return known.rate > 0 ? known.rate : 2 / (leaf_seconds * board_leaves_);
  if (engine == Engine::hash || leader_ == Engine::dense)
    return std::numeric_limits<double>::infinity();
  return known.rate > 0 ? known.rate * std::min(1.0, known.leaves / leaves_)
                        : 1 / (leaf_seconds * leaves_);
}

void EngineRace::start_turn(Engine engine, double seconds) {
  if (engine != current_ || engine != Engine::hash) turn_ = {};
  current_ = engine;
  turn_seconds_ = seconds;
  limit_.reset();
}

void EngineRace::record(Run run, double generations_to_go, const std::function<Pattern()>& look) {
  turn_.generations += run.generations;
  turn_.seconds += run.seconds;
  total_seconds_ += run.seconds;
  total_generations_ += run.generations;
  const bool reached_limit = limit_ && turn_.generations >= limit_->to_double();
  if ((turn_.seconds < turn_seconds_ && !reached_limit) || generations_to_go == 0) return;

  const bool in_trial = current_ != leader_;
  const double credit = current_ == Engine::hash && !in_trial ? kCreditForUnfinishedStep : 1;
  const double rate_before = form(current_).rate;
  form(current_) = {credit * turn_.generations / turn_.seconds, leaves_};
  if (in_trial) {
    if (form(current_).rate > form(leader_).rate) leader_ = current_;
    start_turn(leader_, leader_turn_seconds_);
  } else {
    slowing_turns_ = rate_before > kSlowingOfGrowth * form(current_).rate ? slowing_turns_ + 1 : 0;
    if (!bet_on_growth(generations_to_go, look)) consider_challenge(generations_to_go, look);
  }
}

/// What keeps growing is usually a gun or a puffer, on which HashLife wins with long steps that no
/// short trial can show. So once, it gets a good share of the time that the leader would need.
bool EngineRace::bet_on_growth(double generations_to_go, const std::function<Pattern()>& look) {
  if (has_bet_ || leader_ != Engine::sparse || !is_entered(Engine::hash) ||
      setup_.topology.edges() != Edges::plane || slowing_turns_ < kTurnsOfGrowth ||
      generations_to_go < 4 * total_generations_) {
    return false;
  }
  form(leader_).leaves = leaves_ = std::max(count_leaves(Tree::of(look()).root).all, 1.0);
  // A busy machine slows an engine down too.
  if (leaves_ < 2 * first_leaves_) return false;
  has_bet_ = true;
  const double slowing = std::min(1 + generations_to_go / (2 * total_generations_), kHopeless);
  leader_turn_seconds_ = kShareForGrowth * slowing * generations_to_go / form(leader_).rate;
  leader_ = Engine::hash;
  start_turn(leader_, leader_turn_seconds_);
  return true;
}

void EngineRace::consider_challenge(double generations_to_go,
                                    const std::function<Pattern()>& look) {
  const double lead_rate = form(leader_).rate;
  const double lead_seconds = turn_.seconds;
  leader_turn_seconds_ = 2 * lead_seconds;
  start_turn(leader_, leader_turn_seconds_);

  std::vector<Engine> rivals;
  for (const Engine engine : entered_) {
    if (engine != leader_ && expected_rate(engine) > lead_rate) rivals.push_back(engine);
  }
  if (rivals.empty()) return;
  const Engine rival = rivals[challenges_++ % rivals.size()];
  const double seconds_to_go = generations_to_go / lead_rate;
  const bool needs_run_up = rival == Engine::hash && seconds_to_go > kHopeless * total_seconds_;
  const double run_up =
      std::max(2 * lead_seconds, std::min(kRunUpShare * seconds_to_go, kLongestFirstRunUp));
  const double trial_seconds =
      std::min(kTrialShare * seconds_to_go, needs_run_up ? run_up : kTrialShare * lead_seconds);
  // A trial that fails costs two moves.
  if (trial_seconds < 2 * seconds_to_move()) return;

  const Pattern pattern = look();
  form(leader_).leaves = leaves_ = std::max(count_leaves(Tree::of(pattern).root).all, 1.0);
  if (trial_seconds < 2 * seconds_to_move() || expected_rate(rival) <= lead_rate ||
      !can_hold(rival, pattern))
    return;
  start_turn(rival, trial_seconds);
  // HashLife starts with a step near the whole of what it is asked for, so it is asked for only a
  // few times what the leader would do.
  if (rival == Engine::hash)
    limit_ = BigInt::power_of_two(
        static_cast<std::size_t>(std::log2(1 + 16 * lead_rate * trial_seconds)));
}

bool EngineRace::give_up_current() {
  if (entered_.size() == 1) return false;
  std::erase(entered_, current_);
  if (current_ == leader_) leader_ = entered_.back();
  start_turn(leader_, leader_turn_seconds_);
  return true;
}

}  // namespace gladder::life
