// `find` and `replace`: the forms that a pattern can take, and a search for each.

#include <fmt/format.h>

#include <unordered_set>

#include "gladder/error.h"
#include "gladder/life/objects.h"
#include "gladder/life/occurrences.h"
#include "gladder/life/simulation.h"
#include "occurrences/stamping.h"

namespace gladder::life {
namespace {

constexpr int kWidestMargin = 1000;

/// One phase and orientation of what is sought, with what would replace it.
struct Form {
  Pattern shape;
  Pattern replacement;
  Pattern places = {};
};

/// For one of `count` equal parts of a job, which cannot tell how far it has come itself.
Context context_for_part(const Context& job, std::size_t part, std::size_t count) {
  Context context = job;
  context.progress = [&job, done = static_cast<double>(part) / static_cast<double>(count)](double) {
    return job.keep_going(done);
  };
  return context;
}

/// From 0 to 7, the first being the pattern as it is.
Pattern in_orientation(const Pattern& pattern, int orientation) {
  return (orientation < 4 ? pattern : pattern.flipped_left_right()).rotated(orientation % 4);
}

std::int64_t period_of(const Pattern& sought, const Rule& rule, const Context& context) {
  const ObjectOptions options;
  if (const auto recurrence = find_recurrence(sought, Automaton(rule), options, context))
    return recurrence->period;
  throw InputError(
      fmt::format("what is sought does not recur within {} generations of {}, so it has no other "
                  "phases; look for it in the phase given",
                  options.longest_period, rule.name()));
}

Pattern next_phase(const Pattern& pattern, const Rule& rule, const Context& context) {
  Simulation simulation(Automaton(rule), pattern, context);
  simulation.advance(1);
  return simulation.pattern();
}

/// Those that differ, in the order in which they are preferred.
std::vector<Form> forms_of(Pattern sought, Pattern replacement, const Rule& rule,
                           const FindOptions& options, const Context& context) {
  const std::int64_t phases = options.any_phase ? period_of(sought, rule, context) : 1;
  // Some rules tell odd generations from even ones, so the two keep time together.
  replacement = replacement.with_generation(sought.generation());
  std::vector<Form> forms;
  std::unordered_set<Pattern> known;
  for (std::int64_t phase = 0; phase < phases; ++phase) {
    if (phase > 0) {
      sought = next_phase(sought, rule, context);
      replacement = next_phase(replacement, rule, context);
    }
    for (int orientation = 0; orientation < (options.any_orientation ? 8 : 1); ++orientation) {
      if (!context.keep_going(0)) throw Interrupted();
      const Pattern turned = in_orientation(sought, orientation);
      const Box box = turned.bounds().value();
      const Pattern shape = turned.shifted(-box.left, -box.top).with_generation(phase);
      if (!known.insert(shape).second) continue;
      forms.push_back(
          {shape, in_orientation(replacement, orientation).shifted(-box.left, -box.top)});
    }
  }
  return forms;
}

/// The dead cells of `shape` that are at most `margin` from a live one.
Pattern margin_around(const Pattern& shape, int margin, const Context& context) {
  const std::vector<State> line(2 * margin + 1, 1);
  const Pattern row = Pattern::from_window(line, line.size()).shifted(-margin, 0);
  const Pattern wider = drawn_at({}, row, shape, context);
  return erased_at(drawn_at({}, row.transposed(), wider, context), row.cropped({0, 0, 0, 0}), shape,
                   context);
}

/// The forms that occur. The search is the first of `stages` equal shares of the job.
std::vector<Form> forms_found(const Pattern& pattern, const Pattern& sought,
                              const Pattern& replacement, const Rule& rule,
                              const FindOptions& options, const Context& job, std::size_t stages) {
  if (sought.empty()) throw InputError("what is sought has no live cell; give it at least one");
  if (options.margin < 0 || options.margin > kWidestMargin) {
    throw InputError(fmt::format("a margin is from 0 to 1,000 cells, not {}", options.margin));
  }
  std::vector<Form> forms =
      forms_of(sought, replacement, rule, options, context_for_part(job, 0, 1));
  for (std::size_t i = 0; i < forms.size(); ++i) {
    const Context context = context_for_part(job, i, stages * forms.size());
    Form& form = forms[i];
    form.places = places_with(pattern, form.shape, context);
    if (options.margin == 0 || form.places.empty()) continue;
    form.places = places_clear_of(pattern, margin_around(form.shape, options.margin, context),
                                  form.places, context);
  }
  std::erase_if(forms, [](const Form& form) { return form.places.empty(); });
  return forms;
}

}  // namespace

std::vector<Occurrences> find(const Pattern& pattern, const Pattern& sought, const Rule& rule,
                              const FindOptions& options, const Context& context) {
  std::vector<Occurrences> found;
  for (const Form& form : forms_found(pattern, sought, {}, rule, options, context, 1))
    found.push_back({form.shape, form.places});
  return found;
}

Pattern replace(const Pattern& pattern, const Pattern& sought, const Pattern& replacement,
                const Rule& rule, const FindOptions& options, const Context& context) {
  if (replacement.highest_state() >= rule.states()) {
    throw InputError(
        fmt::format("the replacement has a cell in state {}, but the states of {} end at {}",
                    replacement.highest_state(), rule.name(), rule.states() - 1));
  }
  constexpr std::size_t kStages = 3;  // Finding, erasing and drawing.
  const std::vector<Form> forms =
      forms_found(pattern, sought, replacement, rule, options, context, kStages);
  std::size_t part = forms.size();
  const auto next_part = [&] { return context_for_part(context, part++, kStages * forms.size()); };
  Pattern result = pattern;
  for (const Form& form : forms) result = erased_at(result, form.shape, form.places, next_part());
  for (const Form& form : forms) {
    if (!form.replacement.empty())
      result = drawn_at(result, form.replacement, form.places, next_part());
  }
  return result;
}

}  // namespace gladder::life
