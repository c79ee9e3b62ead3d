#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <ostream>
#include <utility>

#include "lexicon/word_table.h"
#include "render/writers.h"

namespace gladder::ladder {
namespace {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// Streamed, because a tree of values would be many times the size of the graph.
void write_json(std::ostream& out, const LadderSet& ladders) {
  const Layers layers = ladders.layers();
  out << fmt::format(R"({{"from":{},"to":{},"steps":{},"count":"{}","layers":[)",
                     json_string(ladders.from()), json_string(ladders.to()),
                     ladders.empty() ? "null" : std::to_string(*ladders.steps()),
                     ladders.count().to_string());
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    out << (layer == 0 ? "[" : ",[");
    for (const char* comma = ""; const LadderSet::Node& node : layers[layer])
      out << std::exchange(comma, ",") << json_string(node.word);
    out << ']';
  }
  out << R"(],"edges":[)";
  const char* comma = "";
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (const LadderSet::Node& node : layers[layer]) {
      for (const std::size_t next : node.next) {
        const std::string& word = layers[layer + 1][next].word;
        const MarkedWord parts = mark_change_in(ladders.lexicon(), node.word, word);
        out << fmt::format(R"({}{{"step":{},"from":{},"to":{},"position":{},"letters":{}}})",
                           std::exchange(comma, ","), layer + 1, json_string(node.word),
                           json_string(word),
                           table_of(ladders.lexicon()).alphabet.pieces(parts.before).size(),
                           json_string(parts.changed));
      }
    }
  }
  out << "]}\n";
}

void write_dot(std::ostream& out, const LadderSet& ladders) {
  const Layers layers = ladders.layers();
  out << "digraph ladders {\n  rankdir=LR;\n"
         "  node [shape=box, style=rounded, fontname=\"monospace\"];\n";
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const auto previous = predecessors(layers, layer);
    for (std::size_t at = 0; at < layers[layer].size(); ++at) {
      const LadderSet::Node& node = layers[layer][at];
      // Markup splits the word in the label, so the tooltip gives it whole, for searching.
      out << fmt::format(
          "  n{}_{} [label=<{}>, tooltip=\"{}\"];\n", layer, at,
          marked_up(ladders.lexicon(), node.word, previous[at], "<u><b>", "</b></u>"),
          escape_markup(node.word));
      for (const std::size_t next : node.next) {
        out << fmt::format("  n{}_{} -> n{}_{};\n", layer, at, layer + 1, next);
      }
    }
  }
  out << "}\n";
}

}  // namespace

void write_graph(std::ostream& out, const LadderSet& ladders, GraphFormat format) {
  switch (format) {
    case GraphFormat::json:
      return write_json(out, ladders);
    case GraphFormat::dot:
      return write_dot(out, ladders);
    case GraphFormat::svg:
      return write_svg(out, ladders);
  }
}

}  // namespace gladder::ladder
