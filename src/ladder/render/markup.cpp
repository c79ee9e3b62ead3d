#include <algorithm>
#include <array>

#include "lexicon/word_table.h"
#include "render/writers.h"
#include "utf8.h"

namespace gladder::ladder {

MarkedWord mark_change(std::string_view previous, std::string_view word) {
  const auto splits_letter = [&](std::size_t at) {
    return at < word.size() && is_continuation_byte(word[at]);
  };
  std::size_t start = std::ranges::mismatch(word, previous).in1 - word.begin();
  while (start > 0 && splits_letter(start)) --start;
  std::size_t end = word.size();
  for (std::size_t other = previous.size();
       end > start && other > start && word[end - 1] == previous[other - 1]; --other) {
    --end;
  }
  while (splits_letter(end)) ++end;
  return {word.substr(0, start), word.substr(start, end - start), word.substr(end)};
}

MarkedWord mark_change_in(const Lexicon& lexicon, std::string_view previous,
                          std::string_view word) {
  const WordTable& table = table_of(lexicon);
  const std::array keys = {table.key(previous), table.key(word)};
  const std::vector<std::string_view> before = table.alphabet.pieces(keys[0]);
  const std::vector<std::string_view> after = table.alphabet.pieces(keys[1]);
  const std::vector<std::string_view> shown = table.alphabet.pieces(word);
  // As when cœur is listed and counts as "coeur".
  if (shown.size() != after.size()) return mark_change(previous, word);

  const std::size_t first = std::ranges::mismatch(after, before).in1 - after.begin();
  std::size_t last = after.size();
  for (std::size_t other = before.size();
       last > first && other > first && after[last - 1] == before[other - 1]; --other) {
    --last;
  }
  const auto offset = [&](std::size_t letter) -> std::size_t {
    return letter < shown.size() ? shown[letter].data() - word.data() : word.size();
  };
  return {word.substr(0, offset(first)), word.substr(offset(first), offset(last) - offset(first)),
          word.substr(offset(last))};
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const char32_t letter = take_code_point(text);
    if (std::u32string_view(U"&<>\"\\").find(letter) != std::u32string_view::npos) {
      escaped += "&#" + std::to_string(static_cast<unsigned>(letter)) + ";";
    } else {
      const bool forbidden =
          letter < ' ' || letter == 0xFFFE || letter == 0xFFFF || letter == kNotUtf8;
      append_code_point(escaped, forbidden ? U'\uFFFD' : letter);
    }
  }
  return escaped;
}

std::string marked_up(const Lexicon& lexicon, std::string_view word,
                      const std::vector<std::string_view>& previous, std::string_view open,
                      std::string_view close) {
  std::vector<bool> marked(word.size());
  for (const std::string_view before : previous) {
    const MarkedWord parts = mark_change_in(lexicon, before, word);
    std::fill_n(marked.begin() + parts.before.size(), parts.changed.size(), true);
  }
  std::string markup;
  for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
    while (end < word.size() && marked[end] == marked[start]) ++end;
    const std::string run = escape_markup(word.substr(start, end - start));
    markup += marked[start] ? std::string(open) + run + std::string(close) : run;
  }
  return markup;
}

std::vector<std::vector<std::string_view>> predecessors(const Layers& layers, std::size_t layer) {
  std::vector<std::vector<std::string_view>> words(layers[layer].size());
  if (layer == 0) return words;
  for (const LadderSet::Node& node : layers[layer - 1]) {
    for (const std::size_t next : node.next) words[next].emplace_back(node.word);
  }
  return words;
}

}  // namespace gladder::ladder
