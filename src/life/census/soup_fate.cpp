// Proving that a soup has not settled is slow, and slowest for those that never will. So the trend
// of the population, which costs little, decides which proof to try. Growth that has no exact law
// is named by its trend alone, with the words that Catagolue uses.

#include "census/soup_fate.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/growth.h"
#include "analysis/growth_codes.h"

namespace gladder::life {
namespace {

constexpr std::string_view kExplosionCode = "zz_EXPLOSIVE";
/// A soup with more cells than this is followed only while it grows steadily.
constexpr std::int64_t kLargePopulation = 20'000;
/// Before this, chaos can pass for a replicator.
constexpr std::int64_t kEarliestReplicator = 2048;
/// How long linear growth is given to find a period. It is slow to follow once it is large.
constexpr std::int64_t kTimeToFindPeriod = 1 << 15;
constexpr std::int64_t kTimeToFindPeriodIfLarge = 1 << 13;

/// The population in the last four spans of time, each twice as long as the one before.
class Trend {
 public:
  /// Runs the next span.
  void follow(PatternRunner& runner, Simulation& simulation, std::int64_t generations) {
    constexpr std::int64_t kSamples = 128;
    constexpr std::int64_t kShortestStep = 8;
    // An even step could meet a replicator only at the times when it is small.
    const std::int64_t step = std::max(kShortestStep, generations / kSamples) | 1;
    double sum = 0;
    double peak = 0;
    has_collapsed_ = false;
    for (std::int64_t left = generations; left > 0; left -= step) {
      runner.advance(simulation, std::min(step, left));
      const double population = simulation.population().to_double();
      sum += population * static_cast<double>(std::min(step, left));
      peak = std::max(peak, population);
      has_collapsed_ |= population < peak / 2;
    }
    means_ = {means_[1], means_[2], means_[3], sum / static_cast<double>(generations)};
  }

  [[nodiscard]] bool is_rising() const { return rise(2) >= 1 && rise(3) >= 0.75 * rise(2); }
  /// The rises leave out the ash. They double under linear growth, and quadruple under quadratic.
  [[nodiscard]] bool is_faster_than_linear() const {
    return is_rising() && rise(3) > 2.6 * rise(2);
  }
  [[nodiscard]] bool is_clearly_linear() const {
    const auto doubles = [&](int span) {
      return std::abs((rise(span) / rise(span - 1)) - 2) < 0.25;
    };
    return rise(1) >= 1 && is_rising() && doubles(2) && doubles(3);
  }
  /// A replicator's copies destroy each other whenever their number would double.
  [[nodiscard]] bool rises_and_collapses() const {
    return has_collapsed_ && means_[2] > means_[1] && means_[3] > 1.15 * means_[2];
  }

 private:
  [[nodiscard]] double rise(int span) const { return means_[span] - means_[span - 1]; }

  std::array<double, 4> means_{};
  bool has_collapsed_ = false;
};

/// Whether something other than a spaceship has travelled from the soup faster than chaos does.
bool has_spread(const Survey& survey, std::int64_t time) {
  constexpr std::int64_t kGenerationsForCell = 32;
  return std::ranges::any_of(survey.active, [&](const Cells& piece) {
    return std::max(std::abs(piece[0].x), std::abs(piece[0].y)) > time / kGenerationsForCell;
  });
}

SoupFate without_trail(std::int64_t time, std::string_view code) {
  return {time, {}, {std::string(code)}, Outcome::explodes};
}

/// Nullopt while it is too soon to say.
std::optional<SoupFate> name_growth(PatternRunner& runner, ObjectCache& cache, const Pattern& now,
                                    std::int64_t time, const Trend& trend) {
  const auto named = [&](std::string_view code) { return without_trail(time, code); };
  const auto survey = [&] { return survey_of_growth(runner, cache, now); };
  const bool is_large = now.population() > kLargePopulation;
  if (trend.rises_and_collapses() && time >= kEarliestReplicator && has_spread(survey(), time))
    return named("zz_REPLICATOR");
  if (!trend.is_rising()) return std::nullopt;
  if (is_large && trend.is_faster_than_linear()) return named(kExplosionCode);

  constexpr std::int64_t kLongestWindowIfLarge = 1024;
  const auto window = std::min(is_large ? kLongestWindowIfLarge : time,
                               static_cast<std::int64_t>(32 * std::sqrt(time)));
  if (const auto growth = find_growth(runner, now, window)) {
    if (growth->order != 1) return named("zz_QUADRATIC");
    return SoupFate{
        time, {}, linear_growth_codes(runner, cache, now, *growth->period), Outcome::leaves_trail};
  }
  const bool has_had_time = time >= kTimeToFindPeriod || (is_large && trend.is_clearly_linear() &&
                                                          time >= kTimeToFindPeriodIfLarge);
  if (has_had_time && (is_large || has_spread(survey(), time))) return named("zz_LINEAR");
  return std::nullopt;
}

}  // namespace

SoupFate fate_of_soup(PatternRunner& runner, ObjectCache& cache, const Pattern& soup,
                      std::int64_t budget, std::int64_t unexamined) {
  constexpr std::int64_t kFirstLook = 64;
  if (!soup.empty() && always_spreads(runner)) return without_trail(0, kExplosionCode);
  Simulation simulation = runner.start(soup);
  Trend trend;
  std::int64_t time = 0;
  while (time < budget) {
    const std::int64_t span = std::max(time, kFirstLook);
    // The trend is of whole spans.
    const bool is_whole = span <= budget - time;
    trend.follow(runner, simulation, std::min(span, budget - time));
    time = std::min(budget, time + span);
    const bool is_large = simulation.population() > kLargePopulation;
    if (time < std::min(unexamined, budget) && !is_large) continue;

    const Pattern now = simulation.pattern();
    if (auto growth = is_whole ? name_growth(runner, cache, now, time, trend) : std::nullopt)
      return std::move(*growth);
    if (trend.is_rising() && time < budget) continue;
    if (is_large) break;
    if (auto settled = prove_settled(runner, now, std::min(4 * time, budget)))
      return {time, std::move(settled)};
  }
  return {.time = time, .outcome = Outcome::over_budget};
}

}  // namespace gladder::life
