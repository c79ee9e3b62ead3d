#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "gladder/error.h"
#include "json_owner.h"
#include "lexicon/frequency_column.h"
#include "lexicon/headings.h"
#include "lexicon/list_formats.h"
#include "read_budget.h"
#include "text_input.h"

namespace gladder::ladder {
namespace {

using nlohmann::json;

json parse_json(std::string_view text, ReadBudget& budget) {
  require_json_within_limits(text, budget);
  try {
    return json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const json::parse_error& error) {
    LineReader lines(text.substr(0, error.byte), budget);
    std::string_view last;
    while (const auto line = lines.next_of_any_length()) last = *line;
    last.remove_prefix(last.size() - std::min<std::size_t>(last.size(), 30));
    lines.fail(fmt::format(
        R"(the JSON goes wrong at the end of '{}'; write it like ["cat", "dog"])", excerpt(last)));
  } catch (const json::out_of_range&) {
    throw InputError(fmt::format("{}: a number in the JSON is too large", budget.name()));
  }
}

std::optional<double> frequency_in(const json& value) {
  if (value.is_null()) return 0;
  if (value.is_string()) return number_in(value.get_ref<const std::string&>());
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

/// Returns false unless the two are a word and a frequency.
bool add_json_entry(const json& word, const json& frequency, EntryCollector& entries) {
  const double number = frequency_in(frequency).value_or(-1);
  if (number < 0 || !(word.is_string() || word.is_number_unsigned())) return false;
  entries.add(word.is_string() ? word.get<std::string>() : word.dump(),
              frequency.is_null() ? kNoNumber : number);
  return true;
}

bool add_json_element(const json& element, const ColumnChoice& choice, EntryCollector& entries) {
  const json nothing;
  if (element.is_null()) return true;
  if (element.is_array()) {
    return element.size() == 2 && add_json_entry(element[0], element[1], entries);
  }
  if (!element.is_object()) return add_json_entry(element, nothing, entries);
  const json* word = &nothing;
  const json* frequency = &nothing;
  for (const auto& field : element.items()) {
    if (names_words(field.key()) && choice.use != ColumnChoice::Use::always) word = &field.value();
    if (names_frequencies(field.key())) frequency = &field.value();
  }
  if (const auto chosen = element.find(choice.column);
      chosen != element.end() && !choice.column.empty())
    word = &*chosen;
  return add_json_entry(*word, *frequency, entries);
}

}  // namespace

void read_json_list(std::string_view text, std::string_view name, const ColumnChoice& choice,
                    EntryCollector& entries) {
  const JsonOwner owner{parse_json(text, entries.budget())};
  const json& document = owner.value;
  // A list often comes wrapped, as in {"language": "en", "words": [...]}.
  const auto is_array = [](const json& value) { return value.is_array(); };
  const bool wrapped =
      document.is_object() && std::count_if(document.begin(), document.end(), is_array) == 1;
  const json& list = wrapped ? *std::find_if(document.begin(), document.end(), is_array) : document;

  std::size_t number = 0;
  for (auto entry = list.begin(); entry != list.end(); ++entry) {
    ++number;
    if (list.is_object() ? add_json_entry(entry.key(), *entry, entries)
                         : add_json_element(*entry, choice, entries)) {
      continue;
    }
    throw InputError(fmt::format(
        R"({}: entry {} is not a word; write ["cat", "dog"] or, with frequencies, {{"cat": 9}})",
        name, list.is_object() ? "'" + excerpt(entry.key()) + "'" : std::to_string(number)));
  }
}

}  // namespace gladder::ladder
