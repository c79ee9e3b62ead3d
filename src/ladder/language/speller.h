#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "gladder/ladder/lexicon.h"
#include "language/language.h"

namespace gladder::ladder {

/// Turns words into the keys that are compared, and keys into the words that are shown.
/// Its functions throw InputError for text that is not UTF-8.
struct Speller {
  struct Entry {
    std::string key;
    /// Empty if `with_final_form(key)` gives it.
    std::string shown;
  };

  Spelling spelling = {};
  std::shared_ptr<const Language> language = {};
  bool graphemes = false;
  bool as_listed = false;

  /// Throws InputError for an unknown language.
  [[nodiscard]] static Speller of(const ListOptions& options);

  [[nodiscard]] std::string key(std::string_view word) const;
  [[nodiscard]] Entry entry(std::string_view listed) const;
  /// Keys have no final forms, so that a letter stays the same when another is put after it.
  [[nodiscard]] std::string with_final_form(std::string key) const;

 private:
  [[nodiscard]] std::span<const FinalForm> final_forms() const;
  [[nodiscard]] Letters in_language(std::string_view word) const;
  [[nodiscard]] std::string without_final_forms(Letters letters) const;
};

}  // namespace gladder::ladder
