#include "gladder/ladder/lexicon.h"

#include <fmt/format.h>

#include <cmath>

#include "gladder/error.h"
#include "gladder/ladder/problem.h"
#include "lexicon/english.h"
#include "lexicon/list_formats.h"
#include "lexicon/spelling.h"
#include "read_budget.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

WordTable table_of_file(std::string bytes, const Spelling& spelling, ReadBudget& budget) {
  EntryCollector entries(spelling, budget);
  {  // The text goes before sorting needs its memory.
    const std::string text = decode_text(gunzip_if_needed(std::move(bytes), budget), budget);
    read_list(text, budget.name(), entries);
  }
  return std::move(entries).finish();
}

}  // namespace

Lexicon::Lexicon(WordTable table) : table_(std::make_shared<const WordTable>(std::move(table))) {}

Lexicon Lexicon::english(const Spelling& spelling) {
  WordTable table = english_table();
  table.spelling = spelling;
  return Lexicon(std::move(table));
}

Lexicon Lexicon::load(const std::filesystem::path& path, const Spelling& spelling) {
  return load_within(path, spelling, {});
}

Lexicon Lexicon::parse(std::string bytes, std::string_view name, const Spelling& spelling) {
  return parse_within(std::move(bytes), name, spelling, {});
}

Lexicon Lexicon::load_within(const std::filesystem::path& path, const Spelling& spelling,
                             const Context& context) {
  ReadBudget budget(display_name(path), context);
  return Lexicon(table_of_file(read_bytes(path, budget), spelling, budget));
}

Lexicon Lexicon::parse_within(std::string bytes, std::string_view name, const Spelling& spelling,
                              const Context& context) {
  ReadBudget budget(name, context);
  return Lexicon(table_of_file(std::move(bytes), spelling, budget));
}

Lexicon Lexicon::from_words(const std::vector<std::string>& words, const Spelling& spelling,
                            const std::vector<double>& frequencies) {
  if (!frequencies.empty() && frequencies.size() != words.size()) {
    throw InputError(fmt::format("there are {} words but {} frequencies; give one for each",
                                 words.size(), frequencies.size()));
  }
  ReadBudget budget("words");
  EntryCollector entries(spelling, budget);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const double frequency = frequencies.empty() ? 0 : frequencies[i];
    if (!std::isfinite(frequency) || frequency < 0) {
      throw InputError(fmt::format("the frequency of '{}' is {}; give a number from 0 up",
                                   excerpt(words[i]), frequency));
    }
    if (entries.add_if_plain(words[i], frequency)) continue;
    // Skipping it as no word would leave the list empty, and every answer false.
    if (is_problem(words[i])) {
      throw InputError(fmt::format("'{}' is a whole problem, not a word; solve it as a problem",
                                   excerpt(words[i])));
    }
    entries.add(words[i], frequency);
  }
  return Lexicon(std::move(entries).finish());
}

Lexicon Lexicon::verbatim(const std::vector<std::string>& words) {
  ReadBudget budget("words");
  TableBuilder builder(budget);
  for (const std::string& word : words) builder.add(word);
  return Lexicon(std::move(builder).finish());
}

std::size_t Lexicon::size() const { return table_->size(); }

std::string Lexicon::word(std::size_t index) const {
  if (index >= size()) {
    throw InputError(fmt::format("there is no word {} in a list of {}", index, size()));
  }
  return table_->word(static_cast<WordId>(index));
}

bool Lexicon::contains(std::string_view word) const {
  return table_->find(normalise(word)) != kNoWord;
}

std::string Lexicon::normalise(std::string_view word) const {
  return table_->spelling ? respell(trim(word), *table_->spelling) : std::string(word);
}

bool Lexicon::has_frequencies() const {
  return size() > 0 && table_->groups.front().frequencies != nullptr;
}

double Lexicon::frequency(std::string_view word) const {
  const WordId id = table_->find(normalise(word));
  return id == kNoWord ? 0 : table_->frequency(id);
}

Lexicon Lexicon::of_length(std::size_t length) const {
  WordTable table = *table_;
  std::erase_if(table.groups, [&](const WordGroup& group) { return group.length != length; });
  for (WordGroup& group : table.groups) group.first = 0;
  return Lexicon(std::move(table));
}

std::span<const Skipped> Lexicon::skipped() const { return table_->skipped; }

}  // namespace gladder::ladder
