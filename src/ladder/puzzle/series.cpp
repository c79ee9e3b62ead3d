// A series takes the first words in a seeded order and draws one puzzle from each, and then goes
// round again. So it needs few searches, no first word comes back before all have had a turn, and a
// longer series only goes on where a shorter one stops.
//
// Within a tier, no list of the pairs so far is needed to keep them from repeating. A seeded coin
// gives each pair to one of its two words, and a puzzle that has been drawn is taken from that
// word's stock.

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <numeric>

#include "gladder/error.h"
#include "lexicon/english.h"
#include "lexicon/offensive_words.h"
#include "puzzle/dates.h"
#include "puzzle/puzzle_search.h"
#include "puzzle/setting.h"
#include "random.h"
#include "search/explanation.h"
#include "stopwatch.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

constexpr std::string_view kSeriesSubject = "the search for puzzles";
constexpr std::size_t kUsualLength = 4;

/// Without a language to go by: whether one of the list and the built-in one has half of the other.
/// In French "est" is no abbreviation, and neither is "acct" in DNA.
bool is_english_list(const WordTable& table, std::size_t length) {
  if (table.speller && table.speller->language) return !table.is_foreign();
  const WordTable english = english_table();
  const WordGroup* const known = english.group_with_length(length);
  if (known == nullptr) return false;
  std::size_t shared = 0;
  for (WordId id = known->first; id < known->end(); ++id) {
    shared += table.find(english.key(id)) != kNoWord ? 1 : 0;
  }
  return 2 * shared >= std::min(known->count, table.group_with_length(length)->count);
}

/// The puzzles of one anchor that have not been drawn: their other ends, by par.
struct Stock {
  Vertex anchor;
  std::vector<std::vector<Vertex>> ends;
};

struct Draw {
  Vertex anchor;
  Vertex end;

  auto operator<=>(const Draw&) const = default;
};

/// The puzzles that words of some least frequency add.
struct Tier {
  PuzzleSearch search;
  std::vector<Draw> draws = {};
};

class SeriesSetter {
 public:
  SeriesSetter(const WordGraph& graph, const SeriesOptions& options, const WordGroup& group,
               const Context& context)
      : graph_(graph),
        index_(index_of(graph)),
        options_(options),
        group_(group),
        part_(*index_.part_for(group.length)),
        context_(context),
        most_steps_(std::min<std::size_t>(options.par.most, part_.size())),
        is_english_(is_english_list(index_.table, group.length)),
        memory_(context.memory) {
    if (!options.goal.empty()) goal_ = part_.find(index_.table.key(options.goal));
    std::ignore = part_.adjacency(context);
  }

  /// Sets the puzzles of `series`, or else says how many there are. Each of `thresholds` lets in
  /// rarer words, once the puzzles of the one before have run out.
  void set(const std::vector<float>& thresholds, Series& series) {
    if (!options_.goal.empty() && !goal_) return;  // No move leads to its length.
    const Report report = [this] { report_progress(); };
    std::deque<Tier> tiers;
    for (const float least_frequency : thresholds) {
      if (found_ >= options_.number) break;
      if (!tiers.empty()) remember(tiers.back().draws);
      hold(PuzzleSearch::kBytesForEachWord * part_.size());
      tiers.push_back({PuzzleSearch(index_, part_, standings(least_frequency),
                                    goal_ ? kBackward : kForward, report)});
      draw_tier(tiers.back(), least_frequency == thresholds.back());
    }
    if (found_ < options_.number) {
      series.available = found_;
      return;
    }
    has_found_enough_ = true;
    hold(static_cast<double>(options_.number * sizeof(Puzzle)));
    series.puzzles.reserve(options_.number);
    for (Tier& tier : tiers) add_puzzles(tier, series.puzzles);
  }

  /// Those words of the common list that are listed but cannot be used, or are not even listed.
  void note_unused_common_words(std::vector<Note>& notes) const {
    const WordTable& common = table_of(*options_.common);
    const WordGroup* const group = common.group_with_length(group_.length);
    if (group == nullptr) {
      return notes.push_back({fmt::format("no common word has {} letters", group_.length)});
    }
    std::vector<WordId> unlisted;
    std::vector<WordId> abbreviations;
    for (WordId id = group->first; id < group->end(); ++id) {
      const std::string key = index_.table.key(common.key(id));
      if (is_offensive_in(index_.table, key)) continue;
      if (is_abbreviation(key)) {
        abbreviations.push_back(id);
      } else if (index_.table.find(key) == kNoWord) {
        unlisted.push_back(id);
      }
    }
    const auto note = [&](const std::vector<WordId>& ids, std::string_view reason) {
      if (ids.empty()) return;
      notes.push_back(
          {fmt::format("left out {} of the common words of {} letters, such as '{}', {}",
                       ids.size(), group_.length, excerpt(common.shown(ids[0])), reason)});
    };
    note(unlisted, "which the list lacks; add them to it if puzzles may use them");
    note(abbreviations, "as abbreviations");
  }

