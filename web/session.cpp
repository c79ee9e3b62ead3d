#include "session.h"

#include <fmt/format.h>

#include <chrono>

#include "route.h"

namespace gladder::web {
namespace {

using Clock = std::chrono::steady_clock;

}  // namespace

/// The right to change the session, for as long as it lives.
class Session::Job {
 public:
  explicit Job(Session& session) : session_(session) {
    std::unique_lock lock(session_.mutex_);
    if (session_.is_closed_) throw Refusal(Status::kNotFound, "that simulation has been closed");
    if (session_.progress_) {
      throw Refusal(Status::kConflict, "the simulation is busy; wait for it, or cancel");
    }
    session_.progress_ = 0;
    session_.is_cancelled_ = false;
    lock.unlock();
    engine_ = std::unique_lock(session_.engine_mutex_);
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() {
    engine_.unlock();
    report(std::nullopt);
    session_.job_ended_.notify_all();
  }

  [[nodiscard]] Context context() {
    Context context = session_.context_;
    context.progress = [this](double done) {
      report(done);
      return !session_.is_cancelled_ && !session_.context_.stop.stop_requested();
    };
    return context;
  }

 private:
  void report(std::optional<double> done) {
    const std::scoped_lock lock(session_.mutex_);
    session_.progress_ = done;
  }

  Session& session_;
  std::unique_lock<std::mutex> engine_;
};

Session::Session(life::EditHistory history, Context context)
    : context_(std::move(context)),
      desk_(std::make_shared<const Desk>(Desk{std::move(history)})),
      simulation_(simulation_of(*desk_, desk_->document().pattern)) {}

life::Simulation Session::simulation_of(const Desk& desk, const life::Pattern& cells) const {
  return {automaton_of(desk.document()), cells, context_};
}

std::shared_ptr<const Desk> Session::desk() {
  if (!progress()) {
    if (const std::unique_lock engine(engine_mutex_, std::try_to_lock); engine) catch_up();
  }
  return published_desk();
}

std::shared_ptr<const Desk> Session::published_desk() const {
  const std::scoped_lock lock(mutex_);
  return desk_;
}

std::optional<double> Session::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

void Session::publish(Desk desk) {
  if (&desk.draft() != &desk_->draft()) ++desk.revision;
  auto published = std::make_shared<const Desk>(std::move(desk));
  const std::scoped_lock lock(mutex_);
  std::swap(desk_, published);
}

void Session::travel(const std::function<BigInt(const BigInt&)>& choose, bool joins_last_run) {
  Job job(*this);
  catch_up();
  const BigInt now = desk_->document().pattern.generation();
  const BigInt goal = choose(now);
  if (goal < now) rewind_to(goal);
  run(goal - (simulation_ ? simulation_->generation() : now), joins_last_run, job);
  record_run(joins_last_run);
}

void Session::play(const BigInt& generations, bool joins_last_run,
                   const std::function<bool(const life::Simulation&)>& look) {
  // Going back replays from the desk, and a look during a step sees it, so it must not be far
  // behind.
  constexpr int kMostFramesAhead = 256;
  constexpr auto kMostTimeAhead = std::chrono::seconds(1);
  Job job(*this);
  // Steps of another size may be slow, and a look during one must not see old cells.
  if (!joins_last_run || generations != frame_step_) catch_up();
  frame_step_ = generations;
  bool joins_last = joins_last_run;
  do {
    const auto start = Clock::now();
    run(generations, joins_last, job);
    time_ahead_ += Clock::now() - start;
    if (joins_last && is_slow_to_record_ && frames_ahead_ < kMostFramesAhead &&
        time_ahead_ < kMostTimeAhead) {
      ++frames_ahead_;
    } else {
      record_run(joins_last);
    }
    joins_last = true;
  } while (look(*simulation_) && !is_cancelled_);
}

void Session::pause_at(const BigInt& generation) {
  Job job(*this);
  if (!simulation_ || generation >= simulation_->generation() || recent_.empty() ||
      generation < recent_.front().generation()) {
    return catch_up();
  }
  rewind_to(generation);
  run(generation - simulation_->generation(), true, job);
  record_run(true);
}

void Session::run(const BigInt& generations, bool joins_last, Job& job) {
  if (!simulation_) simulation_ = simulation_of(*desk_, desk_->document().pattern);
  try {
    simulation_->advance(generations, job.context().progress);
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the answer says how far it came.
  } catch (const LimitError&) {
    recent_.clear();
    record_run(joins_last);
    throw;
  }
}

void Session::catch_up() {
  if (frames_ahead_ > 0) record_run(true);
}

void Session::rewind_to(const BigInt& generation) {
  const life::Pattern& earliest = desk_->history.earliest();
  if (generation < earliest.generation()) {
    throw InputError(fmt::format(
        "cannot go back before generation {}, where the pattern was opened or last changed; undo "
        "reaches further",
        earliest.generation().to_string()));
  }
  while (!recent_.empty() && recent_.back().generation() > generation) recent_.pop_back();
  simulation_ = simulation_of(*desk_, recent_.empty() ? earliest : recent_.back());
}

void Session::record_run(bool joins_last) {
  constexpr std::size_t kMostRemembered = 20;
  const auto start = Clock::now();
  const life::Pattern pattern = simulation_->pattern();
  is_slow_to_record_ = Clock::now() - start > std::chrono::milliseconds(2);
  frames_ahead_ = 0;
  time_ahead_ = {};
  if (pattern.generation() == desk_->document().pattern.generation()) return;
  if (recent_.empty() || pattern.generation() > recent_.back().generation())
    recent_.push_back(pattern);
  // Remembering only saves time, so it must leave the memory to the engines.
  while (recent_.size() > kMostRemembered ||
         (recent_.size() > 1 && context_.memory.left() < context_.memory.used())) {
    recent_.pop_front();
  }
  Desk desk = *desk_;
  desk.history.record_run(pattern, joins_last);
  publish(std::move(desk));
}

void Session::edit(const Work& work) {
  Job job(*this);
  catch_up();
  // First, since the engine may hold the memory that the edit needs.
  simulation_.reset();
  recent_.clear();
  Desk desk = *desk_;
  work(desk, job.context());
  simulation_ = simulation_of(desk, desk.document().pattern);
  publish(std::move(desk));
}

void Session::arrange(const Work& work) {
  Job job(*this);
  catch_up();
  Desk desk = *desk_;
  work(desk, job.context());
  publish(std::move(desk));
}

void Session::close() {
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  is_cancelled_ = true;
  job_ended_.wait(lock, [&] { return !progress_; });
  lock.unlock();
  const std::scoped_lock engine(engine_mutex_);
  catch_up();
}

}  // namespace gladder::web
