#include "session.h"

#include <fmt/format.h>

#include "route.h"

namespace gladder::web {

/// The right to change the session, for as long as it lives.
class Session::Job {
 public:
  explicit Job(Session& session) : session_(session) {
    const std::scoped_lock lock(session_.mutex_);
    if (session_.is_closed_) throw Refusal(Status::kNotFound, "that simulation has been closed");
    if (session_.progress_) {
      throw Refusal(Status::kConflict, "the simulation is busy; wait for it, or cancel");
    }
    session_.progress_ = 0;
    session_.is_cancelled_ = false;
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() {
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
};

Session::Session(life::EditHistory history, Context context)
    : context_(std::move(context)),
      desk_(std::make_shared<const Desk>(Desk{std::move(history)})),
      simulation_(simulation_of(*desk_, desk_->document().pattern)) {}

life::Simulation Session::simulation_of(const Desk& desk, const life::Pattern& cells) const {
  return {life::Automaton(desk.document().rule, desk.document().topology), cells, context_};
}

std::shared_ptr<const Desk> Session::desk() const {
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
  Desk desk = *desk_;
  const life::Pattern& now = desk.document().pattern;
  const BigInt goal = choose(now.generation());
  if (goal < now.generation()) rewind_to(desk, goal);
  if (!simulation_) simulation_ = simulation_of(desk, now);
  try {
    simulation_->advance(goal - simulation_->generation(), job.context().progress);
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the answer says how far it came.
  } catch (const LimitError&) {
    recent_.clear();
    record_run(desk, joins_last_run);
    throw;
  }
  record_run(desk, joins_last_run);
}

void Session::rewind_to(const Desk& desk, const BigInt& generation) {
  const life::Pattern& earliest = desk.history.earliest();
  if (generation < earliest.generation()) {
    throw InputError(fmt::format(
        "cannot go back before generation {}, where the pattern was opened or last changed; undo "
        "reaches further",
        earliest.generation().to_string()));
  }
  while (!recent_.empty() && recent_.back().generation() > generation) recent_.pop_back();
  simulation_ = simulation_of(desk, recent_.empty() ? earliest : recent_.back());
}

void Session::record_run(Desk& desk, bool joins_last) {
  constexpr std::size_t kMostRemembered = 16;
  const life::Pattern pattern = simulation_->pattern();
  if (pattern.generation() == desk.document().pattern.generation()) return;
  if (recent_.empty() || pattern.generation() > recent_.back().generation())
    recent_.push_back(pattern);
  // Remembering only saves time, so it must leave the memory to the engines.
  while (recent_.size() > kMostRemembered ||
         (recent_.size() > 1 && context_.memory.left() < context_.memory.used())) {
    recent_.pop_front();
  }
  desk.history.record_run(pattern, joins_last);
  publish(std::move(desk));
}

void Session::edit(const Work& work) {
  Job job(*this);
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
  Desk desk = *desk_;
  work(desk, job.context());
  publish(std::move(desk));
}

void Session::close() {
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  is_cancelled_ = true;
  job_ended_.wait(lock, [&] { return !progress_; });
}

}  // namespace gladder::web
