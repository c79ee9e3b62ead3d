// Which sites of a growing pattern make the growth, and with what periods.
//
// The period of a site is that of a window which travels with it. To learn what the site does, its
// cells are cut out through empty space and run alone for that period. If they come back with more
// beside them, they are a mechanism, and the extra cells are its output. If they come back alone,
// they are just ash or spaceships. If they do not come back, they live on what another sends them.
//
// A site may hold several mechanisms, and oscillators that have no part in any. So it is first
// divided into the parts that never touch.

#include "analysis/mechanism.h"

#include <algorithm>
#include <climits>
#include <iterator>
#include <numeric>
#include <tuple>

#include "gladder/error.h"
#include "objects/islands.h"
#include "objects/recurrence.h"
#include "pattern/boxes.h"

namespace gladder::life {
namespace {

constexpr std::int64_t kLongestMechanismPeriod = 1 << 20;

/// The cells as one who travels at `velocity` sees them after `time`.
Pattern in_moving_frame(const Pattern& cells, Recurrence velocity, std::int64_t time) {
  return cells.shifted(-(time * velocity.dx / velocity.period),
                       -(time * velocity.dy / velocity.period));
}

/// The least recurrence, within about `most` generations, of a window that travels with the site.
std::optional<Recurrence> find_window_period(PatternRunner& runner, const Pattern& cells,
                                             const Site& site, std::int64_t most) {
  // The window can be the same only when it has moved by whole tiles and whole turns of the rule.
  Recurrence step = site.velocity;
  const Automaton& automaton = runner.automaton();
  if (step.period % automaton.period_in_time() != 0 ||
      std::gcd(step.dx, step.dy) % automaton.period_in_space() != 0) {
    const std::int64_t factor = std::lcm(automaton.period_in_time(), automaton.period_in_space());
    step = {step.period * factor, step.dx * factor, step.dy * factor};
  }
  if (most < 4 * step.period) return std::nullopt;

  // The search takes under twice `most`, in which the window and the cut close at twice the reach.
  Simulation simulation = runner.start(cells.cropped(widened(site.box, 4 * most * runner.reach())));
  std::int64_t time = 0;
  const auto steps = find_period(most / step.period, [&](std::int64_t count) {
    time += count * step.period;
    const Pattern now = runner.run(simulation, count * step.period);
    return in_moving_frame(now, step, time).cropped(site.box).hash();
  });
  if (!steps) return std::nullopt;
  return Recurrence{*steps * step.period, *steps * step.dx, *steps * step.dy};
}

/// A site that others feed may have been the same twice by chance.
bool keeps_recurring(PatternRunner& runner, const Pattern& cells, const Box& box,
                     Recurrence motion) {
  constexpr std::int64_t kPeriods = 16;
  const Pattern first = cells.cropped(box);
  Simulation simulation =
      runner.start(cells.cropped(widened(box, 2 * kPeriods * motion.period * runner.reach())));
  for (std::int64_t lap = 1; lap <= kPeriods; ++lap) {
    const Pattern now = runner.run(simulation, motion.period);
    if (in_moving_frame(now, motion, lap * motion.period).cropped(box) != first) return false;
  }
  return true;
}

/// Every cell within `distance` of a live one.
Pattern surroundings_of(Pattern cells, int distance) {
  for (int done = 0; done < distance;) {
    const int step = std::min(done + 1, distance - done);
    cells = cells | cells.shifted(step, 0) | cells.shifted(-step, 0);
    cells = cells | cells.shifted(0, step) | cells.shifted(0, -step);
    done += step;
  }
  return cells;
}

/// The cells in `box`, and all that are joined to them by steps of at most `gap`. Nullopt if those
/// go on and on, as a wick does.
std::optional<Pattern> cut_out(PatternRunner& runner, const Pattern& cells, const Box& box,
                               int gap) {
  constexpr int kMostSteps = 32;
  Pattern inside = cells.cropped(box);
  Pattern outside = cells.cropped(widened(box, kMostSteps * gap)) - inside;
  Pattern edge = inside - inside.cropped(widened(box, -gap));
  for (int step = 0; step < kMostSteps; ++step) {
    runner.check_in();
    edge = outside & surroundings_of(edge, gap);
    if (edge.empty()) return inside;
    inside = inside | edge;
    outside = outside - edge;
  }
  return std::nullopt;
}

/// Divides the cells into parts that run for `span` generations as they would on their own.
std::vector<Pattern> independent_parts(PatternRunner& runner, const Pattern& cells,
                                       Recurrence velocity, std::int64_t span) {
  constexpr std::int64_t kLooks = 128;
  constexpr std::int64_t kLargestEnvelope = 300'000;
  constexpr int kGap = 3;
  Pattern seen = cells;
  Pattern later = cells;
  Simulation simulation = runner.start(cells);
  for (std::int64_t time = 0; time < span;) {
    const std::int64_t step = std::min((span + kLooks - 1) / kLooks, span - time);
    time += step;
    later = runner.run(simulation, step);
    seen = seen | in_moving_frame(later, velocity, time);
    if (seen.population() > kLargestEnvelope) return {cells};
  }

  std::vector<Pattern> parts;
  for_each_island(runner, seen, kGap, [&](std::span<const Cell> island) {
    if (Pattern part = cells & Pattern::from_cells(island); !part.empty())
      parts.push_back(std::move(part));
  });
  if (parts.size() == 1) return parts;
  // The looks may have missed a meeting.
  Pattern apart;
  for (const Pattern& part : parts) apart = runner.after(part, span) | apart;
  return apart == later ? parts : std::vector{cells};
}

/// What the cells add to themselves in a period; nullopt if they do not all come back.
std::optional<Pattern> output_of(PatternRunner& runner, const Pattern& cells, Recurrence motion) {
  const Pattern later = runner.after(cells, motion.period);
  const Pattern again = cells.shifted(motion.dx, motion.dy);
  if ((later & again) != again) return std::nullopt;
  return later - again;
}

/// Empty unless all the cells are objects with apgcodes.
std::map<std::string, std::int64_t> count_by_apgcode(PatternRunner& runner, const Pattern& cells) {
  const Context context{.memory = runner.memory(), .threads = 1, .progress = [&](double) {
                          runner.check_in();
                          return true;
                        }};
  std::map<std::string, std::int64_t> counts;
  try {
    for (const Object& object : find_objects(cells, runner.automaton(), {}, context)) {
      if (!object.apgcode) return {};
      ++counts[*object.apgcode];
    }
  } catch (const InputError&) {
    return {};  // Objects have no names under this rule.
  }
  return counts;
}

/// The mechanisms among cells that were cut out of a site; nullopt if some cells do not recur.
/// `joint` is how they all recur together, if that is known.
std::optional<std::vector<Mechanism>> mechanisms_in(PatternRunner& runner, const Pattern& cells,
                                                    const Site& site,
                                                    std::optional<Recurrence> joint,
                                                    std::int64_t most) {
  const auto joint_output = joint ? output_of(runner, cells, *joint) : std::nullopt;
  if (joint) {
    if (!joint_output) return std::nullopt;
    if (joint_output->empty()) return std::vector<Mechanism>();
    most = joint->period;
  }
  const std::vector<Pattern> parts = independent_parts(runner, cells, site.velocity, most);
  if (parts.size() == 1 && !joint) return std::nullopt;
  std::vector<Mechanism> mechanisms;
  for (const Pattern& part : parts) {
    const auto motion =
        parts.size() == 1
            ? joint
            : find_window_period(runner, part, site, std::max(most, 8 * site.velocity.period));
    const auto output = motion ? output_of(runner, part, *motion) : std::nullopt;
    if (!output && joint) {
      // A spaceship on its way from one part to the edge was taken for a part.
      return {{{joint->period, joint->dx, joint->dy, count_by_apgcode(runner, *joint_output)}}};
    }
    if (!output) return std::nullopt;
    if (output->empty()) continue;
    mechanisms.push_back(
        {motion->period, motion->dx, motion->dy, count_by_apgcode(runner, *output)});
  }
  return mechanisms;
}

/// What is known about one site.
struct Finding {
  enum class Role { self_contained, attached, dependent };

