#include "ladder/list_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gladder/error.h"
#include "gladder/ladder/problem.h"
#include "ladder/shared_options.h"
#include "ladder/wording.h"
#include "output.h"
#include "progress_bar.h"

namespace gladder::cli {
namespace {

void report_reading(const ladder::Lexicon& lexicon, const std::vector<std::string>& sources) {
  constexpr std::array<std::string_view, 4> kReasons = {"not all letters and digits", "capitalised",
                                                        "duplicate", "header"};
  std::size_t total = 0;
  std::string reasons;
  for (const ladder::Skipped& skipped : lexicon.skipped()) {
    reasons += fmt::format("{}{} {} ('{}'{})", total > 0 ? ", " : "", skipped.count,
                           kReasons.at(static_cast<std::size_t>(skipped.reason)), skipped.example,
                           skipped.count > 1 ? ", ..." : "");
    total += skipped.count;
  }
  std::string names;
  for (const std::string& source : sources) {
    names += (names.empty() ? "" : " + ") + (source == "-" ? "stdin" : source);
  }
  if (total > 0) {
    note(fmt::format("{}: read {}, skipped {}: {}", names, counted(lexicon.size(), "word"), total,
                     reasons));
  }
  print_notes(lexicon.notes());
}

ladder::ListOptions read_list_options(const Arguments& arguments) {
  const auto files = [&](std::string_view option) {
    std::vector<ladder::ListSource> sources;
    for (const std::string& name : arguments.all(option)) {
      sources.emplace_back(std::filesystem::path(name));
    }
    return sources;
  };
  return {.spelling = {.keep_case = arguments.has("--keep-case"),
                       .fold_accents = arguments.has("--fold-accents"),
                       .drop_names = arguments.has("--drop-names")},
          .language = arguments.text("--language").value_or(""),
          .graphemes = arguments.has("--graphemes"),
          .as_listed = arguments.has("--as-listed"),
          .encoding = arguments.text("--encoding").value_or(""),
          .column = arguments.text("--column").value_or(""),
          .affixes = arguments.text("--affixes").value_or(""),
          .add = files("--add"),
          .exclude = files("--exclude"),
          .has_other_lists = arguments.has("--common")};
}

/// The list in `file`, or else that of --words, or else the built-in one.
ladder::Lexicon read_named_list(const std::optional<std::string>& file, const Arguments& arguments,
                                const ladder::ListOptions& options, const Context& context) {
  const auto read = [&](ladder::ListSource source) {
    return ladder::Lexicon::read(std::move(source), options, context);
  };
  if (file) return read(std::filesystem::path(*file));
  const std::vector<std::string> texts = arguments.all("--words");
  if (texts.empty()) return read(ladder::EnglishList());
  if (!ladder::is_problem(texts.back())) return read(ladder::ListEntries{split_words(texts)});
  try {
    return read(ladder::ListText{texts.back(), "--words"});
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}, and give it to --problem in single quotes", error.what()));
  }
}

ladder::Lexicon for_audience(const ladder::Lexicon& lexicon, const Arguments& arguments) {
  return arguments.has("--family") ? lexicon.family_safe() : lexicon;
}

/// `parameter` is the one that names the list's file.
ladder::Lexicon load_list(std::string_view parameter, const Arguments& arguments,
                          const ladder::ListOptions& options, const Context& context) {
  allow_only_one_of(arguments, {"--dict", "--words"});
  if (lists_from_stdin(arguments) > 1) {
    throw InputError("only one list can come from stdin; put the others in files");
  }
  const std::optional<std::string> file = arguments.text(parameter);
  if (arguments.all("--dict").size() > 1) {
    note(fmt::format("only the last --dict counts ({}); join lists with --add", *file));
  }
  ladder::Lexicon lexicon =
      for_audience(read_named_list(file, arguments, options, context), arguments);
  std::vector<std::string> sources = arguments.all("--add");
  sources.insert(sources.begin(), file.value_or(arguments.has("--words") ? "--words" : "English"));
  report_reading(lexicon, sources);
  return lexicon;
}

/// Every ladder command makes its graph here. None has work to save, so none need linger.
ladder::WordGraph graph_of(const ladder::Lexicon& lexicon, ladder::Moves moves) {
  stop_by_force_if_late();
  return ladder::WordGraph(lexicon, moves);
}

ladder::Moves read_moves(const Arguments& arguments) {
  return ladder::Moves::parse(arguments.text("--moves").value_or("change"));
}

}  // namespace

