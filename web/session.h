#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "gladder/life/edit_history.h"
#include "gladder/life/simulation.h"

namespace gladder::web {

[[nodiscard]] inline life::Automaton automaton_of(const life::Document& document) {
  return life::Automaton(document.rule, document.topology);
}

/// All that one tab has in hand.
struct Desk {
  [[nodiscard]] const life::Draft& draft() const { return history.present(); }
  [[nodiscard]] const life::Document& document() const { return draft().document; }

  life::EditHistory history;
  /// What was last copied or cut.
  std::optional<life::Draft> clipboard = {};
  /// A clip that waits to be put down.
  std::optional<life::Draft> floating = {};
  /// The cells that will be live within some generations, and at the end of those.
  life::Pattern envelope = {};
  life::Pattern outcome = {};
  /// Counts the changes to `history`.
  std::uint64_t revision = 0;
};

/// One tab's desk, and the jobs that change it.
///
/// One job runs at a time, and a second throws Refusal. Looking never waits for a job: a job works
/// on a copy of the desk, and `desk` hands out the last one that was published.
///
/// Taking millions of cells out of an engine costs more than a step and its picture together. So
/// while such a pattern plays, the engine runs ahead of the desk, which catches up when it is
/// needed.
class Session {
 public:
  /// Gets a copy of the desk, and the context that reports its progress and cancels it.
  using Work = std::function<void(Desk&, const Context&)>;

  /// Throws InputError if the present draft cannot run.
  Session(life::EditHistory history, Context context);

  /// Up to date, unless a job is running.
  [[nodiscard]] std::shared_ptr<const Desk> desk();
  /// Perhaps without the last few seconds of a run.
  [[nodiscard]] std::shared_ptr<const Desk> published_desk() const;
  /// The share of the running job that is done, if there is one.
  [[nodiscard]] std::optional<double> progress() const;

  /// Goes forward or back to the generation that `choose` picks, given the present one.
  /// If cancelled, it stays at the generation that it reached.
  void travel(const std::function<BigInt(const BigInt&)>& choose, bool joins_last_run);
  /// Runs on, and lets `look` see the result, which the desk may not have yet. It does both again
  /// for as long as that returns true.
  void play(const BigInt& generations, bool joins_last_run,
            const std::function<bool(const life::Simulation&)>& look);
  /// Takes back the end of a run, which was played but never shown, if that is quickly done.
  void pause_at(const BigInt& generation);
  /// For work that changes the cells or the rule. If it throws, or they cannot run, nothing
  /// changes.
  void edit(const Work& work);
  /// For work that leaves both as they are, so that the engine keeps what it has learnt.
  void arrange(const Work& work);

  /// Asks the running job, if any, to stop.
  void cancel() { is_cancelled_ = true; }
  /// Stops the running job, waits for it, brings the desk up to date, and refuses all later jobs.
  void close();

 private:
  class Job;

  [[nodiscard]] life::Simulation simulation_of(const Desk& desk, const life::Pattern& cells) const;
  void rewind_to(const BigInt& generation);
  void run(const BigInt& generations, bool joins_last, Job& job);
  void record_run(bool joins_last);
  void catch_up();
  void publish(Desk desk);

  const Context context_;
  std::atomic<bool> is_cancelled_ = false;

  mutable std::mutex mutex_;  // Guards the next three.
  std::shared_ptr<const Desk> desk_;
  std::optional<double> progress_;
  bool is_closed_ = false;
  std::condition_variable job_ended_;

  std::mutex engine_mutex_;  // Guards the rest, and the right to publish. A job holds it.
  std::optional<life::Simulation> simulation_;
  /// How many frames the desk is behind, of how many generations each.
  int frames_ahead_ = 0;
  BigInt frame_step_;
  std::chrono::steady_clock::duration time_ahead_{};
  bool is_slow_to_record_ = false;
  /// A few recent generations, in order. Going back replays from the nearest.
  std::deque<life::Pattern> recent_;
};

}  // namespace gladder::web
