#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gladder/ladder/solve.h"
#include "language/letters.h"
#include "lexicon/fields.h"
#include "lexicon/list_file.h"
#include "read_budget.h"

namespace gladder::ladder {
namespace {

struct PairColumns {
  std::size_t from = 0;
  std::size_t to = 1;
  std::size_t width = 2;
};

std::optional<PairColumns> columns_in_header(const std::vector<std::string_view>& fields) {
  // None of these is likely to be meant as the two ends of a ladder.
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
  std::vector<std::string> titles;
  titles.reserve(fields.size());
  for (const std::string_view field : fields) titles.push_back(respell(field, {}));
  const auto column = [&](std::string_view title) -> std::size_t {
    return std::ranges::find(titles, title) - titles.begin();
  };
  for (const std::string_view header : kHeaders) {
    const std::size_t blank = header.find(' ');
    const PairColumns found{column(header.substr(0, blank)), column(header.substr(blank + 1)),
                            titles.size()};
    if (std::max(found.from, found.to) < titles.size()) return found;
  }
  return std::nullopt;
}

const std::vector<std::string_view>& split_pair_line(CsvRow& row, std::string_view line) {
  const std::size_t mark = line.find_first_of(";|,");
  return split_fields(row, line, mark != line.npos ? line[mark] : ' ');
}

/// Moves past a header and any titles above it. Without a header, nothing is taken for a title.
PairColumns take_pairs_header(LineReader& lines) {
  constexpr int kMostTitles = 8;
  CsvRow row;
  LineReader ahead = lines;
  for (int titles = 0; titles <= kMostTitles; ++titles) {
    const auto line = next_content(ahead);
    if (!line) break;
    const auto& fields = split_pair_line(row, *line);
    // "Ladders from cold to warm" is a sentence.
    const bool is_sentence = fields.size() > 2 && line->find_first_of(";|,\t") == line->npos;
    if (const auto columns = is_sentence ? std::nullopt : columns_in_header(fields)) {
      lines = ahead;
      return *columns;
    }
    if (fields.size() == 2 && std::ranges::all_of(fields, is_word)) break;
  }
  return {};
}

}  // namespace

std::vector<WordPair> load_pairs(const std::filesystem::path& path) {
  return load_pairs_within(path, {});
}

std::vector<WordPair> load_pairs_within(const std::filesystem::path& path, const Context& context) {
  return PairsFile::load(path, "", context).pairs;
}

PairsFile PairsFile::load(const std::filesystem::path& path, const std::string& encoding,
                          const Context& context) {
  ReadBudget budget(display_name(path), context);
  PairsFile file;
  const std::string text =
      decode_list(gunzip_if_needed(read_bytes(path, budget), budget), encoding, budget, file.notes);
  LineReader lines(without_fence(text), budget);
  const PairColumns columns = take_pairs_header(lines);
  CsvRow row;
  while (const auto line = next_content(lines)) {
    const auto& fields = split_pair_line(row, *line);
    // Splitting drops empty cells at both ends. So a row with fewer cells than the header is safe
    // to read only if the words are in the first two columns and the first is not empty.
    const bool lacks_only_extras = fields.size() >= 2 && std::max(columns.from, columns.to) == 1 &&
                                   fields.size() < columns.width && line->find_first_of(";|,") != 0;
    if (fields.size() != columns.width && !lacks_only_extras) {
      lines.fail(fmt::format("'{}' is not two words; write one pair a line, like 'cold warm'",
                             excerpt(*line)));
    }
    for (const std::string_view field : {fields[columns.from], fields[columns.to]}) {
      if (is_too_long(field)) lines.refuse("a word has over 10,000 letters; remove it");
      if (is_word(field)) continue;
      lines.fail(fmt::format("'{}' is not a word; use only letters and digits", excerpt(field)));
    }
    budget.claim_append(file.pairs);
    file.pairs.emplace_back(fields[columns.from], fields[columns.to]);
  }
  return file;
}

}  // namespace gladder::ladder