std::vector<Parameter> with_reading_options(std::vector<Parameter> parameters) {
  return extended(
      std::move(parameters),
      {{"--add FILE", "More words; may be repeated"},
       {"--exclude FILE", "Words to leave out; may be repeated"},
       {"--family", "Leave out English slurs and obscenities, other than the two ends"},
       {"--encoding NAME", "The list's encoding, such as windows-1251"},
       {"--column NAME", "The heading or number of a table's words, or all"},
       {"--affixes FILE", "Expand a Hunspell dictionary by this .aff file"},
       {"--language TAG", "Follow the case and alphabet of a language, such as tr or es"},
       {"--graphemes", "A letter is a grapheme cluster, not a code point"},
       {"--keep-case", "Tell capitals from small letters"},
       {"--fold-accents", "Ignore accents"},
       {"--as-listed", "Print words as the list spells them"},
       {"--drop-names", "Skip entries that start with a capital"}});
}

std::vector<Parameter> with_list_options(std::vector<Parameter> parameters) {
  return with_reading_options(
      extended(std::move(parameters),
               {{"-d,--dict FILE", "The word list, or - for stdin (default: built-in English)"},
                {"--words W,..", "The word list itself"},
                {"--moves M,..", "Any of change (the default), insert, delete and anagram"}}));
}

ladder::WordGraph load_word_graph(const Arguments& arguments) {
  const ladder::Moves moves = read_moves(arguments);
  return graph_of(load_list("--dict", arguments, read_list_options(arguments), {}), moves);
}

ladder::Lexicon load_whitelist(const Arguments& arguments, const Context& context) {
  ladder::ListOptions options = read_list_options(arguments);
  options.as_listed = true;
  options.has_other_lists = true;
  return load_list("--dict", arguments, options, context);
}

ladder::Lexicon count_reads(const Arguments& arguments, const ladder::Counting& counting,
                            const Context& context) {
  ladder::ListOptions options = read_list_options(arguments);
  options.counting = counting;
  return load_list("FILE", arguments, options, context);
}

ladder::Lexicon count_reads_for(const ladder::Lexicon& whitelist, const Arguments& arguments,
                                const ladder::Counting& counting, const Context& context) {
  const std::string file = *arguments.text("FILE");
  ladder::Lexicon reads = whitelist.count_alike(std::filesystem::path(file), counting, context);
  report_reading(reads, {file});
  return reads;
}

Parameter common_option() {
  return {"--common FILE", "The words that solutions and hints should keep to"};
}

std::optional<ladder::Lexicon> load_common_words(const ladder::WordGraph& graph,
                                                 const Arguments& arguments) {
  const std::optional<std::string> file = arguments.text("--common");
  if (!file) return std::nullopt;
  ladder::Lexicon common = graph.lexicon().read_alike(std::filesystem::path(*file));
  report_reading(common, {*file});
  return common;
}

Query read_query(const Arguments& arguments) {
  const std::optional<std::string> posed = arguments.text("--problem");
  if (!posed) return {load_word_graph(arguments), *arguments.text("FROM"), *arguments.text("TO")};
  for (const char* other :
       {"--dict", "--words", "--add", "--exclude", "--encoding", "--column", "--affixes",
        "--language", "--graphemes", "--fold-accents", "--drop-names"}) {
    allow_only_one_of(arguments, {"--problem", other});
  }
  const ladder::Moves moves = read_moves(arguments);
  const ladder::Problem problem = ladder::is_problem(*posed)
                                      ? ladder::Problem::parse(*posed, "--problem")
                                      : ladder::Problem::load(*posed);
  return {graph_of(for_audience(problem.lexicon, arguments), moves), problem.from, problem.to};
}

std::size_t lists_from_stdin(const Arguments& arguments) {
  std::size_t count = 0;
  for (const char* option : {"FILE", "--dict", "--affixes", "--common"})
    count += arguments.text(option) == "-";
  for (const char* option : {"--add", "--exclude"})
    count += std::ranges::count(arguments.all(option), "-");
  return count;
}

void print_notes(std::span<const ladder::Note> notes) {
  for (const auto& [text, remedy] : notes) note(explain(Error(text, remedy)));
}

}  // namespace gladder::cli
