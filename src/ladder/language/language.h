#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "language/letters.h"

struct UCaseMap;
struct UCollator;

namespace gladder::ladder {

/// A letter that has another shape at the end of a word, as Greek σ and Hebrew מ do.
struct FinalForm {
  char32_t usual;
  char32_t at_end;
};

/// One language's case and alphabet, from the data of ICU. Any thread may use it.
class Language {
 public:
  /// `tag` is like "tr", "pt-BR" or "pt_BR". Throws InputError if ICU does not know the language.
  explicit Language(std::string_view tag);

  [[nodiscard]] const std::string& tag() const { return tag_; }
  [[nodiscard]] bool is_english() const { return locale_ == "en" || locale_.starts_with("en_"); }
  [[nodiscard]] const std::vector<FinalForm>& final_forms() const { return final_forms_; }

  [[nodiscard]] Letters lower_case(const Letters& letters) const;
  /// Drops the accents and parts the ligatures that make no letter of their own in this language:
  /// those that its dictionaries ignore in sorting. `letters` are in NFC.
  [[nodiscard]] Letters without_accents(const Letters& letters) const;

 private:
  [[nodiscard]] Letters exemplar_letters() const;
  void find_final_forms(const Letters& exemplars);
  void find_plain_letters(const Letters& exemplars);

  /// The same for texts that differ only in accents and case, and empty for a mere accent.
  [[nodiscard]] std::string sort_key(std::u32string_view text) const;
  [[nodiscard]] Letters without_ignored_marks(char32_t letter) const;
  [[nodiscard]] Letters fold(char32_t letter) const;

  std::string tag_;
  std::string locale_;
  std::shared_ptr<UCaseMap> case_map_;
  std::shared_ptr<UCollator> collator_;
  std::vector<FinalForm> final_forms_;
  std::map<std::string, Letters> plain_letters_;  // By sort key.
  std::unordered_map<char32_t, Letters> folds_;   // Of the language's own letters, for speed.
};

}  // namespace gladder::ladder
