#include "hunspell/affix_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "read_budget.h"
#include "utf8.h"

namespace gladder::ladder {
namespace {

using Tokens = std::vector<std::string_view>;

Tokens tokens_of(std::string_view line) {
  Tokens tokens;
  while (!(line = trim(line)).empty()) {
    tokens.push_back(line.substr(0, line.find_first_of(" \t")));
    line.remove_prefix(tokens.back().size());
  }
  return tokens;
}

/// The lines that matter here. Comments and the like are often in another encoding than the rest.
std::string affix_lines(const std::filesystem::path& path, ReadBudget& budget) {
  std::string bytes = gunzip_if_needed(read_bytes(path, budget), budget);
  if (const std::string wide = assumed_encoding(bytes); is_wide_encoding(wide)) {
    // Its `SET` then tells what the file was before an editor saved it.
    throw InputError(fmt::format(
        "{}: Hunspell has no {}; save it and its dictionary as its SET says", budget.name(), wide));
  }
  std::string_view rest = bytes;
  if (rest.starts_with("\uFEFF")) rest.remove_prefix(3);
  budget.claim(static_cast<double>(rest.size()));
  std::string kept;
  for (LineReader lines(rest, budget); const auto line = lines.next();) {
    if (!trim(*line).starts_with('#')) kept += *line;
    kept += '\n';
  }
  return kept;
}

std::string encoding_in(std::string_view text) {
  for (LineReader lines(text, ""); const auto line = lines.next();) {
    if (!trim(*line).starts_with("SET")) continue;
    const Tokens tokens = tokens_of(*line);
    if (tokens.size() < 2 || tokens[0] != "SET") continue;
    return std::string(tokens[1]);
  }
  return "";
}

Flags spelled_flags(std::string_view text, AffixFile::FlagForm form, const LineReader& lines) {
  if (form == AffixFile::FlagForm::letter) return code_points_of(text);
  Flags flags;
  if (form == AffixFile::FlagForm::two_letters) {
    const Letters letters = code_points_of(text);
    for (std::size_t at = 0; at + 1 < letters.size(); at += 2) {
      flags += static_cast<Flag>((letters[at] << 16) ^ letters[at + 1]);
    }
    return flags;
  }
  while (!text.empty()) {
    const std::string_view digits = text.substr(0, text.find(','));
    const std::optional<std::uint32_t> number = spelled_number<std::uint32_t>(digits);
    if (!number) {
      lines.fail(fmt::format("the flag '{}' is no number, though the affix file says FLAG num",
                             excerpt(digits)));
    }
    flags += static_cast<Flag>(*number);
    text.remove_prefix(std::min(text.size(), digits.size() + 1));
  }
  return flags;
}

std::uint64_t last_letters_of(const Affix& suffix) {
  if (!suffix.strip.empty()) return letter_bit(suffix.strip.back());
  if (suffix.condition.empty() || suffix.condition.back().is_negated) return UINT64_MAX;
  std::uint64_t bits = 0;
  for (const char32_t letter : suffix.condition.back().letters) bits |= letter_bit(letter);
  return bits;
}

class AffixParser {
 public:
  AffixParser(std::string_view text, ReadBudget& budget, AffixFile& file)
      : text_(text), lines_(text, budget), file_(file) {}

  /// A setting may stand below the lines that it governs.
  void parse() {
    for (const auto read : {&AffixParser::read_setting, &AffixParser::read_flag_line,
                            &AffixParser::read_affix_line}) {
      for (lines_ = LineReader(text_, lines_.budget()); const auto line = lines_.next();) {
        if (const Tokens tokens = tokens_of(*line); !tokens.empty()) (this->*read)(tokens);
      }
    }
    if (file_.complex_prefixes) std::swap(file_.prefixes, file_.suffixes);
    for (auto& [flag, suffixes] : file_.suffixes) {
      for (Affix& suffix : suffixes) suffix.last_letters = last_letters_of(suffix);
    }
    std::ranges::stable_sort(file_.conversions, std::greater(),
                             [](const auto& conversion) { return conversion.first.size(); });
  }

 private:
  [[nodiscard]] std::string_view value_of(const Tokens& tokens) const {
    if (tokens.size() < 2) lines_.fail(fmt::format("{} has no value; give it one", tokens[0]));
    return tokens[1];
  }

  [[nodiscard]] Flag flag_of(const Tokens& tokens) const {
    const Flags flags = spelled_flags(value_of(tokens), file_.flag_form, lines_);
    if (flags.empty()) lines_.fail("this flag has one letter, though the file says FLAG long");
    return flags.front();
  }

  void read_setting(const Tokens& tokens) {
    const std::string_view name = tokens[0];
    if (name == "FULLSTRIP") file_.full_strip = true;
    if (name == "COMPLEXPREFIXES") file_.complex_prefixes = true;
    if (name == "IGNORE") file_.ignored = code_points_of(value_of(tokens));
    if (name == "OCONV" && tokens.size() > 2 && !tokens[2].starts_with('#')) {
      file_.conversions.emplace_back(code_points_of(tokens[1]), code_points_of(tokens[2]));
    }
    if (name != "FLAG" || value_of(tokens) == "UTF-8") return;
    if (tokens[1] != "long" && tokens[1] != "num") {
      lines_.fail(fmt::format("FLAG is '{}'; it can be long, num or UTF-8", excerpt(tokens[1])));
    }
    using enum AffixFile::FlagForm;
    file_.flag_form = tokens[1] == "long" ? two_letters : number;
  }

