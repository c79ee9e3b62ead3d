#include "session.h"

#include <fmt/format.h>

#include "route.h"

namespace gladder::web {

/// The right to change the session, for as long as it lives.
class Session::Job {
 public:
  explicit Job(Session& session) : session_(session) {
    const std::scoped_lock lock(session_.mutex_);
    if (session_.published_.progress) {
      throw Refusal(Status::kConflict, "the simulation is busy; wait for it, or cancel");
    }
    session_.published_.progress = 0;
    session_.is_cancelled_ = false;
  }
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { report(std::nullopt); }

  [[nodiscard]] Progress progress() {
    return [this](double done) {
      report(done);
      return !session_.is_cancelled_ && !session_.context_.stop.stop_requested();
    };
  }

 private:
  void report(std::optional<double> done) {
    const std::scoped_lock lock(session_.mutex_);
    session_.published_.progress = done;
  }

  Session& session_;
};

Session::Session(life::Document document, Context context)
    : context_(std::move(context)),
      published_{document, document.pattern.generation()},
      simulation_(simulation_of(document)),
      past_{std::move(document.pattern)} {}

life::Simulation Session::simulation_of(const life::Document& document) const {
  return {life::Automaton(document.rule, document.topology), document.pattern, context_};
}

Session::Snapshot Session::snapshot() const {
  const std::scoped_lock lock(mutex_);
  return published_;
}

void Session::travel(const std::function<BigInt(const BigInt&)>& choose) {
  Job job(*this);
  const BigInt goal = choose(simulation_.generation());
  if (goal < simulation_.generation()) rewind_to(goal);
  try {
    simulation_.advance(goal - simulation_.generation(), job.progress());
  } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the answer says how far it came.
  } catch (const LimitError&) {
    past_.resize(1);
    publish_pattern();
    throw;
  }
  publish_pattern();
}

void Session::rewind_to(const BigInt& generation) {
  if (generation < past_.front().generation()) {
    throw InputError(fmt::format(
        "cannot go back before generation {}, where the pattern was opened or last changed",
        past_.front().generation().to_string()));
  }
  while (past_.back().generation() > generation) past_.pop_back();
  simulation_ = life::Simulation(simulation_.automaton(), past_.back(), context_);
}

void Session::publish_pattern() {
  constexpr std::size_t kMostRemembered = 16;
  life::Pattern pattern = simulation_.pattern();
  if (pattern.generation() > past_.back().generation()) past_.push_back(pattern);
  // Remembering only saves time, so it must leave the memory to the engines.
  while (past_.size() > kMostRemembered ||
         (past_.size() > 2 && context_.memory.left() < context_.memory.used())) {
    past_.erase(past_.begin() + 1);
  }
  const std::scoped_lock lock(mutex_);
  std::swap(published_.document.pattern, pattern);
}

void Session::edit(const std::function<void(life::Document&)>& change) {
  const Job job(*this);
  life::Document document = snapshot().document;
  change(document);
  simulation_ = simulation_of(document);
  past_ = {document.pattern};
  const std::scoped_lock lock(mutex_);
  published_.earliest = document.pattern.generation();
  std::swap(published_.document, document);
}

life::Analysis Session::analyse() {
  Job job(*this);
  Context context = context_;
  context.progress = job.progress();
  return life::analyse_within(simulation_.automaton(), snapshot().document.pattern, {}, context);
}

}  // namespace gladder::web
