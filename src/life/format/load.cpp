#include <fmt/format.h>

#include "format/choice.h"
#include "format/reading.h"
#include "gladder/error.h"
#include "read_budget.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

bool exists_on_disk(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

/// Splits "archive.zip/entry" or "ships.rle/2" into its two parts. For any other path the entry is
/// empty.
std::pair<std::filesystem::path, std::string> split_at_archive(const std::filesystem::path& path) {
  std::filesystem::path file = path;
  while (!exists_on_disk(file) && file.has_relative_path()) file = file.parent_path();
  std::error_code ignored;
  if (file == path || !std::filesystem::is_regular_file(file, ignored)) return {path, ""};
  return {file, path.lexically_relative(file).generic_string()};
}

bool is_typed_pattern(std::string_view text) {
  const bool is_one_row = !text.empty() && is_digit(text.front()) && text.back() == 'o' &&
                          text.find_first_not_of("bo0123456789") == text.npos;
  return is_one_row || text.starts_with('[') || text.find("[[") != text.npos ||
         is_posed_matrix(text) || text.find_first_of("$!\n") != text.npos || is_rle_header(text) ||
         is_apgcode(text);
}

/// Whether the text is the path of a pattern within a file, whatever signs the pattern's name has.
bool is_path_into_file(std::string_view text) {
  constexpr std::size_t kLongestPath = 4096;
  return text.size() < kLongestPath && !split_at_archive(text).second.empty();
}

Document read_file_content(std::string bytes, const Choice& choice, const ReadOptions& options,
                           ReadBudget& budget) {
  bytes = gunzip_if_needed(std::move(bytes), budget);
  // An archive that unpacks itself starts as a program, but ends like any other.
  const bool is_zip = bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6") ||
                      (!choice.wanted().empty() && bytes.find("PK\5\6") != bytes.npos);
  Reading reading =
      is_zip ? read_zip(bytes, choice, budget) : read_any_format(std::move(bytes), choice, budget);
  return make_document(std::move(reading), options, budget);
}

}  // namespace

Document read_document(std::string bytes, std::string_view name, const ReadOptions& options) {
  return read_document_within(std::move(bytes), name, options, {.memory = options.memory});
}

Document load_document(const std::filesystem::path& path, const ReadOptions& options) {
  return load_document_within(path, options, {.memory = options.memory});
}

Document open_document(std::string_view argument, const ReadOptions& options) {
  return open_document_within(argument, options, {.memory = options.memory});
}

Document read_document_within(std::string bytes, std::string_view name, const ReadOptions& options,
                              const Context& context) {
  ReadBudget budget(name, context);
  return read_file_content(std::move(bytes), Choice("", false), options, budget);
}

Document load_document_within(const std::filesystem::path& path, const ReadOptions& options,
                              const Context& context) {
  const auto [file, entry] = split_at_archive(path);
  ReadBudget budget(display_name(file), context);
  ReadOptions with_folder = options;
  with_folder.rule_folders.insert(with_folder.rule_folders.begin(),
                                  file.has_parent_path() ? file.parent_path() : ".");
  return read_file_content(read_bytes(file, budget), Choice(entry, file != "-"), with_folder,
                           budget);
}

Document built_in_document(std::string_view name) {
  const auto body = built_in_pattern(name);
  if (!body) throw InputError(fmt::format("no built-in pattern is called '{}'", excerpt(name)));
  return read_document(std::string(*body), name);
}

Document open_document_within(std::string_view argument, const ReadOptions& options,
                              const Context& context) {
  if (argument == "-") return load_document_within(argument, options, context);
  if (std::error_code ignored;
      exists_on_disk(argument) && !std::filesystem::is_directory(argument, ignored)) {
    return load_document_within(argument, options, context);
  }
  if (Scanner soup(argument); soup.take("soup:")) {
    ReadBudget budget(argument, context);
    return make_document(read_soup(soup.rest(), budget), options, budget);
  }
  if (const auto body = built_in_pattern(argument)) {
    return read_document_within(std::string(*body), argument, options, context);
  }

  if (is_typed_pattern(trim(argument)) && !is_path_into_file(argument))
    return read_document_within(std::string(argument), "argument", options, context);
  if (argument.find_first_of("./") != argument.npos || exists_on_disk(argument)) {
    return load_document_within(argument, options, context);
  }
  std::string names;
  for (const std::string_view name : built_in_patterns()) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", name);
  }
  throw FileError(fmt::format("'{}' is no file, and none of the built-in patterns: {}",
                              excerpt(argument), names));
}

}  // namespace gladder::life