  void read_flag_line(const Tokens& tokens) {
    const std::string_view name = tokens[0];
    if (name == "NEEDAFFIX" || name == "PSEUDOROOT") file_.need_affix = flag_of(tokens);
    if (name == "FORBIDDENWORD") file_.forbidden = flag_of(tokens);
    if (name == "ONLYINCOMPOUND") file_.only_in_compound = flag_of(tokens);
    if (name == "CIRCUMFIX") file_.circumfix = flag_of(tokens);
    // The first such line counts the others.
    if (name == "AF" && std::exchange(has_aliases_, true)) {
      file_.aliases.push_back(spelled_flags(value_of(tokens), file_.flag_form, lines_));
    }
  }

  void read_affix_line(const Tokens& tokens) {
    if (tokens[0] != "PFX" && tokens[0] != "SFX") return;
    if (tokens.size() < 4) {
      lines_.fail("this affix is cut short; write it like 'SFX A Y 1' or 'SFX A y ies [^aeiou]y'");
    }
    const Flag flag = flag_of(tokens);
    if ((tokens[2] == "Y" || tokens[2] == "N") && spelled_number<std::uint32_t>(tokens[3]) &&
        (rules_left_ == 0 || flag != class_flag_)) {
      class_flag_ = flag;
      class_combines_ = tokens[2] == "Y";
      rules_left_ = *spelled_number<std::uint32_t>(tokens[3]);
      return;
    }
    if (flag != class_flag_) {
      lines_.fail(fmt::format("this affix lacks its class; put a line like '{} {} Y 1' above it",
                              tokens[0], excerpt(tokens[1])));
    }
    rules_left_ -= rules_left_ > 0 ? 1 : 0;

    const auto letters = [&](std::string_view text) {
      return text == "0" ? Letters() : file_.letters_in(text);
    };
    const std::size_t slash = std::min(tokens[3].find('/'), tokens[3].size());
    const std::string_view flags = tokens[3].substr(std::min(slash + 1, tokens[3].size()));
    (tokens[0] == "PFX" ? file_.prefixes : file_.suffixes)[flag].push_back(
        {letters(tokens[2]), letters(tokens[3].substr(0, slash)),
         condition_of(tokens.size() > 4 ? tokens[4] : "."), file_.flags_in(flags, lines_),
         class_combines_});
  }

  [[nodiscard]] std::vector<LetterClass> condition_of(std::string_view text) const {
    if (text == ".") return {};
    const Letters pattern = code_points_of(text);
    std::vector<LetterClass> condition;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] != U'[') {
        condition.push_back(pattern[at] == U'.' ? LetterClass{{}, true}
                                                : LetterClass{{pattern[at]}});
        continue;
      }
      const std::size_t close = pattern.find(U']', at);
      if (close == Letters::npos) {
        lines_.fail(fmt::format("the condition '{}' lacks a ']'; add it", excerpt(text)));
      }
      const bool is_negated = pattern[at + 1] == U'^';
      const std::size_t first = at + (is_negated ? 2 : 1);
      condition.push_back({pattern.substr(first, close - first), is_negated});
      at = close;
    }
    if (file_.complex_prefixes) std::ranges::reverse(condition);
    return condition;
  }

  std::string_view text_;
  LineReader lines_;
  AffixFile& file_;
  bool has_aliases_ = false;
  Flag class_flag_ = AffixFile::kNoFlag;
  bool class_combines_ = false;
  std::size_t rules_left_ = 0;
};

}  // namespace

AffixSummary AffixSummary::load(const std::filesystem::path& path, const Context& context) {
  ReadBudget budget(display_name(path), context);
  const std::string text = affix_lines(path, budget);
  return {encoding_in(text), text.find("SFX") != text.npos || text.find("PFX") != text.npos};
}

AffixFile AffixFile::load(const std::filesystem::path& path, const std::string& encoding,
                          const Context& context) {
  ReadBudget budget(display_name(path), context);
  std::string bytes = affix_lines(path, budget);
  AffixFile file;
  file.encoding = encoding.empty() ? encoding_in(bytes) : encoding;
  const std::string own = file.encoding.empty() ? assumed_encoding(bytes) : file.encoding;
  const std::string text = decode_text_from(std::move(bytes), own, budget);
  constexpr double kBytesOfRules = 40;  // For each byte of the text.
  budget.require_room(kBytesOfRules * static_cast<double>(text.size()));
  AffixParser(text, budget, file).parse();
  return file;
}

Flags AffixFile::flags_in(std::string_view text, const LineReader& lines) const {
  if (aliases.empty() || text.empty()) return spelled_flags(text, flag_form, lines);
  const std::uint32_t number = spelled_number<std::uint32_t>(text).value_or(0);
  if (number == 0 || number > aliases.size()) {
    lines.fail(fmt::format("'{}' is none of the affix file's AF lines; give a number from 1 to {}",
                           excerpt(text), aliases.size()));
  }
  return aliases[number - 1];
}

Letters AffixFile::letters_in(std::string_view text) const {
  Letters letters = code_points_of(text);
  std::erase_if(letters, [&](char32_t letter) { return ignored.find(letter) != Letters::npos; });
  if (complex_prefixes) std::ranges::reverse(letters);
  return letters;
}

std::string AffixFile::text_of(Letters word) const {
  if (complex_prefixes) std::ranges::reverse(word);
  if (conversions.empty()) return to_utf8(word);
  Letters converted;
  for (std::u32string_view rest = word; !rest.empty();) {
    const auto found = std::ranges::find_if(
        conversions, [&](const auto& conversion) { return rest.starts_with(conversion.first); });
    converted += found != conversions.end() ? found->second : rest.substr(0, 1);
    rest.remove_prefix(found != conversions.end() ? found->first.size() : 1);
  }
  return to_utf8(converted);
}

}  // namespace gladder::ladder
