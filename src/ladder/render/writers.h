#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "gladder/ladder/render.h"

namespace gladder::ladder {

using Layers = std::vector<std::vector<LadderSet::Node>>;

void write_svg(std::ostream& out, const LadderSet& ladders);

void write_worksheet(std::ostream& out, const Lexicon& lexicon, std::span<const Puzzle> puzzles,
                     const Worksheet& worksheet);

/// `text` as the content of an element, in HTML, in SVG or in a label of Graphviz.
[[nodiscard]] std::string escape_markup(std::string_view text);

/// `word` as markup, with each letter that a step into it changes put between `open` and `close`.
/// `previous` are the words that those steps come from.
[[nodiscard]] std::string marked_up(const Lexicon& lexicon, std::string_view word,
                                    const std::vector<std::string_view>& previous,
                                    std::string_view open, std::string_view close);

/// For each word of layer `layer`, the words that lead to it.
[[nodiscard]] std::vector<std::vector<std::string_view>> predecessors(const Layers& layers,
                                                                      std::size_t layer);

}  // namespace gladder::ladder
