// Most objects are one cluster of cells, and the cache knows most clusters. The others, such as a
// pulsar or a queen bee between its blocks, show as clusters that do not recur alone. Those are
// tried together across ever wider gaps: first by themselves, and then with what stands near them.

#include "objects/survey.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "objects/clusters.h"
#include "pattern/place_table.h"

namespace gladder::life {
namespace {

constexpr std::int64_t kNarrowestGap = 4;
constexpr std::int64_t kWidestGap = 16;
constexpr std::int64_t kShortPeriod = 64;

/// Looks for periods up to some length. Failing is slow, and in a soup that is still young nearly
/// every search fails, so it gives up after many failures.
class Searcher {
 public:
  Searcher(PatternRunner& runner, ObjectCache& cache, std::int64_t longest_period)
      : runner_(runner), cache_(cache), longest_period_(longest_period) {}

  /// Null if the cells are not found to recur.
  const Shape* recurring_shape(const Cells& cells) {
    const std::int64_t short_period = std::min(longest_period_, kShortPeriod);
    const Shape& shape = cache_.identify(cells, short_period);
    if (shape.recurs_within(short_period)) return &shape;
    const auto [known, is_new] = has_long_period_.try_emplace(&shape);
    if (is_new) {
      known->second = longest_period_ > kShortPeriod && !flies_apart(cells) &&
                      cache_.identify(cells, longest_period_).recurs_within(longest_period_);
      cells_in_failures_ += known->second ? 0 : cells.size() + kOverheadInCells;
    }
    return known->second ? &shape : nullptr;
  }

  /// The most cells that are worth trying as a group.
  [[nodiscard]] std::size_t largest_group() const {
    if (!has_given_up()) return kLargestGroup;
    return longest_period_ <= kShortPeriod ? kLargestGroupInCrowd : 0;
  }
  [[nodiscard]] bool has_given_up() const { return cells_in_failures_ > kMostCellsInFailures; }

 private:
  static constexpr std::size_t kLargestGroup = 20'000;
  static constexpr std::size_t kLargestGroupInCrowd = 100;
  static constexpr std::size_t kMostCellsInFailures = 1'000'000;
  static constexpr std::size_t kOverheadInCells = 50;

  /// Something that sends out a spaceship would be run for the whole of the longest period.
  bool flies_apart(const Cells& cells) {
    constexpr std::int64_t kTime = 512;
    const auto side = [](const Pattern& pattern) {
      const Box box = pattern.bounds().value_or(Box{});
      return std::max(box.width(), box.height());
    };
    const Pattern now = cache_.pattern(cells);
    return side(runner_.after(now, kTime)) > (side(now) * 2) + (64 * runner_.reach());
  }

