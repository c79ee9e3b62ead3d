#include "lexicon/headings.h"

#include <algorithm>

#include "language/letters.h"

namespace gladder::ladder {
namespace {

bool names_counts(std::string_view title) {
  return is_one_of(title, {"count", "counts", "n", "occurrences"});
}

}  // namespace

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, respell(text, {})) != choices.end();
}

bool names_words(std::string_view title) {
  return is_one_of(title, {"word", "words", "term", "token", "lemma", "form", "sequence", "seq",
                           "barcode", "kmer", "wort", "mot", "palabra"});
}

bool names_frequencies(std::string_view title) {
  const std::string name = respell(title, {.fold_accents = true});
  return name.starts_with("freq") || names_counts(name);
}

std::optional<std::size_t> column_of_counts(const std::vector<std::string>& header) {
  std::optional<std::size_t> likely;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::string name = respell(header[column], {});
    if (names_counts(name) || name == "reads") return column;
    const auto has = [&](std::string_view part) { return name.find(part) != name.npos; };
    if (!likely && (has("count") || has("reads")) && !has("%") && !has("country")) likely = column;
  }
  return likely;
}

bool names_ids(std::string_view title) {
  const std::string name = respell(title, {});
  return is_one_of(name, {"id", "index"}) || name.ends_with("_id") || name.ends_with(" id") ||
         name.starts_with("unnamed: ");  // What pandas calls an index that it has read back.
}

bool names_tags(std::string_view title) {
  return is_one_of(title, {"tag", "tags", "umi", "umis", "barcodes", "sequences"});
}

bool names_remarks(std::string_view title) {
  return is_one_of(
      title,
      {"rank",   "reads",   "score",      "weight",      "length",      "name",         "sample",
       "label",  "pos",     "type",       "class",       "category",    "level",        "language",
       "source", "meaning", "definition", "description", "translation", "gloss",        "example",
       "clue",   "hint",    "note",       "notes",       "comment",     "pronunciation"});
}

bool is_known_heading(std::string_view cell) {
  return names_words(cell) || names_frequencies(cell) || names_ids(cell) || names_tags(cell) ||
         names_remarks(cell);
}

bool looks_like_heading(std::string_view cell) {
  return is_known_heading(cell) || cell.find_first_of(" _") != std::string_view::npos;
}

bool names_a_language(std::string_view title) {
  return is_one_of(title, {"english", "french", "german", "greek", "italian", "polish",
                           "portuguese", "russian", "spanish", "turkish"});
}

bool is_part_of_speech(std::string_view cell) {
  if (cell.ends_with('.')) cell.remove_suffix(1);
  return is_one_of(
      cell, {"n",     "v",       "noun", "verb",        "adj",  "adjective",   "adv", "adverb",
             "pron",  "pronoun", "prep", "preposition", "conj", "conjunction", "det", "interj",
             "propn", "adp",     "aux",  "nn",          "nns",  "vb",          "jj",  "rb"});
}

}  // namespace gladder::ladder
