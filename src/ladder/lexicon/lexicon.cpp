#include "gladder/ladder/lexicon.h"

#include <fmt/format.h>

#include "gladder/error.h"
#include "lexicon/english.h"
#include "lexicon/list_file.h"
#include "lexicon/offensive_words.h"
#include "read_budget.h"

namespace gladder::ladder {
namespace {

/// Reads a list that goes with `table`.
WordTable read_beside(const WordTable& table, ListSource source, ListRole role,
                      const Context& context, std::optional<Counting> counting = {}) {
  Speller speller = table.speller.value_or(Speller{{.keep_case = true}});
  speller.spelling.drop_names = false;
  speller.as_listed = false;
  ReadBudget budget("words", context);
  EntryCollector entries(speller, budget, counting);
  read_source(std::move(source), {.encoding = table.encoding, .column = table.column}, role,
              entries);
  return std::move(entries).finish();
}

WordTable read_with_additions(ListSource source, const ListOptions& options,
                              const Context& context) {
  const Speller speller = Speller::of(options);
  if (std::holds_alternative<EnglishList>(source) && options.add.empty() && !options.graphemes &&
      !options.counting) {
    WordTable table = english_table();
    table.speller = speller;
    return table;
  }
  ReadBudget budget("words", context);
  EntryCollector entries(speller, budget, options.counting);
  read_source(std::move(source), options, ListRole::main, entries);
  for (const ListSource& more : options.add) read_source(more, options, ListRole::beside, entries);
  return std::move(entries).finish();
}

}  // namespace

Lexicon::Lexicon(WordTable table) : table_(std::make_shared<const WordTable>(std::move(table))) {}

Lexicon Lexicon::read(ListSource source, const ListOptions& options, const Context& context) {
  const bool is_file = std::holds_alternative<std::filesystem::path>(source) ||
                       std::holds_alternative<ListText>(source);
  if (!is_file && !options.affixes.empty()) {
    throw InputError(
        fmt::format("{}: affixes need their dictionary; give its .dic file as the list",
                    options.affixes.string()));
  }
  WordTable table = read_with_additions(std::move(source), options, context);
  table.encoding = options.encoding;
  table.column = options.column;
  std::vector<WordId> unwanted;
  for (const ListSource& less : options.exclude) {
    const WordTable excluded = read_beside(table, less, ListRole::excluded, context);
    table.notes.insert(table.notes.end(), excluded.notes.begin(), excluded.notes.end());
    for (WordId id = 0; id < excluded.size(); ++id) {
      if (const WordId own = table.find(excluded.key(id)); own != kNoWord) unwanted.push_back(own);
    }
  }
  if (!unwanted.empty()) table = without_words(std::move(table), unwanted, context.memory);
  return Lexicon(std::move(table));
}

Lexicon Lexicon::read_alike(ListSource source, const Context& context) const {
  return Lexicon(read_beside(*table_, std::move(source), ListRole::beside, context));
}

Lexicon Lexicon::count_alike(ListSource source, const Counting& counting,
                             const Context& context) const {
  return Lexicon(read_beside(*table_, std::move(source), ListRole::beside, context, counting));
}

Lexicon Lexicon::english(const Spelling& spelling) { return read(EnglishList(), {spelling}); }

Lexicon Lexicon::load(const std::filesystem::path& path, const Spelling& spelling) {
  return read(path, {spelling});
}

Lexicon Lexicon::parse(std::string bytes, std::string_view name, const Spelling& spelling) {
  return parse_within(std::move(bytes), name, spelling, {});
}

Lexicon Lexicon::load_within(const std::filesystem::path& path, const Spelling& spelling,
                             const Context& context) {
  return read(path, {spelling}, context);
}

Lexicon Lexicon::parse_within(std::string bytes, std::string_view name, const Spelling& spelling,
                              const Context& context) {
  return read(ListText{std::move(bytes), std::string(name)}, {spelling}, context);
}

Lexicon Lexicon::from_words(const std::vector<std::string>& words, const Spelling& spelling,
                            const std::vector<double>& frequencies) {
  ReadBudget budget("words");
  EntryCollector entries({spelling}, budget);
  read_entries(words, frequencies, entries);
  return Lexicon(std::move(entries).finish());
}

Lexicon Lexicon::verbatim(const std::vector<std::string>& words) {
  ReadBudget budget("words");
  TableBuilder builder(budget);
  for (const std::string& word : words) builder.add(word);
  return Lexicon(std::move(builder).finish());
}

Lexicon Lexicon::verbatim_counts(const ListEntries& entries, const Context& context) {
  const auto& [words, counts] = entries;
  require_one_for_each(words, counts);
  ReadBudget budget("words", context);
  TableBuilder builder(budget, /*graphemes=*/false, /*counts=*/true);
  for (std::size_t i = 0; i < words.size(); ++i) {
    budget.note_progress(words[i].size() + 1);
    builder.add(words[i], number_beside(words, counts, i));
  }
  return Lexicon(std::move(builder).finish());
}

std::size_t Lexicon::size() const { return table_->size(); }

std::string Lexicon::word(std::size_t index) const {
  return table_->shown(table_->checked_id(index));
}

std::uint64_t Lexicon::count(std::size_t index) const {
  return table_->count_of(table_->checked_id(index));
}

bool Lexicon::contains(std::string_view word) const {
  return table_->find(table_->key(word)) != kNoWord;
}

std::string Lexicon::normalise(std::string_view word) const {
  return table_->shown(table_->key(word));
}

bool Lexicon::has_frequencies() const {
  return size() > 0 && table_->groups.front().frequencies != nullptr;
}

double Lexicon::frequency(std::string_view word) const {
  const WordId id = table_->find(table_->key(word));
  return id == kNoWord ? 0 : table_->frequency(id);
}

Lexicon Lexicon::of_length(std::size_t length) const {
  WordTable table = *table_;
  std::erase_if(table.groups, [&](const WordGroup& group) { return group.length != length; });
  for (WordGroup& group : table.groups) group.first = 0;
  return Lexicon(std::move(table));
}

Lexicon Lexicon::family_safe(const Context& context) const {
  WordTable table = *table_;
  const std::vector<WordId> ids = offensive_words_in(table, context);
  for (const WordId id : ids) table.withheld.push_back(table.key(id));
  std::ranges::sort(table.withheld);
  if (table.is_foreign()) {
    table.notes.push_back({"only English slurs and obscenities are known; exclude others by name"});
  }
  return Lexicon(without_words(std::move(table), ids, context.memory));
}

std::span<const Skipped> Lexicon::skipped() const { return table_->skipped; }

std::span<const Note> Lexicon::notes() const { return table_->notes; }

}  // namespace gladder::ladder
