// The public face of this folder.

#include "gladder/life/objects.h"

#include <algorithm>
#include <deque>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "gladder/error.h"
#include "gladder/life/render.h"
#include "objects/islands.h"
#include "objects/settling.h"
#include "objects/survey.h"
#include "pattern/boxes.h"

namespace gladder::life {
namespace {

/// Proving that a pattern has settled runs the whole of it, many times over.
constexpr std::int64_t kLargestProvedPopulation = 50'000;

void check_options(const ObjectOptions& options) {
  if (options.longest_period < 1 || options.longest_period > std::int64_t{1} << 40)
    throw InputError("the longest period must be from 1 to 2^40 generations");
}

class ObjectCollector {
 public:
  ObjectCollector(PatternRunner& runner, const ObjectOptions& options, BigInt generation)
      : runner_(runner),
        options_(options),
        cache_(runner, generation.bit(0)),
        generation_(std::move(generation)),
        memory_(runner.memory()) {}

  /// The objects of a part that recurs as a whole, however their pieces are spread.
  void add_recurring(const RecurringPart& part) {
    // Nothing can cross such a gap within a period.
    const std::int64_t period = part.recurrence.period;
    for_each_region(part.cells, (2 * period) + 2, [&](const Cells& cells, const Point& origin) {
      add_members(cache_.identify(cells, period), cells[0], origin);
    });
  }

  void add_surveyed(const Pattern& pattern) {
    bool is_cut_short = false;
    Reservation memory(runner_.memory());
    memory.resize(pattern.population().to_double() * kBytesToSurveyCell, kTask);
    const auto add_region = [&](const Cells& cells, const Point& origin) {
      const Survey survey = survey_of(runner_, cache_, cells, options_.longest_period);
      is_cut_short |= survey.is_cut_short;
      for (const auto& [piece, shape] : survey.recurring) add_members(*shape, piece[0], origin);
      for (const Cells& piece : survey.active) {
        const Point first{origin.x + piece[0].x, origin.y + piece[0].y};
        add({pattern_of(piece).shifted(origin.x, origin.y).with_generation(generation_)}, first);
      }
    };
    constexpr std::int64_t kWidestList = std::int64_t{1} << 60;
    const Box box = *pattern.bounds();
    if (std::max(box.width(), box.height()) <= kWidestList) {
      add_region(cells_of(pattern.shifted(-box.left, -box.top)), {box.left, box.top});
    } else {
      for_each_region(pattern, std::int64_t{1} << 16, add_region);
    }
    if (is_cut_short && options_.on_warning) {
      options_.on_warning(
          "so much is active that long periods and large groups were not all tried; let the "
          "pattern settle first, or take a part of it");
    }
  }

  /// With a board, only the objects that start on it are wanted, and the rest of its cells.
  std::vector<Object> in_reading_order(const std::optional<Box>& board = {}) && {
    // A survey finds them nearly in order, which a merge sort gains from.
    std::ranges::stable_sort(places_, [](const Place& a, const Place& b) {
      return std::tie(a.first.y, a.first.x) < std::tie(b.first.y, b.first.x);
    });
    std::vector<Object> sorted;
    sorted.reserve(objects_.size());
    for (const auto& [first, index] : places_) {
      Object& object = objects_[index];
      if (board && !object.recurrence) {
        object.cells = object.cells.cropped(*board);
        if (object.cells.empty()) continue;
      } else if (board && !board->contains({first.x, first.y, first.x, first.y})) {
        continue;
      }
      sorted.push_back(std::move(object));
    }
    return sorted;
  }

 private:
  static constexpr std::string_view kTask = "listing the pattern's objects";

  struct Place {
    Point first;
    std::size_t index;
  };

  /// Cuts a pattern into islands, as lists whose coordinates count from an origin of their own.
  template <class Visit>
  void for_each_region(const Pattern& pattern, std::int64_t gap, Visit visit) {
    for_each_island(runner_, pattern, gap, [&](std::span<const Cell> island) {
      const Point origin{island[0].x, island[0].y};
      visit(cells_of(Pattern::from_cells(island).shifted(-origin.x, -origin.y)), origin);
    });
  }

  void add_members(const Shape& shape, const LiveCell& first, const Point& origin) {
    const Point at{origin.x + first.x, origin.y + first.y};
    for (const Shape::Member& member : shape.members) {
      Pattern& cells = patterns_[&member];
      if (cells.empty()) cells = pattern_of(member.cells).with_generation(generation_);
      add({cells.shifted(at.x, at.y), member.recurrence, cache_.apgcode(member.object)},
          {at.x + member.cells[0].x, at.y + member.cells[0].y});
    }
  }

