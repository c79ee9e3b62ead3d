#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>

#include "gladder/life/analysis.h"
#include "gladder/life/document.h"

namespace gladder::web {

/// One tab's pattern and its past.
///
/// One job runs at a time, and a second throws Refusal. Looking never waits for a job: patterns are
/// immutable, so `snapshot` hands out the last one that was published.
class Session {
 public:
  struct Snapshot {
    life::Document document;
    /// The generation at which the pattern was opened or last edited.
    BigInt earliest;
    /// The share of the running job that is done, if there is one.
    std::optional<double> progress = {};
  };

  Session(life::Document document, Context context);

  [[nodiscard]] Snapshot snapshot() const;

  /// Goes forward or back to the generation that `choose` picks, given the present one.
  /// If cancelled, it stays at the generation that it reached.
  void travel(const std::function<BigInt(const BigInt&)>& choose);
  /// Starts anew from what `change` makes of the document. If that cannot run, nothing changes.
  void edit(const std::function<void(life::Document&)>& change);
  [[nodiscard]] life::Analysis analyse();
  /// Asks the running job, if any, to stop.
  void cancel() { is_cancelled_ = true; }

 private:
  class Job;

  [[nodiscard]] life::Simulation simulation_of(const life::Document& document) const;
  void rewind_to(const BigInt& generation);
  void publish_pattern();

  const Context context_;
  std::atomic<bool> is_cancelled_ = false;

  mutable std::mutex mutex_;  // Guards `published_`. The rest belongs to the running job.
  Snapshot published_;
  life::Simulation simulation_;
  /// The earliest generation and a few recent ones, in order. Going back replays from the nearest.
  std::deque<life::Pattern> past_;
};

}  // namespace gladder::web
