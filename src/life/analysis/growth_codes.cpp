#include "analysis/growth_codes.h"

#include "analysis/growth.h"
#include "objects/naming.h"

namespace gladder::life {
namespace {

BigInt rise_in(PatternRunner& runner, const Pattern& pattern, std::int64_t generations) {
  return runner.after(pattern, generations).population() - pattern.population();
}

/// The group after `time`, without the oscillators near it that it never disturbs, nor needs.
Pattern bare_engine(PatternRunner& runner, const Survey& survey, const Survey::Group& group,
                    std::int64_t time) {
  Pattern engine = pattern_of(survey.cells_in(group));
  Pattern later = runner.after(engine, time);
  for (const std::size_t i : group.bystanders) {
    const auto& [cells, shape] = survey.recurring[i];
    // Only those whose population changes matter, and not a stream of the engine's own ships.
    const Recurrence& motion = shape->cycle->motion;
    if (motion.period == 1 || motion.moves()) continue;
    const Pattern own = pattern_of(cells);
    const Pattern own_later = runner.after(own, time);
    if (!(own_later - later).empty() || runner.after(engine - own, time) != later - own_later)
      continue;
    engine = engine - own;
    later = later - own_later;
  }
  return later;
}

}  // namespace

Survey survey_of_growth(PatternRunner& runner, ObjectCache& cache, const Pattern& pattern) {
  // Ash of a longer period counts as active, which does no harm here.
  constexpr std::int64_t kLongestAshPeriod = 64;
  Reservation memory(runner.memory());
  memory.resize(pattern.population().to_double() * kBytesToSurveyCell, "naming what grows");
  return survey_of(runner, cache, cells_of(pattern), kLongestAshPeriod);
}

// Each engine is run apart from the ash, whose oscillators would change its code.
std::vector<std::string> linear_growth_codes(PatternRunner& runner, ObjectCache& cache,
                                             const Pattern& whole, std::int64_t period) {
  constexpr std::int64_t kWidestGapInEngine = 16;
  constexpr std::int64_t kTimeToRecover = 1024;
  // Any more are the parts of one great machine.
  constexpr std::size_t kMostEngines = 32;
  const Survey survey = survey_of_growth(runner, cache, whole);
  std::vector<Survey::Group> groups = survey.groups(runner, kWidestGapInEngine);
  if (groups.size() > kMostEngines) groups.clear();
  std::vector<std::string> codes;
  BigInt unexplained = rise_in(runner, whole, period);
  for (const Survey::Group& group : groups) {
    const Pattern engine = bare_engine(runner, survey, group, kTimeToRecover + (period * 2));
    const BigInt rise = rise_in(runner, engine, period);
    if (rise <= 0) continue;
    const auto growth = find_growth(runner, engine, 4 * period);
    if (!growth || growth->order != 1) continue;
    codes.push_back(linear_growth_code(runner, engine, *growth->period));
    unexplained -= rise;
  }
  return unexplained == 0 ? codes : std::vector{linear_growth_code(runner, whole, period)};
}

}  // namespace gladder::life
