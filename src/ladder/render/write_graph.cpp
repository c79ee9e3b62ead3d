#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <ostream>

#include "lexicon/word_table.h"
#include "render/graph_writers.h"

namespace gladder::ladder {
namespace {

void write_json(std::ostream& out, const LadderSet& ladders) {
  using Json = nlohmann::ordered_json;
  const Layers layers = ladders.layers();
  Json words = Json::array();
  Json edges = Json::array();
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    words.push_back(Json::array());
    for (const LadderSet::Node& node : layers[layer]) {
      words.back().push_back(node.word);
      for (const std::size_t next : node.next) {
        const std::string& word = layers[layer + 1][next].word;
        const MarkedWord parts = mark_change(node.word, word);
        edges.push_back({{"step", layer + 1},
                         {"from", node.word},
                         {"to", word},
                         {"position", letter_count(parts.before)},
                         {"letters", parts.changed}});
      }
    }
  }
  const Json graph = {{"from", ladders.from()},
                      {"to", ladders.to()},
                      {"steps", ladders.empty() ? Json() : Json(*ladders.steps())},
                      {"count", ladders.count().to_string()},
                      {"layers", std::move(words)},
                      {"edges", std::move(edges)}};
  out << graph.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

void write_dot(std::ostream& out, const LadderSet& ladders) {
  const Layers layers = ladders.layers();
  out << "digraph ladders {\n  rankdir=LR;\n"
         "  node [shape=box, style=rounded, fontname=\"monospace\"];\n";
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const auto previous = predecessors(layers, layer);
    for (std::size_t at = 0; at < layers[layer].size(); ++at) {
      const LadderSet::Node& node = layers[layer][at];
      // The plain word is there too, for whoever searches the file or hovers over the picture.
      out << fmt::format("  n{}_{} [label=<{}>, tooltip=\"{}\"];\n", layer, at,
                         marked_up(node.word, previous[at], "<u><b>", "</b></u>"),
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
    case GraphFormat::kJson:
      return write_json(out, ladders);
    case GraphFormat::kDot:
      return write_dot(out, ladders);
    case GraphFormat::kSvg:
      return write_svg(out, ladders);
  }
}

}  // namespace gladder::ladder
