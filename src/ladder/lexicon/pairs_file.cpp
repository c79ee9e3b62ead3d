#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "gladder/ladder/solve.h"
#include "input_budget.h"
#include "lexicon/fields.h"
#include "lexicon/spelling.h"

namespace gladder::ladder {
namespace {

bool is_pairs_header(const std::vector<std::string_view>& fields) {
  // Each pair differs in length, is no pair of real words, or is far likelier to be a header.
  constexpr auto kHeaders = std::to_array<std::string_view>({"from to",
                                                             "start end",
                                                             "begin end",
                                                             "start goal",
                                                             "start target",
                                                             "start finish",
                                                             "start stop",
                                                             "source target",
                                                             "source destination",
                                                             "source dest",
                                                             "src dst",
                                                             "src dest",
                                                             "origin destination",
                                                             "first last",
                                                             "first second",
                                                             "word1 word2",
                                                             "word_1 word_2",
                                                             "beginword endword",
                                                             "begin_word end_word",
                                                             "start_word end_word",
                                                             "from_word to_word"});
  const std::string both = respell(fmt::format("{} {}", fields[0], fields[1]), {});
  return std::ranges::find(kHeaders, both) != kHeaders.end();
}

}  // namespace

std::vector<WordPair> read_pairs(const std::filesystem::path& path) {
  const std::string name = display_name(path);
  const InputBudget budget(name);
  const std::string text = decode_text(gunzip_if_needed(read_bytes(path), name), name);
  LineReader lines(text, name);
  std::vector<WordPair> pairs;
  std::vector<std::string_view> fields;
  for (bool first = true; const auto line = next_content(lines); first = false) {
    const std::size_t mark = line->find_first_of(";|,");
    split_fields(*line, mark != std::string_view::npos ? (*line)[mark] : ' ', fields);
    if (fields.size() != 2) {
      lines.fail(fmt::format("'{}' is not two words; write one pair a line, like 'cold warm'",
                             excerpt(*line)));
    }
    if (first && is_pairs_header(fields)) continue;
    for (const std::string_view field : fields) {
      if (is_too_long(field)) lines.refuse("a word has over 10,000 letters; remove it");
      if (is_word(field)) continue;
      lines.fail(fmt::format("'{}' is not a word; use only letters and digits", excerpt(field)));
    }
    claim_append(pairs);
    pairs.emplace_back(fields[0], fields[1]);
  }
  return pairs;
}

}  // namespace gladder::ladder