  PatternRunner& runner_;
  ObjectCache& cache_;
  std::int64_t longest_period_;
  /// For each shape that has no short one.
  std::unordered_map<const Shape*, bool> has_long_period_;
  std::size_t cells_in_failures_ = 0;
};

/// Makes one piece of the group if it recurs, and leaves those that it was made of empty.
bool join_if_recurring(Searcher& searcher, Survey& survey, const Survey::Group& group) {
  std::size_t size = 0;
  for (const std::size_t i : group.active) size += survey.active[i].size();
  for (const std::size_t i : group.bystanders) size += survey.recurring[i].cells.size();
  if (size > searcher.largest_group()) return false;
  Cells cells = survey.cells_in(group);
  const Shape* const shape = searcher.recurring_shape(cells);
  if (shape == nullptr) return false;
  for (const std::size_t i : group.active) survey.active[i] = Cells();
  for (const std::size_t i : group.bystanders) survey.recurring[i].cells = Cells();
  survey.recurring.push_back({std::move(cells), shape});
  return true;
}

/// A queen bee needs its blocks, a Schick engine its escorts, and a Cordership both kinds.
void join_group(Searcher& searcher, Survey& survey, const Survey::Group& group) {
  Survey::Group with_still{group.active, {}};
  Survey::Group with_ships = with_still;
  Survey::Group with_all = with_still;
  if (join_if_recurring(searcher, survey, with_all)) return;
  for (const std::size_t i : group.bystanders) {
    const auto& [cells, shape] = survey.recurring[i];
    if (cells.empty()) continue;
    (shape->cycle->motion.moves() ? with_ships : with_still).bystanders.push_back(i);
    with_all.bystanders.push_back(i);
  }
  for (const Survey::Group* const some : {&with_still, &with_ships}) {
    if (!some->bystanders.empty() && some->bystanders != with_all.bystanders &&
        join_if_recurring(searcher, survey, *some)) {
      return;
    }
  }
  if (!with_all.bystanders.empty()) join_if_recurring(searcher, survey, with_all);
}

void drop_joined(Survey& survey) {
  std::erase(survey.active, Cells());
  std::erase_if(survey.recurring, [](const Survey::Piece& piece) { return piece.cells.empty(); });
}

void join_groups(PatternRunner& runner, Searcher& searcher, Survey& survey) {
  for (std::int64_t gap = kNarrowestGap; gap <= kWidestGap && searcher.largest_group() > 0;
       gap *= 2) {
    for (const Survey::Group& group : survey.groups(runner, gap)) {
      runner.check_in();
      join_group(searcher, survey, group);
    }
    drop_joined(survey);
  }
}

}  // namespace

// The plane is cut into squares. Pieces are near if their squares touch.
std::vector<Survey::Group> Survey::groups(PatternRunner& runner, std::int64_t gap) const {
  if (active.empty()) return {};
  const int level = std::bit_width(static_cast<std::uint64_t>(gap * runner.reach()) - 1);
  const auto for_each_square = [&](const Cells& cells, auto visit) {
    std::optional<Position> last;
    for (const LiveCell& cell : cells) {
      const Position square{cell.x >> level, cell.y >> level};
      if (std::exchange(last, square) != square) visit(square);
    }
  };
  // A square holds 0, or kRim if it touches an active piece's, or kOwned plus the index of one in
  // it.
  constexpr std::uint32_t kRim = 1;
  constexpr std::uint32_t kOwned = 2;
  PlaceTable squares;
  const auto around = [&](Position square, int i) -> std::uint32_t& {
    return squares[{square.x + (i % 3) - 1, square.y + (i / 3) - 1}];
  };

  DisjointSets sets(active.size());
  for (std::uint32_t i = 0; i < active.size(); ++i) {
    if (i % 64 == 0) runner.check_in();
    for_each_square(active[i], [&](Position square) {
      if (squares[square] == kOwned + i) return;
      for (int k = 0; k < 9; ++k) {
        std::uint32_t& near = around(square, k);
        if (near >= kOwned) sets.join(i, near - kOwned);
        near = std::max(near, kRim);
      }
      squares[square] = kOwned + i;
    });
  }
  const std::vector<std::size_t> labels = std::move(sets).labels();
  std::vector<Group> groups(std::ranges::max(labels) + 1);
  for (std::size_t i = 0; i < active.size(); ++i) groups[labels[i]].active.push_back(i);
  for (std::size_t i = 0; i < recurring.size(); ++i) {
    if (i % 1024 == 0) runner.check_in();
    for_each_square(recurring[i].cells, [&](Position square) {
      if (squares.find(square) == 0) return;
      for (int k = 0; k < 9; ++k) {
        const std::uint32_t near = around(square, k);
        if (near < kOwned) continue;
        std::vector<std::size_t>& bystanders = groups[labels[near - kOwned]].bystanders;
        if (bystanders.empty() || bystanders.back() != i) bystanders.push_back(i);
      }
    });
  }
  return groups;
}

Cells Survey::cells_in(const Group& group) const {
  Cells cells;
  for (const std::size_t i : group.active) std::ranges::copy(active[i], std::back_inserter(cells));
  for (const std::size_t i : group.bystanders)
    std::ranges::copy(recurring[i].cells, std::back_inserter(cells));
  sort_in_reading_order(cells);
  return cells;
}

Survey survey_of(PatternRunner& runner, ObjectCache& cache, const Cells& cells,
                 std::int64_t longest_period) {
  Searcher searcher(runner, cache, std::min(longest_period, kShortPeriod));
  Survey survey;
  std::size_t count = 0;
  for (Cells& cluster : clusters_of(runner, cells)) {
    if (count++ % 64 == 0) runner.check_in();
    if (const Shape* const shape = searcher.recurring_shape(cluster)) {
      survey.recurring.push_back({std::move(cluster), shape});
    } else {
      survey.active.push_back(std::move(cluster));
    }
  }
  join_groups(runner, searcher, survey);
  survey.is_cut_short = searcher.has_given_up();
  // Long searches are kept for what is left, most of which is by now in whole groups.
  if (longest_period > kShortPeriod && !survey.is_cut_short) {
    Searcher patient(runner, cache, longest_period);
    join_groups(runner, patient, survey);
    for (std::size_t i = 0; i < survey.active.size(); ++i)
      join_if_recurring(patient, survey, {{i}, {}});
    drop_joined(survey);
    survey.is_cut_short = patient.has_given_up();
  }

  const Survey left_over{{}, std::exchange(survey.active, {})};
  for (const Survey::Group& group : left_over.groups(runner, kNarrowestGap))
    survey.active.push_back(left_over.cells_in(group));
  return survey;
}

}  // namespace gladder::life
