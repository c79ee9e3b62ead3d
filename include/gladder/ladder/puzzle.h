#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/context.h"
#include "gladder/ladder/ladder_set.h"
#include "gladder/ladder/solve.h"
#include "gladder/ladder/word_graph.h"
#include "gladder/progress.h"

namespace gladder::ladder {

struct PuzzleOptions {
  /// The number of letters in the first word.
  std::size_t length = 4;
  /// The number of steps in a shortest ladder.
  std::size_t par = 5;
  /// Whether the whole list must allow only one shortest ladder.
  bool unique = false;
  /// Whether rare words may be needed.
  bool rare_words = false;
  std::uint64_t seed = 0;
};

/// What makes a puzzle hard.
struct Difficulty {
  static constexpr std::size_t kMostRoutes = 1000;
  static constexpr std::size_t kLeastMedium = 9;
  static constexpr std::size_t kLeastHard = 13;

  /// The par, plus 2 for each detour, 2 for a single route or 1 for two or three, and 1 for each
  /// rare word.
  std::size_t points = 0;
  /// The steps that bring the word no nearer to the goal: the par less the letters that differ.
  std::size_t detours = 0;
  /// The ladders of common words that make par, counted up to `kMostRoutes`.
  std::size_t routes = 0;
  /// On the route that has fewest, the words between the ends that are outside the commonest tenth.
  std::size_t rare_words = 0;

  /// "easy", "medium" or "hard".
  [[nodiscard]] std::string_view level() const;
};

struct Puzzle {
  /// A shortest ladder of common words, none of them a slur or an obscenity. Its ends are the task.
  Ladder solution;
  /// How many shortest ladders the whole list has between them.
  BigInt count;
  std::uint64_t seed = 0;
  /// Only in a series.
  std::optional<Difficulty> difficulty = {};
  /// Only in a series that has dates.
  std::string date = {};

  /// All but the solution.
  [[nodiscard]] Record fields() const;
};

/// Returns nullopt only if no puzzle fits. The same list and options give the same one on every
/// machine. Throws LimitError if 10 seconds have neither found one nor shown that there is none.
[[nodiscard]] std::optional<Puzzle> set_puzzle(const WordGraph& graph, const PuzzleOptions& options,
                                               const Context& context = {});
/// The solution of `set_puzzle`'s puzzle.
[[nodiscard]] std::optional<Ladder> make_puzzle(const WordGraph& graph,
                                                const PuzzleOptions& options,
                                                const Progress& progress = {});

/// The whole numbers from `least` to `most`.
struct Range {
  std::size_t least = 0;
  std::size_t most = SIZE_MAX;

  /// Reads "5" or "4..6". Throws InputError.
  [[nodiscard]] static Range parse(std::string_view text);
  /// Also reads "easy", "medium" and "hard", as points of `Difficulty`.
  [[nodiscard]] static Range parse_difficulty(std::string_view text);
};

struct SeriesOptions {
  std::size_t number = 1;
  /// The letters in each first word. By default those of the goal, or else 4.
  std::optional<std::size_t> length = {};
  /// Each puzzle's is drawn evenly from those that its word allows.
  Range par = {5, 5};
  /// In points of `Difficulty`.
  Range difficulty = {};
  /// A listed word that ends every puzzle. It need not be common.
  std::string goal = {};
  /// The words that a solution may use. By default they are chosen as for a single puzzle.
  std::optional<Lexicon> common = {};
  bool unique = false;
  bool rare_words = false;
  std::uint64_t seed = 0;
  /// A date such as "2025-03-14" gives the puzzles that day and those after it.
  std::string first_date = {};
};

struct Series {
  /// As many as were asked for, or none.
  std::vector<Puzzle> puzzles;
  /// If there are none: how many the list has.
  std::size_t available = 0;
  std::vector<Note> notes;
};

/// Sets puzzles of which no two have the same ends, either way round. Par is the shortest ladder in
/// the whole list, and is also made by one of common words without slurs, obscenities or
/// abbreviations. A longer series starts with the shorter one.
/// Throws LimitError if 10 seconds have neither found enough nor shown that there are too few.
[[nodiscard]] Series set_series(const WordGraph& graph, const SeriesOptions& options,
                                const Context& context = {});

/// The seed of the puzzle for a date such as "2025-03-14". Throws InputError for anything else.
[[nodiscard]] std::uint64_t seed_for_date(std::string_view date);

/// The judgement on someone's ladder.
struct Verdict {
  /// The first wrong step, from 1 (0 for a lone, unlisted word), or nullopt if the ladder is valid.
  std::optional<std::size_t> wrong_step;
  /// What is wrong with that step.
  std::string problem;
  /// The steps in a shortest ladder between the same ends, if there is one.
  std::optional<std::size_t> par;
  /// Whether the ladder is valid, and no other is shorter.
  bool is_shortest = false;
  /// How many ladders make par.
  BigInt count = 0;
  /// Its words between the ends that the common list lacks, if there is one.
  std::vector<std::string> uncommon = {};

  [[nodiscard]] Record fields() const;
};

/// Accepts any ladder of listed words, shortest or not. The first word need not be listed.
/// Throws InputError if `ladder` is empty.
[[nodiscard]] Verdict check_within(const WordGraph& graph, const Ladder& ladder,
                                   const Context& context);
[[nodiscard]] Verdict check(const WordGraph& graph, const Ladder& ladder);
/// The same, also naming the words that are accepted but not `common`.
[[nodiscard]] Verdict check_with(const WordGraph& graph, const Lexicon& common,
                                 const Ladder& ladder, const Context& context = {});

/// The shortest ladders that have no slur or obscenity between their ends.
/// Their `hint()` is fit to show to a player.
[[nodiscard]] LadderSet solve_politely_within(const WordGraph& graph, std::string_view from,
                                              std::string_view to, const Context& context);
[[nodiscard]] LadderSet solve_politely(const WordGraph& graph, std::string_view from,
                                       std::string_view to);

/// The same under constraints. A word to pass through is taken as it is, like the ends.
[[nodiscard]] LadderSet solve_politely_under(const WordGraph& graph, std::string_view from,
                                             std::string_view to, Constraints constraints,
                                             const Context& context = {});

}  // namespace gladder::ladder