 private:
  [[nodiscard]] std::vector<Standing> standings(float least_frequency) const {
    const WordTable& table = index_.table;
    const WordTable* const common = options_.common ? &table_of(*options_.common) : nullptr;
    // A common list with frequencies says which words are rare, if the whole list does not.
    const bool ranks_by_common = common != nullptr && group_.frequencies == nullptr;
    const WordGroup* const ranked =
        ranks_by_common ? common->group_with_length(group_.length) : &group_;
    const double share = ranks_by_common ? 0.1 * group_.count / (ranked ? ranked->count : 1) : 0.1;
    const float familiar = ranked != nullptr ? frequency_of_top(*ranked, std::min(share, 1.0)) : 0;

    std::vector<Standing> standings(part_.size(), Standing::barred);
    for (Vertex vertex = 0; vertex < part_.size(); ++vertex) {
      if (vertex % (1 << 14) == 0) report_progress();
      float frequency = table.frequency(part_.first() + vertex);
      if (frequency < least_frequency) continue;
      const std::string key = part_.key(vertex);
      if (common != nullptr) {
        const WordId id = common->find(common->key(key));
        if (id == kNoWord) continue;
        if (ranks_by_common) frequency = common->frequency(id);
      }
      if (is_offensive_in(table, key) || is_abbreviation(key)) continue;
      standings[vertex] = frequency < familiar ? Standing::rare : Standing::familiar;
    }
    if (goal_) standings[*goal_] = Standing::familiar;
    return standings;
  }

  [[nodiscard]] bool is_abbreviation(std::string_view key) const {
    return is_english_ && std::ranges::binary_search(english_abbreviations(), respell(key, {}));
  }

  [[nodiscard]] bool has_first_length(Vertex vertex) const {
    return part_.first() + vertex - group_.first < group_.count;
  }

  void draw_tier(Tier& tier, bool is_last) {
    const std::size_t before = found_;
    Random random(options_.seed);
    std::vector<Stock> stocks =
        first_round(tier.search, options_.number - before, random, tier.draws);
    if (is_last && found_ < options_.number) return;
    const std::size_t wanted = std::min(found_, options_.number) - before;
    hold(static_cast<double>(wanted * (2 * sizeof(Draw) + sizeof(std::size_t))));
    tier.draws.reserve(wanted);
    while (tier.draws.size() < wanted) {
      report_progress();
      std::erase_if(stocks, [](const Stock& stock) { return stock.ends.empty(); });
      for (auto stock = stocks.begin(); stock != stocks.end() && tier.draws.size() < wanted;) {
        tier.draws.push_back(draw_from(*stock++, random));
      }
    }
  }

  void remember(const std::vector<Draw>& draws) {
    earlier_.insert(earlier_.end(), draws.begin(), draws.end());
    std::ranges::sort(earlier_);
  }

  /// Draws a puzzle from each anchor until there are `wanted`, and returns what is left.
  std::vector<Stock> first_round(PuzzleSearch& search, std::size_t wanted, Random& random,
                                 std::vector<Draw>& draws) {
    std::vector<Vertex> anchors(group_.count);
    std::iota(anchors.begin(), anchors.end(), group_.first - part_.first());
    std::erase_if(anchors, [&](Vertex vertex) { return search.is_barred(vertex); });
    if (goal_) anchors = {*goal_};

    std::vector<Stock> stocks;
    const auto all = static_cast<double>(anchors.size());
    for (; !anchors.empty() && draws.size() < wanted; anchors.pop_back()) {
      done_ = 1 - static_cast<double>(anchors.size()) / all;
      report_progress();
      std::swap(anchors.back(), anchors[random.index_below(anchors.size())]);
      Stock stock = stock_of(anchors.back(), search);
      if (stock.ends.empty()) continue;
      draws.push_back(draw_from(stock, random));
      stocks.push_back(std::move(stock));
    }
    return stocks;
  }

