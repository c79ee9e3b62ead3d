// Word lists in every layout and language, affix files, posed problems, and files of pairs.

#include <array>

#include "gladder/ladder/cluster.h"
#include "gladder/ladder/problem.h"
#include "gladder/ladder/statistics.h"
#include "harness.h"
#include "targets.h"

namespace gladder::fuzz {
namespace {

/// The index and the search for one word's neighbours share no logic.
void require_same_edges(const ladder::Lexicon& lexicon, const ladder::Moves& moves) {
  const ladder::WordGraph graph(lexicon, moves);
  std::size_t ends = 0;
  for (std::size_t i = 0; i < lexicon.size(); ++i) ends += graph.neighbours(lexicon.word(i)).size();
  require(ends == 2 * ladder::statistics(graph).edges, "the index has each word's neighbours");
}

/// A file is read as a stream, and a text as a whole. Components need no counts.
void require_same_clusters(std::string_view input, const ladder::ListOptions& options) {
  const auto read = [&](const ladder::ListSource& source) {
    return unless_refused(
        [&] { return ladder::Lexicon::read(source, options, {.memory = 50 << 20}); });
  };
  const auto streamed = read(MemoryFile(input).path());
  const auto held = read(ladder::ListText{std::string(input), "x"});
  if (!streamed) return;
  const auto clusters =
      unless_refused([&] { return cluster(*streamed, {1, ladder::ClusterMethod::components}); });
  if (!clusters) return;
  require(!held || held->size() == streamed->size(), "a stream has the same words");
  require(clusters->clusters == statistics(ladder::WordGraph(*streamed)).components,
          "clusters are the graph's components");
  require(correct(*streamed, *streamed).exact == clusters->reads, "a list has all its own words");
}

}  // namespace

void fuzz_words(std::string_view input) {
  if (const auto pairs =
          unless_refused([&] { return ladder::load_pairs(MemoryFile(input).path()); })) {
    std::string text = "from to\n";
    for (const auto& [from, to] : *pairs) text.append(from).append(" ").append(to).append("\n");
    require(ladder::load_pairs(MemoryFile(text).path()) == *pairs, "the pairs come back");
  }

  std::ignore = ladder::is_problem(input);
  if (const auto posed =
          unless_refused([&] { return ladder::Problem::parse(std::string(input), "x"); })) {
    std::ignore = unless_refused(
        [&] { return solve(ladder::WordGraph(posed->lexicon), posed->from, posed->to); });
  }

  const std::size_t choice = std::hash<std::string_view>()(input);
  constexpr std::array kLanguages = {"", "", "", "", "", "", "tr", "el", "he", "fr", "vi"};
  const ladder::ListOptions options{
      .spelling = {.keep_case = choice % 4 == 0, .fold_accents = choice % 3 == 0},
      .language = kLanguages[choice % kLanguages.size()],
      .graphemes = choice % 13 < 2,
      .as_listed = choice % 17 < 3};
  ladder::ListOptions counting = options;
  counting.counting = choice % 23 < 5 ? ladder::Counting{2, 5} : ladder::Counting();
  require_same_clusters(input, counting);
  const auto lexicon = unless_refused([&] {
    // A form feed parts an affix file from its dictionary.
    const std::size_t end_of_affixes = input.find('\f');
    const MemoryFile affixes(input.substr(0, end_of_affixes));
    ladder::ListOptions reading = options;
    reading.column = choice % 19 == 0 ? "2" : choice % 19 == 1 ? "word" : "";
    if (end_of_affixes != input.npos) reading.affixes = affixes.path();
    const std::string text(input.substr(end_of_affixes + 1));
    return ladder::Lexicon::read(ladder::ListText{text, choice % 7 == 0 ? "x.dic" : "x"}, reading,
                                 {.memory = 50 << 20});
  });
  if (!lexicon) return;
  std::vector<std::string> words;
  for (std::size_t i = 0; i < lexicon->size(); ++i) {
    const std::string& word = words.emplace_back(lexicon->word(i));
    require(lexicon->normalise(word) == word, "a listed word is in its normal form");
    require(lexicon->contains(word), "a listed word is found");
    require(lexicon->frequency(word) >= 0, "a frequency is a number from 0 up");
  }
  require(ladder::Lexicon::read(ladder::ListEntries{words}, options).size() == words.size(),
          "words are distinct");
  const bool resizes = choice % 5 == 0;
  if (words.size() < 60) require_same_edges(*lexicon, {.insert = resizes, .remove = resizes});
}

}  // namespace gladder::fuzz
