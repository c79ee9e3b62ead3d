// A build step: writes the built-in list as C++ arrays that are already packed and sorted, so that
// loading it is free.
//
// SCOWL has no frequencies, but sorts words into sizes from 10 (commonest) up. By Zipf's law a
// word's frequency is inverse to its rank, and its rank is about the number of words in its size.

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <iostream>
#include <set>
#include <stdexcept>
#include <unordered_map>

#include "gladder/output_file.h"
#include "lexicon/table_builder.h"
#include "text_input.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

std::vector<std::string> lower_case_lines(const std::filesystem::path& path,
                                          bool takes_capitals = false) {
  ReadBudget budget(path.string());
  const std::string text = read_bytes(path, budget);
  std::vector<std::string> words;
  for (LineReader lines(text, ""); const auto line = lines.next();) {
    std::string word = takes_capitals && is_ascii(*line) ? respell(*line, {}) : std::string(*line);
    if (!word.empty() && word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == word.npos) {
      words.push_back(std::move(word));
    }
  }
  return words;
}

constexpr std::array kSizes = {10, 20, 35, 40, 50};

std::vector<std::string> words_of_size(const std::filesystem::path& scowl, int size) {
  std::vector<std::string> words = lower_case_lines(scowl / fmt::format("english-words.{}", size));
  for (std::string& word : lower_case_lines(scowl / fmt::format("american-words.{}", size))) {
    words.push_back(std::move(word));
  }
  return words;
}

WordTable read_english(const std::filesystem::path& list, const std::filesystem::path& scowl) {
  constexpr double kScale = 1e6;
  std::unordered_map<std::string, double> frequencies;
  for (const int size : kSizes) {
    const std::vector<std::string> words = words_of_size(scowl, size);
    const auto rank = static_cast<double>(frequencies.size() + words.size());
    for (const std::string& word : words) frequencies.emplace(word, kScale / rank);
  }

  // What is left is abbreviations, numerals and variant spellings.
  const double rarest = kScale / (2.0 * static_cast<double>(frequencies.size()));
  ReadBudget budget("English");
  TableBuilder builder(budget);
  for (const std::string& word : lower_case_lines(list)) {
    builder.add(word, frequencies.emplace(word, rarest).first->second);
  }
  return std::move(builder).finish();
}

/// What SCOWL files as abbreviations, numerals or jargon, and any of its words without a vowel.
std::set<std::string> read_abbreviations(const std::filesystem::path& scowl) {
  std::set<std::string> found;
  const auto take = [&](const std::string& name) {
    for (std::string& word : lower_case_lines(scowl / name, true)) found.insert(std::move(word));
  };
  for (const int size : {10, 20, 35, 40, 50, 55, 60, 70})
    take(fmt::format("english-abbreviations.{}", size));
  take("special-roman-numerals.35");
  take("special-hacker.50");
  for (const int size : kSizes) {
    for (const std::string& word : words_of_size(scowl, size)) {
      found.erase(word);
      if (word.find_first_of("aeiouy") == std::string::npos) found.insert(word);
    }
  }
  return found;
}

void write_source(std::ostream& out, const WordTable& table,
                  const std::set<std::string>& abbreviations) {
  out << "// Generated from SCOWL, copyright Kevin Atkinson and others: see NOTICE.\n"
         "#include \"lexicon/english.h\"\n"
         "namespace gladder::ladder {\n"
         "WordTable english_table() {\n"
         "WordTable table;\n"
         "table.alphabet = Alphabet(U\""
      << std::string(table.alphabet.letters().begin(), table.alphabet.letters().end()) << "\");\n";
  for (const WordGroup& group : table.groups) {
    out << "{\nstatic const std::uint64_t limbs[] = {\n";
    for (std::size_t i = 0; i < group.count * group.stride; ++i) out << group.limbs[i] << ",\n";
    out << "};\nstatic const float frequencies[] = {\n";
    for (std::size_t i = 0; i < group.count; ++i) out << group.frequencies[i] << ",\n";
    out << fmt::format("}};\ntable.groups.push_back({{{}, {}, {}, {}, limbs, frequencies}});\n}}\n",
                       group.length, group.stride, group.first, group.count);
  }
  out << "return table;\n}\n"
         "std::span<const std::string_view> english_abbreviations() {\n"
         "static constexpr std::string_view words[] = {\n";
  for (const std::string& word : abbreviations) out << '"' << word << "\",\n";
  out << "};\nreturn words;\n}\n}\n";
}

}  // namespace
}  // namespace gladder::ladder

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::invalid_argument("usage: embed_english LIST SCOWL_FOLDER OUTPUT");
    gladder::OutputFile output(argv[3]);
    gladder::ladder::write_source(output.stream(), gladder::ladder::read_english(argv[1], argv[2]),
                                  gladder::ladder::read_abbreviations(argv[2]));
    output.commit();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
