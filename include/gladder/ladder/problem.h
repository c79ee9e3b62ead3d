#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "gladder/ladder/lexicon.h"

namespace gladder::ladder {

/// Word Ladder as coding sites pose it:
///
///     beginWord = "hit", endWord = "cog", wordList = ["hot","dot","dog","lot","log","cog"]
///
/// The three values may also stand bare, in that order. Text around them is passed over.
struct Problem {
  std::string from;
  std::string to;
  /// The words exactly as given, as from `Lexicon::verbatim`.
  Lexicon lexicon;

  /// Reads a file, or stdin for "-". Throws FileError, or InputError with the line.
  [[nodiscard]] static Problem load(const std::filesystem::path& path, const Context& context = {});
  /// As `load`, for the bytes of a file called `name`.
  [[nodiscard]] static Problem parse(std::string bytes, std::string_view name,
                                     const Context& context = {});
};

/// Whether `text` is meant as a `Problem`, even a faulty one, and not as a list or a file's name.
[[nodiscard]] bool is_problem(std::string_view text);

}  // namespace gladder::ladder
