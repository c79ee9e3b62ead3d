#include "lexicon/list_file.h"

#include <fmt/format.h>

#include <cmath>

#include "gladder/ladder/problem.h"
#include "hunspell/dictionary.h"
#include "lexicon/english.h"
#include "lexicon/list_formats.h"

namespace gladder::ladder {
namespace {

bool has_several_lists(const ListOptions& options) {
  return options.has_other_lists || !options.add.empty() || !options.exclude.empty();
}

void read_english(EntryCollector& entries) {
  const WordTable english = english_table();
  for (WordId id = 0; id < english.size(); ++id)
    entries.add(english.key(id), entries.counts() ? 1 : english.frequency(id));
  std::ignore = entries.take_tally();
}

/// The `.aff` that belongs to a `.dic`, or an empty path.
std::filesystem::path affixes_beside(std::filesystem::path path) {
  if (path.extension() == ".gz") path.replace_extension();
  if (path.extension() != ".dic" && path.extension() != ".DIC") return {};
  path.replace_extension(path.extension() == ".dic" ? ".aff" : ".AFF");
  std::error_code ignored;
  return is_regular_file(path, ignored) ? path : std::filesystem::path();
}

ColumnChoice column_choice(const ListOptions& options, bool is_main) {
  using enum ColumnChoice::Use;
  ColumnChoice choice{options.column};
  if (choice.column.empty() || choice.is_all() || (choice.is_number() && !is_main)) return choice;
  choice.use = is_main && !has_several_lists(options) ? always : if_present;
  return choice;
}

/// `beside` is the affix file that lies beside the list, if any does.
void read_file(std::string bytes, const std::filesystem::path& beside, const ListOptions& options,
               bool is_main, EntryCollector& entries) {
  ReadBudget& budget = entries.budget();
  std::string encoding = is_main && !has_several_lists(options) ? options.encoding : "";
  std::optional<AffixFile> affixes;
  if (is_main && !options.affixes.empty()) {
    affixes = AffixFile::load(options.affixes, encoding, budget.context());
    encoding = affixes->encoding;
    if (affixes->prefixes.empty() && affixes->suffixes.empty()) {
      entries.note(fmt::format("read only the stems, as {} has no PFX or SFX lines",
                               display_name(options.affixes)));
    }
  } else if (!beside.empty()) {
    const AffixSummary summary = AffixSummary::load(beside, budget.context());
    if (encoding.empty()) encoding = summary.encoding;
    if (summary.has_affixes && is_main) {
      entries.note(
          fmt::format("read only the stems; for all their forms, give {}", beside.string()),
          Remedy::affixes);
    } else if (summary.has_affixes) {
      entries.note("read only the stems; only the main list can be expanded");
    }
  }

  bytes = gunzip_if_needed(std::move(bytes), budget);
  const std::string text =
      encoding.empty() ? decode_list(std::move(bytes), options.encoding, budget, entries.notes())
                       : decode_text_from(std::move(bytes), encoding, budget);
  if (affixes) {
    expand_stems(LineReader(text, budget), *affixes, entries);
  } else if (!beside.empty()) {
    read_stems(LineReader(text, budget), entries);
  } else {
    read_list(text, budget.name(), column_choice(options, is_main), entries);
  }
  budget.release(static_cast<double>(text.size()));
}

void report_short_entries(const EntryCollector::Tally& tally, EntryCollector& entries) {
  if (tally.words + tally.others == 0) {
    throw InputError(fmt::format("{}: every entry ends before the cut begins; cut earlier letters",
                                 entries.budget().name()));
  }
  entries.note(fmt::format(
      "{} of {} entries end before the cut does, and give only the letters that they have{}",
      tally.too_short, tally.words + tally.others + tally.lost,
      tally.lost > 0 ? fmt::format("; skipped {} with none", tally.lost) : ""));
}

void report_losses(const EntryCollector::Tally& tally, bool may_lack_words,
                   EntryCollector& entries) {
  if (tally.too_short > 0) report_short_entries(tally, entries);
  if (tally.words + tally.others == 0) return entries.note("there are no words in it");
  if (tally.others <= tally.words) return;
  if (tally.words == 0 && !may_lack_words) {
    throw InputError(fmt::format(
        "{}: no entry is a word of letters and digits ('{}'); put one word on each line, or check "
        "the column and the encoding",
        entries.budget().name(), tally.first_other));
  }
  entries.note(
      fmt::format("skipped {} of {} entries, such as '{}'; if words are lost, check the column and "
                  "the encoding",
                  tally.others, tally.words + tally.others, tally.first_other));
}

}  // namespace

std::string decode_list(std::string bytes, const std::string& encoding, ReadBudget& budget,
                        std::vector<Note>& notes) {
  std::string assumed = assumed_encoding(bytes);
  if (!assumed.empty() && !is_wide_encoding(assumed) && !encoding.empty()) {
    assumed = encoding;
  } else if (!assumed.empty()) {
    notes.push_back(
        {fmt::format("{}: not UTF-8, so read as {}; if that is wrong, name its encoding",
                     budget.name(), assumed),
         Remedy::encoding});
  }
  return decode_text_from(std::move(bytes), assumed, budget);
}

double number_beside(const std::vector<std::string>& words, const std::vector<double>& frequencies,
                     std::size_t index) {
  if (frequencies.empty()) return kNoNumber;
  const double frequency = frequencies[index];
  if (std::isfinite(frequency) && frequency >= 0) return frequency;
  throw InputError(fmt::format("the frequency of '{}' is {}; give a number from 0 up",
                               excerpt(words[index]), frequency));
}

void require_one_for_each(const std::vector<std::string>& words,
                          const std::vector<double>& frequencies) {
  if (frequencies.empty() || frequencies.size() == words.size()) return;
  throw InputError(fmt::format("there are {} words but {} frequencies; give one for each",
                               words.size(), frequencies.size()));
}

void read_entries(const std::vector<std::string>& words, const std::vector<double>& frequencies,
                  EntryCollector& entries) {
  require_one_for_each(words, frequencies);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const double frequency = number_beside(words, frequencies, i);
    entries.budget().note_progress(words[i].size() + 1);
    if (entries.add_if_plain(words[i], frequency)) continue;
    // Skipping it as no word would leave the list empty, and every answer false.
    if (is_problem(words[i])) {
      throw InputError(fmt::format("'{}' is a whole problem, not a word; solve it as a problem",
                                   excerpt(words[i])));
    }
    entries.add(words[i], frequency);
  }
}

