// Times one job once, for rows.py. It prints the seconds, and then a line for each answer.
// Lists have one lower-case word a line; pairs have two.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>
#include <random>
#include <set>

#include "gladder/classic.h"
#include "gladder/ladder/solve.h"
#include "gladder/ladder/statistics.h"
#include "textbook.h"

namespace gladder::bench {
namespace {

template <class Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<std::string> words_in(const std::string& path) {
  std::ifstream file(path);
  return {std::istream_iterator<std::string>(file), {}};
}

std::string alphabet_of(const std::vector<std::string>& words) {
  std::set<char> letters;
  for (const std::string& word : words) letters.insert(word.begin(), word.end());
  return {letters.begin(), letters.end()};
}

/// `list_ladders(from, to, visit)` must show every ladder to `visit`. Prints the time for one pair.
template <class ListLadders>
void time_pairs(const std::string& path, ListLadders list_ladders) {
  const std::vector<ladder::WordPair> pairs = ladder::load_pairs(path);
  const double seconds = seconds_for([&] {
    for (const auto& [from, to] : pairs) list_ladders(from, to, [](const ladder::Ladder&) {});
  });
  std::cout << seconds / static_cast<double>(pairs.size()) << '\n';
  // The answers come from a second, untimed run: steps, count, and a sum over all their letters.
  for (const auto& [from, to] : pairs) {
    std::size_t steps = 0;
    std::size_t count = 0;
    std::size_t digest = 0;
    list_ladders(from, to, [&](const ladder::Ladder& ladder) {
      steps = ladder.size() - 1;
      ++count;
      for (std::size_t step = 0; step <= steps; ++step) {
        for (const char letter : ladder[step]) digest += step * letter;
      }
    });
    std::cout << fmt::format("{} {} {}\n", steps, count, digest);
  }
}

void time_queries(const std::string& job, const std::string& list, const std::string& pairs) {
  if (job == "solve") {
    const ladder::WordGraph graph(ladder::Lexicon::load(list));
    graph.prepare();
    return time_pairs(pairs, [&](const auto& from, const auto& to, auto visit) {
      for (const ladder::Ladder& ladder : ladder::solve(graph, from, to)) visit(ladder);
    });
  }
  const std::vector<std::string> words = words_in(list);
  const std::string alphabet = alphabet_of(words);
  const TextbookLadders textbook(words, alphabet);
  time_pairs(pairs, [&](const auto& from, const auto& to, auto visit) {
    std::ranges::for_each(job == "textbook"       ? textbook.find(from, to)
                          : job == "find-ladders" ? find_ladders(from, to, words)
                                                  : TextbookLadders(words, alphabet).find(from, to),
                          visit);
  });
}

void time_index(const std::string& list) {
  std::optional<ladder::WordGraph> graph;
  std::cout << seconds_for([&] { graph.emplace(ladder::Lexicon::load(list)).prepare(); }) << '\n';
  const ladder::Statistics totals = ladder::statistics(*graph);
  std::cout << fmt::format("{} {}\n", totals.words, totals.edges);
}

void time_diameter(const std::string& list) {
  const ladder::WordGraph graph(ladder::Lexicon::load(list));
  graph.prepare();
  std::size_t steps = 0;
  std::cout << seconds_for([&] { steps = ladder::diameter(graph, 1).steps; }) << '\n';
  std::cout << steps << '\n';
}

/// Prints `count` different random DNA words, in random order.
void print_dna(std::size_t length, std::size_t count) {
  std::mt19937_64 random(length);
  std::vector<bool> drawn(std::size_t{1} << 2 * length);
  std::string line(length + 1, '\n');
  while (count > 0) {
    const std::uint64_t key = random() % drawn.size();
    if (drawn[key]) continue;
    drawn[key] = true;
    --count;
    for (std::size_t at = 0; at < length; ++at) line[at] = "acgt"[key >> 2 * at & 3];
    std::cout << line;
  }
}

void run_job(const std::vector<std::string>& words) {
  const std::string& job = words.at(0);
  if (job == "dna") return print_dna(std::stoul(words.at(1)), std::stoul(words.at(2)));
  if (job == "index") return time_index(words.at(1));
  if (job == "diameter") return time_diameter(words.at(1));
  time_queries(job, words.at(1), words.at(2));
}

}  // namespace
}  // namespace gladder::bench

int main(int argc, char** argv) {
  try {
    std::ios::sync_with_stdio(false);
    gladder::bench::run_job({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what()
              << "\nusage: ladder_bench dna LENGTH COUNT | index LIST | diameter LIST\n"
              << "  | {solve,textbook,find-ladders,textbook-with-set} LIST PAIRS\n";
    return 2;
  }
}