  void add(Object object, Point first) {
    // Both lists are held twice as they are sorted, and each pattern has a root of its own.
    constexpr std::size_t kBytesForObject = (2 * (sizeof(Object) + sizeof(Place))) + 128;
    constexpr std::size_t kBatch = 256;
    if (objects_.size() % kBatch == 0) {
      runner_.check_in();
      memory_.resize(static_cast<double>((objects_.size() + kBatch) * kBytesForObject), kTask);
    }
    places_.push_back({std::move(first), objects_.size()});
    objects_.push_back(std::move(object));
  }

  PatternRunner& runner_;
  const ObjectOptions& options_;
  ObjectCache cache_;
  BigInt generation_;
  Reservation memory_;
  /// So that equal objects share their cells.
  std::unordered_map<const Shape::Member*, Pattern> patterns_;
  std::deque<Object> objects_;
  std::vector<Place> places_;
};

/// Nullopt unless the pattern is proved to consist of them.
std::optional<std::vector<RecurringPart>> settled_parts(PatternRunner& runner,
                                                        const Pattern& pattern,
                                                        std::int64_t longest_period) {
  // A spaceship that has only just left the ash must be well clear of it for the proof.
  constexpr std::int64_t kTimeToLeave = 512;
  if (pattern.population() > kLargestProvedPopulation) return std::nullopt;
  auto settled = prove_settled(runner, runner.after(pattern, kTimeToLeave), longest_period);
  if (!settled || !has_settled(runner, pattern, *settled)) return std::nullopt;
  for (RecurringPart& part : settled->parts) {
    // The proof may overshoot its bound.
    if (part.recurrence.period > longest_period) return std::nullopt;
    part.cells = part_at(runner, part, pattern.generation());
  }
  return std::move(settled->parts);
}

std::vector<Object> objects_on_plane(PatternRunner& runner, const Pattern& pattern,
                                     const ObjectOptions& options) {
  ObjectCollector collector(runner, options, pattern.generation());
  if (const auto parts = settled_parts(runner, pattern, options.longest_period)) {
    for (const RecurringPart& part : *parts) collector.add_recurring(part);
  } else if (!pattern.empty()) {
    collector.add_surveyed(pattern);
  }
  return std::move(collector).in_reading_order();
}

/// The board is given a rim of the cells from across its edges, so that what lies on one is whole.
std::vector<Object> objects_on_torus(PatternRunner& runner, const Pattern& pattern,
                                     const Topology& torus, const ObjectOptions& options) {
  constexpr std::int64_t kRim = 64;
  const Box board = *board_of(torus);
  const Box with_rim = widened(board, kRim);
  Pattern all = pattern;
  for (int i = 0; i < 9; ++i) {
    const Pattern copy = pattern.shifted((i % 3 - 1) * torus.width(), (i / 3 - 1) * torus.height());
    all = all | copy.cropped(with_rim);
  }
  ObjectCollector collector(runner, options, pattern.generation());
  if (!all.empty()) collector.add_surveyed(all);
  return std::move(collector).in_reading_order(board);
}

}  // namespace

std::optional<Recurrence> find_recurrence(const Pattern& pattern, const Automaton& automaton,
                                          const ObjectOptions& options, const Context& context) {
  check_options(options);
  PatternRunner runner(automaton, context);
  // The search may overshoot its bound.
  const auto found = find_recurrence(runner, pattern, options.longest_period);
  return found && found->period <= options.longest_period ? found : std::nullopt;
}

std::vector<Object> find_objects(const Pattern& pattern, const Automaton& automaton,
                                 const ObjectOptions& options, const Context& context) {
  check_options(options);
  const Topology& grid = automaton.topology();
  require_countable_objects(automaton, "a list of objects");
  PatternRunner runner(Automaton(automaton.rule()), context);
  const bool is_plain_torus = grid.edges() == Edges::torus && grid.width() > 0 &&
                              grid.height() > 0 && grid.shift_x() == 0 && grid.shift_y() == 0;
  return is_plain_torus ? objects_on_torus(runner, pattern, grid, options)
                        : objects_on_plane(runner, pattern, options);
}

}  // namespace gladder::life
