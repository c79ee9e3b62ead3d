#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/document.h"

namespace gladder::life {

/// Patterns to choose from: those in some folders, the built-in ones, and those of an installed
/// Golly. It is a list of what was there when it was made: immutable, and cheap to copy.
class PatternCollection {
 public:
  struct Entry {
    /// 32 hexadecimal digits, which stay the same as long as the file stays where it is.
    std::string id;
    /// The file's name, or that of a built-in pattern.
    std::string name;
    /// Such as "Golly/Life/Guns" or "Built in".
    std::string group;
  };

  /// Looks through the folders and those within them, for up to 100,000 files whose extension is
  /// that of a pattern, and not that of a table or a picture. It passes over hidden files, and
  /// links that lead out of a folder. Throws FileError if one of `folders` is not a folder.
  explicit PatternCollection(const std::vector<std::filesystem::path>& folders = {},
                             const Context& context = {});

  /// The entries that have each of the words, in any case, in their name, their group or the first
  /// 512 bytes of their comments. Those with all of them in the name come first.
  [[nodiscard]] std::vector<Entry> search(std::string_view words = "") const;
  /// Nullopt for an unknown id. Throws as `load_document` does.
  [[nodiscard]] std::optional<Document> open(std::string_view id,
                                             const Context& context = {}) const;

 private:
  struct Index;
  std::shared_ptr<const Index> index_;
};

}  // namespace gladder::life
