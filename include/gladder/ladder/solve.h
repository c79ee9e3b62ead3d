#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gladder/context.h"
#include "gladder/ladder/ladder_set.h"
#include "gladder/ladder/word_graph.h"
#include "gladder/progress.h"

namespace gladder::ladder {

struct Constraints {
  /// Words that no ladder may use.
  std::vector<std::string> avoid = {};
  /// Words that a ladder must pass, in this order. Each leg is as short as it can be, so a word
  /// may come up in two of them.
  std::vector<std::string> via = {};
  bool allow_unlisted_goal = false;
};

/// Finds all shortest ladders. `from` need not be listed; every word after it must be.
/// Many threads may search one graph at once.
[[nodiscard]] LadderSet solve_within(const WordGraph& graph, std::string_view from,
                                     std::string_view to, const Constraints& constraints,
                                     const Context& context);
[[nodiscard]] LadderSet solve(const WordGraph& graph, std::string_view from, std::string_view to,
                              const Constraints& constraints = {});

/// Calls `visit`, until it returns false, with each ladder that repeats no word and has at most
/// `extra_steps` more steps than the shortest: by length, and then in code-point order.
///
/// Unlike the shortest, these can only be counted by listing them, and may be very many.
/// Throws LimitError if 10 seconds have neither found the next nor shown that there is none.
void for_each_ladder_within(const WordGraph& graph, std::string_view from, std::string_view to,
                            std::size_t extra_steps, const Constraints& constraints,
                            const std::function<bool(const Ladder&)>& visit,
                            const Context& context);
void for_each_ladder(const WordGraph& graph, std::string_view from, std::string_view to,
                     std::size_t extra_steps, const std::function<bool(const Ladder&)>& visit,
                     const Constraints& constraints = {}, const Progress& progress = {});

/// How many ladders `for_each_ladder` would visit, or nullopt if it would take listing more than
/// 10 million of them to tell.
[[nodiscard]] std::optional<BigInt> count_ladders(const WordGraph& graph, std::string_view from,
                                                  std::string_view to, std::size_t extra_steps,
                                                  const Constraints& constraints = {},
                                                  const Context& context = {});

/// `for_each_ladder_within` for the ladders of exactly `steps` steps.
void for_each_ladder_of_steps(const WordGraph& graph, std::string_view from, std::string_view to,
                              std::size_t steps, const Constraints& constraints,
                              const std::function<bool(const Ladder&)>& visit,
                              const Context& context = {});
/// `count_ladders` for them.
[[nodiscard]] std::optional<BigInt> count_ladders_of_steps(const WordGraph& graph,
                                                           std::string_view from,
                                                           std::string_view to, std::size_t steps,
                                                           const Constraints& constraints = {},
                                                           const Context& context = {});

using WordPair = std::pair<std::string, std::string>;

/// Reads two words a line from a file, or from stdin for "-".
/// Throws FileError, or InputError with the line.
[[nodiscard]] std::vector<WordPair> load_pairs_within(const std::filesystem::path& path,
                                                      const Context& context);
[[nodiscard]] std::vector<WordPair> load_pairs(const std::filesystem::path& path);

/// The same for a file that may be in another encoding.
struct PairsFile {
  std::vector<WordPair> pairs;
  std::vector<Note> notes;

  /// `encoding`, which may be empty, is used if the file is not Unicode.
  [[nodiscard]] static PairsFile load(const std::filesystem::path& path,
                                      const std::string& encoding, const Context& context = {});
};

struct BatchOptions {
  Constraints constraints = {};
  /// 0 means one for each core.
  int threads = 0;
};

/// Solves many pairs from one index. `describe` turns each answer into text, on any thread;
/// `deliver` receives the texts in the order of `pairs`, on the calling thread.
void solve_batch_within(const WordGraph& graph, std::span<const WordPair> pairs,
                        const Constraints& constraints,
                        const std::function<std::string(const LadderSet&)>& describe,
                        const std::function<void(const std::string&)>& deliver,
                        const Context& context);
void solve_batch(const WordGraph& graph, std::span<const WordPair> pairs,
                 const std::function<std::string(const LadderSet&)>& describe,
                 const std::function<void(const std::string&)>& deliver,
                 const BatchOptions& options = {}, const Progress& progress = {});
/// The same for a caller who keeps the answers themselves, in the order of `pairs`.
[[nodiscard]] std::vector<LadderSet> solve_all(const WordGraph& graph,
                                               std::span<const WordPair> pairs,
                                               const Constraints& constraints = {},
                                               const Context& context = {});

}  // namespace gladder::ladder