  Role role;
  /// If the site is self-contained, its mechanisms. Otherwise the site's own motion.
  std::vector<Mechanism> mechanisms;
  /// Those that were cut out, if it is self-contained.
  Pattern cells = {};
};

/// Whether the cells on the two sides of a cut run for a period as they would together. If not, the
/// cut has gone through an object, and what comes out on its edge is wreckage.
bool is_clean_cut(PatternRunner& runner, const Pattern& cells, const Pattern& cut,
                  std::int64_t period) {
  const Box reached = widened(*cut.bounds(), period * runner.reach());
  const Pattern all = cells.cropped(widened(reached, period * runner.reach()));
  const Pattern apart = runner.after(cut, period) | runner.after(all - cut, period);
  return apart.cropped(reached) == runner.after(all, period).cropped(reached);
}

/// Tries several cuts, since one may pass through an object whose pieces lie apart.
std::optional<Finding> examine_cuts(PatternRunner& runner, const FarFuture& future,
                                    const Site& site, std::optional<Recurrence> joint,
                                    std::int64_t most) {
  Finding::Role role = Finding::Role::attached;
  std::optional<Finding> without_output;
  int too_wide = INT_MAX;
  for (const int gap : {8, 4, 16, 2, 12, 24, 1}) {
    for (const int further : {0, 37}) {
      if (gap >= too_wide) break;
      const Site wider{site.velocity, widened(site.box, further * runner.reach())};
      const auto cut = cut_out(runner, future.cells, wider.box, gap * runner.reach());
      if (!cut) {
        too_wide = gap;
        continue;
      }
      // Cells with one between them still act on each other.
      if (gap > 1) role = Finding::Role::dependent;
      auto found = mechanisms_in(runner, *cut, wider, joint, most);
      if (!found && !joint) return without_output;
      if (!found) continue;

      Finding finding{Finding::Role::self_contained, std::move(*found), *cut};
      std::int64_t period = 0;
      for (const Mechanism& own : finding.mechanisms) period = std::max(period, own.period);
      if (period == 0 || (future.order == 1 && is_clean_cut(runner, future.cells, *cut, period)))
        return finding;
      for (Mechanism& own : finding.mechanisms) own.output.clear();
      if (future.order == 2) return finding;
      if (!without_output) without_output = std::move(finding);
    }
  }
  if (without_output) return without_output;
  if (!joint || !keeps_recurring(runner, future.cells, site.box, *joint)) return std::nullopt;
  return Finding{role, {{joint->period, joint->dx, joint->dy}}};
}

bool moves(const Mechanism& mechanism) { return mechanism.dx != 0 || mechanism.dy != 0; }

/// The faster comes first, then the one of longer period, and then a fixed order of directions.
bool comes_before(const Mechanism& a, const Mechanism& b) {
  const auto rank = [](const Mechanism& own, const Mechanism& other) {
    return std::tuple(std::max(std::abs(own.dx), std::abs(own.dy)) * other.period, own.period,
                      own.dx, own.dy);
  };
  return rank(a, b) > rank(b, a);
}

std::optional<Finding> examine_site(PatternRunner& runner, const FarFuture& future, Site site) {
  // The margin holds what the mechanism has just made, and any of it that looks like that.
  const BigInt margin = (64 * runner.reach()) + (std::min(site.box.width(), site.box.height()) / 4);
  site.box = widened(site.box, margin);
  // Mechanisms of unrelated periods can take far longer to recur together than each does alone.
  constexpr std::int64_t kLongJointPeriod = 1 << 12;
  for (std::int64_t most = 64; most <= kLongestMechanismPeriod; most *= 4) {
    const auto joint = find_window_period(runner, future.cells, site, most);
    if (!joint && most != kLongJointPeriod) continue;
    if (auto finding = examine_cuts(runner, future, site, joint, most)) {
      std::ranges::stable_sort(finding->mechanisms, comes_before);
      return finding;
    }
  }
  return std::nullopt;
}

/// Whether these cells, on their own, grow much faster than in proportion to time.
bool breeds(PatternRunner& runner, const Pattern& cells, std::int64_t period) {
  // Long enough for what they build to outweigh them.
  const BigInt time = BigInt::power_of_two(BigInt(period).bit_width() + 12);
  Simulation simulation = runner.start(cells);
  simulation.set_engine(Engine::hash);
  const BigInt earlier = runner.run(simulation, time).population();
  return runner.run(simulation, 16 * time).population() > 64 * earlier;
}

/// Whether `part` is the first of a series: after `period`, the next is where it was.
bool is_followed(PatternRunner& runner, const Pattern& cells, const Pattern& part,
                 std::int64_t period) {
  const Box reach = widened(*part.bounds(), period * runner.reach());
  return (runner.after(cells.cropped(reach), period) & part) == part;
}

/// The front of a breeder is the site that breeds on its own. If it takes several, it is the
/// fastest that no gun has fired.
std::vector<Mechanism> find_front(PatternRunner& runner, const FarFuture& future) {
  std::vector<Site> sites = future.sites;
  std::ranges::stable_sort(sites, comes_before, [](const Site& site) {
    return Mechanism{site.velocity.period, site.velocity.dx, site.velocity.dy};
  });
  std::vector<Finding> findings;
  for (const Site& site : sites) {
    auto finding = examine_site(runner, future, site);
    if (!finding) return {};
    if (finding->mechanisms.empty()) continue;
    if (sites.size() == 1 || (!finding->cells.empty() &&
                              breeds(runner, finding->cells, finding->mechanisms.front().period))) {
      return finding->mechanisms;
    }
    findings.push_back(std::move(*finding));
  }
  std::ranges::stable_sort(findings, comes_before,
                           [](const Finding& finding) { return finding.mechanisms.front(); });
  for (const auto& [role, mechanisms, cells] : findings) {
    const Mechanism& slowest = findings.back().mechanisms.front();
    const bool is_fired = moves(mechanisms.front()) && !moves(slowest) && !cells.empty() &&
                          is_followed(runner, future.cells, cells, slowest.period);
    if (!is_fired) return mechanisms;
  }
  return {};
}

/// The mechanisms of a pattern that grows in proportion to time.
std::vector<Mechanism> find_sources(PatternRunner& runner, const FarFuture& future) {
  std::vector<Mechanism> sources;
  std::vector<Mechanism> anchors;
  for (const Site& site : future.sites) {
    const auto finding = examine_site(runner, future, site);
    if (!finding) return {};
    if (finding->role == Finding::Role::dependent) continue;
    // Of the two ends of a wick, the one that moves is taken to make it.
    const bool is_anchor = finding->role == Finding::Role::attached && !site.velocity.moves();
    std::ranges::copy(finding->mechanisms, std::back_inserter(is_anchor ? anchors : sources));
  }
  std::ranges::stable_sort(sources, comes_before);
  return sources.empty() && future.sites.size() == 1 ? anchors : sources;
}

}  // namespace

std::vector<Mechanism> find_mechanisms(PatternRunner& runner, const FarFuture& future) {
  return future.order == 2 ? find_front(runner, future) : find_sources(runner, future);
}

}  // namespace gladder::life