  Stock stock_of(Vertex anchor, PuzzleSearch& search) {
    std::vector<Vertex> ends;
    for (const Vertex end : search.reach(anchor, most_steps_)) {
      if (search.par(end) >= options_.par.least && belongs_to(anchor, end) &&
          !std::ranges::binary_search(earlier_, Draw{anchor, end}))
        ends.push_back(end);
    }
    search.keep_unbeaten(ends, options_.unique);
    const Range& wanted = options_.difficulty;
    if (wanted.least > 0 || wanted.most < SIZE_MAX) {
      search.trace(ends);
      std::erase_if(ends, [&](Vertex end) {
        const std::size_t points = search.difficulty(end).points;
        return points < wanted.least || points > wanted.most;
      });
    }
    found_ += ends.size();
    constexpr double kBytesOfAStock = 200;
    hold(kBytesOfAStock + static_cast<double>(2 * ends.size() * sizeof(Vertex)));

    Stock stock{anchor, {}};
    for (auto first = ends.begin(); first != ends.end();) {
      const auto last = std::partition_point(
          first, ends.end(), [&](Vertex end) { return search.par(end) == search.par(*first); });
      // The order of a search may change with the index, and a seed's series must not.
      std::ranges::sort(stock.ends.emplace_back(first, last));
      first = last;
    }
    return stock;
  }

  [[nodiscard]] bool belongs_to(Vertex anchor, Vertex end) const {
    if (goal_) return has_first_length(end);
    if (!has_first_length(end)) return true;  // It is no anchor, so the pair turns up only here.
    const std::uint64_t pair = std::uint64_t{std::min(anchor, end)} << 32 | std::max(anchor, end);
    return (scramble(scramble(options_.seed) ^ pair) % 2 == 0) == (anchor < end);
  }

  static Draw draw_from(Stock& stock, Random& random) {
    const auto par =
        stock.ends.begin() + static_cast<std::ptrdiff_t>(random.index_below(stock.ends.size()));
    std::swap(par->back(), (*par)[random.index_below(par->size())]);
    const Draw draw{stock.anchor, par->back()};
    par->pop_back();
    if (par->empty()) stock.ends.erase(par);
    return draw;
  }

  /// Searches again from each anchor, which is cheaper than to have kept all its routes.
  void add_puzzles(Tier& tier, std::vector<Puzzle>& puzzles) {
    PuzzleSearch& search = tier.search;
    const std::vector<Draw>& draws = tier.draws;
    std::vector<std::size_t> order(draws.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t at) { return draws[at].anchor; });
    const std::size_t first = puzzles.size();
    puzzles.resize(first + draws.size());
    Vertex searched = kNoWord;
    for (const std::size_t at : order) {
      report_progress();
      const auto [anchor, end] = draws[at];
      if (std::exchange(searched, anchor) != anchor) search.reach(anchor, most_steps_);
      search.trace({&end, 1});
      Ladder solution = search.solution(end);
      hold(static_cast<double>(solution.capacity() * (sizeof(std::string) + solution[0].size())));
      BigInt count = solve_within(graph_, solution.front(), solution.back(), {}, context_).count();
      puzzles[first + at] = {
          std::move(solution), std::move(count), options_.seed, search.difficulty(end),
          options_.first_date.empty() ? "" : date_after(options_.first_date, first + at)};
    }
  }

  void hold(double bytes) {
    memory_.resize(static_cast<double>(memory_.size()) + bytes, kSeriesSubject);
  }

  void report_progress() const {
    report_to(context_, done_);
    if (has_found_enough_ || stopwatch_.seconds() < kMostPuzzleSeconds) return;
    throw LimitError(fmt::format(
        "the search for puzzles stopped at the limit of {} seconds, with {} found; ask for fewer, "
        "a lower par or another length, or give a list of common words",
        kMostPuzzleSeconds, found_));
  }

  const Stopwatch stopwatch_;
  const WordGraph& graph_;
  const GraphIndex& index_;
  const SeriesOptions& options_;
  const WordGroup& group_;  // Of the first words.
  const GraphPart& part_;
  const Context& context_;
  std::uint32_t most_steps_;
  bool is_english_;
  std::optional<Vertex> goal_;
  Reservation memory_;
  std::vector<Draw> earlier_;  // Of the tiers before this one, sorted.
  std::size_t found_ = 0;
  double done_ = 0;
  bool has_found_enough_ = false;
};

}  // namespace

Series set_series(const WordGraph& graph, const SeriesOptions& options, const Context& context) {
  if (options.par.least == 0) throw InputError("a puzzle needs a par of 1 or more");
  if (!options.first_date.empty()) std::ignore = seed_for_date(options.first_date);
  const WordTable& table = index_of(graph).table;
  const std::string goal = table.key(options.goal);
  if (!options.goal.empty() && table.find(goal) == kNoWord) {
    throw InputError("the goal " + explain_unlisted(graph.lexicon(), goal));
  }
  const std::size_t length =
      options.length.value_or(goal.empty() ? kUsualLength : table.alphabet.length_of(goal));

  Series series;
  const WordGroup* const group = table.group_with_length(length);
  if (group == nullptr || options.number == 0) return series;
  SeriesSetter setter(graph, options, *group, context);
  if (options.common) setter.note_unused_common_words(series.notes);
  setter.set(thresholds_of_common(*group, options.rare_words || options.common), series);
  return series;
}

}  // namespace gladder::ladder
