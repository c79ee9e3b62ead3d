#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "engine/setup.h"
#include "gladder/life/simulation.h"

namespace gladder::life {

/// How the automatic engine chooses: by timing the engines on the pattern itself.
///
/// The fastest so far runs in turns that double in length. After a turn another engine may get a
/// trial, a small share of the time spent and of the time still to go, and takes over if it is
/// faster. Trials advance the pattern too, so little is lost by them. HashLife is slow until its
/// store is warm, so it gets longer when the others are far from finishing.
///
/// It reads no clock: `record` is told the times.
class EngineSelector {
 public:
  /// What an engine has done since it was last recorded.
  struct Run {
    double generations = 0;
    double seconds = 0;
  };

  EngineSelector(const Setup& setup, const Pattern& pattern, double generations_to_go);

  [[nodiscard]] Engine current() const { return current_; }
  /// The most generations to ask of the current engine at once; nullopt for any number.
  [[nodiscard]] std::optional<BigInt> limit() const { return limit_; }

  /// Whether the current engine should stop for `record`.
  [[nodiscard]] bool is_due(Run run) const { return turn_.seconds + run.seconds >= turn_seconds_; }
  /// Adds a run, and may change the current engine. `look` gives the pattern, at some cost.
  void record(Run run, double generations_to_go, const std::function<Pattern()>& look);
  /// Drops the current engine, which ran out of memory. Returns false if no other is left.
  bool give_up_current();

 private:
  struct Timing {
    /// Generations a second when last timed, and the leaves that the pattern had then.
    double rate = 0;
    double leaves = 0;
  };

  [[nodiscard]] Timing& timing(Engine engine) { return timings_[engine]; }
  [[nodiscard]] bool is_candidate(Engine engine) const;
  [[nodiscard]] double expected_rate(Engine engine);
  [[nodiscard]] double seconds_to_move() const;
  [[nodiscard]] bool can_hold(Engine engine, const Pattern& pattern) const;
  bool try_hash_for_growth(double generations_to_go, const std::function<Pattern()>& look);
  void consider_trial(double generations_to_go, const std::function<Pattern()>& look);
  void start_turn(Engine engine, double seconds);

  const Setup& setup_;
  bool on_bits_;
  double board_leaves_;
  std::vector<Engine> candidates_;
  std::map<Engine, Timing> timings_;
  double leaves_ = 0;
  double first_leaves_ = 0;
  std::size_t trials_ = 0;

  Engine fastest_ = Engine::sparse;
  Engine current_ = Engine::sparse;
  Run turn_;
  double turn_seconds_ = 0;
  double main_turn_seconds_ = 0;
  double total_seconds_ = 0;
  double total_generations_ = 0;
  int slowing_turns_ = 0;
  bool has_tried_for_growth_ = false;
  std::optional<BigInt> limit_;
};

}  // namespace gladder::life
