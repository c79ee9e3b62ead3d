// Reads a problem that was pasted from a coding site. A value is found by the label before it, so
// headings, the expected output and the explanation need no grammar: they are passed over.

#include "gladder/ladder/problem.h"

#include <fmt/format.h>

#include <array>
#include <functional>
#include <nlohmann/json.hpp>
#include <utility>

#include "gladder/error.h"
#include "language/letters.h"
#include "lexicon/fields.h"
#include "lexicon/list_formats.h"
#include "read_budget.h"

namespace gladder::ladder {
namespace {

enum ProblemPart : std::uint8_t { kBeginWord, kEndWord, kWordList };
constexpr std::array<std::string_view, 3> kPartNames = {"beginWord", "endWord", "wordList"};

constexpr std::string_view kProblemForm =
    R"(write it like beginWord = "hit", endWord = "dot", wordList = ["hot","dot"])";

/// Blogs and word processors turn straight quotes into curly ones.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kQuotePairs = {
    {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"”", "”"}, {"‘", "’"}}};

/// The part whose name ends `text`, in any case, with or without an underscore or quotes.
std::optional<ProblemPart> part_named_at_end(std::string_view text) {
  constexpr std::size_t kEnough = 16;
  text = trim_spaces(text);
  std::string name;
  for (const char c : text.substr(text.size() - std::min(text.size(), kEnough))) {
    if (std::string_view("_\"'`*").find(c) != std::string_view::npos) continue;
    name += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  if (name.ends_with("beginword")) return kBeginWord;
  if (name.ends_with("endword")) return kEndWord;
  return name.ends_with("wordlist") ? std::optional(kWordList) : std::nullopt;
}

class ProblemReader {
 public:
  using AddWord = std::function<void(std::string_view)>;

  ProblemReader(std::string_view text, std::string_view name)
      : text_(trim_end(without_fence(text))), rest_(text_), name_(name) {}

  [[nodiscard]] bool finds_a_value() {
    takes_any_list_ = true;
    return has_bare_values() || take_label();
  }

  /// Reads the whole text, and gives each word of the list to `add`.
  void read(const AddWord& add) {
    takes_any_list_ = !has_bare_values() && !names_its_list();
    if (has_bare_values()) {
      take("Input:");
      for (const ProblemPart part : {kBeginWord, kEndWord, kWordList}) {
        read_value(part, add);
        take(",");
      }
      if (closing_quote()) fail("a second problem starts here; give one at a time");
    }
    while (const std::optional<ProblemPart> part = take_label()) read_value(*part, add);
    require(kWordList);
  }

  [[nodiscard]] const std::string& word(ProblemPart part) const {
    require(part);
    return ends_.at(part);
  }

 private:
  static std::string_view trim_end(std::string_view text) {
    const std::string_view content = trim_spaces(text);
    return {text.begin(), content.end()};
  }

  /// Whether the text starts with two words in quotes and a list.
  [[nodiscard]] bool has_bare_values() const {
    ProblemReader ahead = *this;
    ahead.take("Input:");
    for (int word = 0; word < 2; ++word) {
      if (!ahead.take_quoted()) return false;
      ahead.take(",");
    }
    return ahead.take("[");
  }

  [[nodiscard]] bool names_its_list() const {
    ProblemReader ahead = *this;
    while (const std::optional<ProblemPart> part = ahead.take_label()) {
      if (part == kWordList) return true;
    }
    return false;
  }

  /// The bracket that would close the one that comes next, if it opens a list of quoted words.
  [[nodiscard]] std::optional<std::string_view> closing_bracket() const {
    ProblemReader ahead = *this;
    const std::string_view closing = ahead.take("[") ? "]" : ahead.take("{") ? "}" : "";
    if (closing.empty() || !(ahead.closing_quote() || ahead.take(closing))) return std::nullopt;
    return closing;
  }

  /// Moves to the value after the next label, such as `endWord =` or `"endWord":`.
  std::optional<ProblemPart> take_label() {
    for (std::size_t at = 0; (at = rest_.find_first_of("=:")) != std::string_view::npos;) {
      const std::optional<ProblemPart> part = part_named_at_end(rest_.substr(0, at));
      const char sign = rest_[at];
      rest_.remove_prefix(at + 1);
      if (!part && takes_any_list_ && sign == '=' && closing_bracket()) return kWordList;
      if (!part) continue;
      rest_ = trim_spaces(rest_);
      // Prose has colons, and the constraints have "==". A mistyped value after "=" is reported.
      const bool has_value =
          *part == kWordList ? rest_.starts_with('[') : closing_quote().has_value();
      if (has_value || (sign == '=' && !rest_.starts_with('='))) return part;
    }
    return std::nullopt;
  }

  void read_value(ProblemPart part, const AddWord& add) {
    if (std::exchange(given_.at(part), true))
      fail("a second problem starts here; give one at a time");
    if (part != kWordList) {
      ends_.at(part) = read_word();
      return;
    }
    const std::string_view closing = closing_bracket().value_or("]");
    if (!take(closing == "]" ? "[" : "{")) fail_expecting("'['");
    while (!take(closing)) {
      add(read_word());
      if (!take(",") && !rest_.starts_with(closing))
        fail_expecting(fmt::format("',' or '{}'", closing));
    }
  }

  std::string read_word() {
    const std::optional<std::string_view> word = take_quoted();
    if (!word) fail_expecting("a word in quotes");
    if (is_too_long(*word)) {
      throw LimitError(
          fmt::format("{}:{}: a word has over 10,000 letters; remove it", name_, line()));
    }
    if (word->find('\\') == std::string_view::npos) return std::string(*word);
    const auto unescaped = nlohmann::json::parse(fmt::format("\"{}\"", *word), nullptr, false);
    if (!unescaped.is_string())
      fail(fmt::format("'{}' has an escape that JSON lacks", excerpt(*word)));
    return unescaped.get<std::string>();
  }

  /// The quote that would close the one that comes next, if one does.
  [[nodiscard]] std::optional<std::string_view> closing_quote() const {
    for (const auto& [opening, closing] : kQuotePairs) {
      if (trim_spaces(rest_).starts_with(opening)) return closing;
    }
    return std::nullopt;
  }

  /// What stands between the next pair of quotes, which must be on one line.
  std::optional<std::string_view> take_quoted() {
    rest_ = trim_spaces(rest_);
    const std::optional<std::string_view> quote = closing_quote();
    if (!quote) return std::nullopt;
    const std::string_view inside = rest_.substr(quote->size());
    for (std::size_t at = 0; at < inside.size() && inside[at] != '\n' && inside[at] != '\r';) {
      if (inside.substr(at).starts_with(*quote)) {
        rest_ = inside.substr(at + quote->size());
        return inside.substr(0, at);
      }
      at += inside[at] == '\\' ? 2 : 1;
    }
    return std::nullopt;
  }

  bool take(std::string_view wanted) {
    rest_ = trim_spaces(rest_);
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(wanted.size());
    return true;
  }

  void require(ProblemPart part) const {
    if (given_.at(part)) return;
    throw InputError(
        fmt::format("{}: there is no {}; {}", name_, kPartNames.at(part), kProblemForm));
  }

  [[nodiscard]] std::size_t line() const { return line_after({text_.begin(), rest_.begin()}); }

  [[noreturn]] void fail(std::string_view problem) const { fail_at(name_, line(), problem); }

  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    const std::string_view found = rest_.substr(0, rest_.find_first_of("\r\n"));
    fail(fmt::format("expected {}, not {}; {}", wanted,
                     found.empty() ? "the end" : "'" + excerpt(found) + "'", kProblemForm));
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view name_;
  /// Other sites call the list `dict` or `bank`. Any name will do where there is no `wordList`.
  bool takes_any_list_ = false;
  std::array<bool, 3> given_ = {};
  std::array<std::string, 2> ends_;
};

}  // namespace

bool is_problem(std::string_view text) {
  // Room for a whole page of description above the example, at little cost to a long list.
  constexpr std::size_t kHead = 1 << 13;
  return ProblemReader(text.substr(0, kHead), "").finds_a_value();
}

void read_problem_list(std::string_view text, std::string_view name, EntryCollector& entries) {
  ProblemReader(text, name).read([&](std::string_view word) {
    entries.budget().note_progress(word.size() + 1);
    entries.add(word);
  });
}

Problem Problem::load(const std::filesystem::path& path, const Context& context) {
  ReadBudget budget(display_name(path), context);
  return parse(read_bytes(path, budget), budget.name(), context);
}

Problem Problem::parse(std::string bytes, std::string_view name, const Context& context) {
  ReadBudget budget(name, context);
  const std::string text = decode_text(gunzip_if_needed(std::move(bytes), budget), budget);
  TableBuilder words(budget);
  ProblemReader reader(text, name);
  reader.read([&](std::string_view word) {
    budget.note_progress(word.size() + 1);
    words.add(word);
  });
  return {reader.word(kBeginWord), reader.word(kEndWord), Lexicon(std::move(words).finish())};
}

}  // namespace gladder::ladder