void read_source(ListSource source, const ListOptions& options, ListRole role,
                 EntryCollector& entries) {
  ReadBudget& budget = entries.budget();
  const bool is_main = role == ListRole::main;
  const auto* const list = std::get_if<ListEntries>(&source);
  if (const auto* path = std::get_if<std::filesystem::path>(&source)) {
    budget.rename(display_name(*path));
    if (path->extension() == ".aff") {
      throw InputError(
          fmt::format("{}: this holds affixes; give its .dic as the list, and this", budget.name()),
          Remedy::affixes);
    }
    InputFile file(*path, budget);
    const bool may_stream = !is_main || options.affixes.empty();
    if (!may_stream || !stream_list(file, column_choice(options, is_main), entries)) {
      read_file(file.read_rest(), affixes_beside(*path), options, is_main, entries);
    }
  } else if (auto* text = std::get_if<ListText>(&source)) {
    budget.rename(text->name);
    read_file(std::move(text->bytes), {}, options, is_main, entries);
  } else {
    budget.rename("words");
    if (list == nullptr) return read_english(entries);
    read_entries(list->words, list->frequencies, entries);
  }
  const EntryCollector::Tally tally = entries.take_tally();
  if (list != nullptr && list->words.empty()) return;
  // Most forms of a French or an Italian dictionary have an apostrophe, and that is no mistake.
  if (is_main && !options.affixes.empty() && tally.words > 0) return;
  report_losses(tally, list != nullptr || role == ListRole::excluded, entries);
}

}  // namespace gladder::ladder
