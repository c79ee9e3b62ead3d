#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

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

struct Puzzle {
  /// A shortest ladder of common words, none of them a slur or an obscenity. Its ends are the task.
  Ladder solution;
  /// How many shortest ladders the whole list has between them.
  BigInt count;
  std::uint64_t seed = 0;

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

  [[nodiscard]] Record fields() const;
};

/// Accepts any ladder of listed words, shortest or not. The first word need not be listed.
/// Throws InputError if `ladder` is empty.
[[nodiscard]] Verdict check_within(const WordGraph& graph, const Ladder& ladder,
                                   const Context& context);
[[nodiscard]] Verdict check(const WordGraph& graph, const Ladder& ladder);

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
