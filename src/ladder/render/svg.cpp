// Draws the layers as rows, from the start at the top to the goal at the bottom. Within a row each
// word moves towards the mean place of its neighbours, which untangles most crossings.

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <numeric>
#include <ostream>

#include "gladder/error.h"
#include "language/letters.h"
#include "render/writers.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kMaxDrawnWords = 20'000;
constexpr double kColumnWidth = 9.7;  // Of a 16-pixel monospaced font.
constexpr double kBoxHeight = 30;
constexpr double kRowPitch = 66;
constexpr double kGap = 18;
constexpr double kMargin = 28;
constexpr double kCaptionHeight = 40;

constexpr std::string_view kSvgStyle = R"(<style>
text { font: 16px "DejaVu Sans Mono", Menlo, Consolas, monospace; fill: #1f2933; text-anchor: middle }
.caption { font-size: 14px; fill: #52606d }
.changed { fill: #c2410c; font-weight: bold; text-decoration: underline }
path { fill: none; stroke: #9aa5b1; stroke-width: 1.4 }
rect { fill: #fff; stroke: #9aa5b1 }
.required { fill: #e0ecff; stroke: #3b6fd4 }
.paper { fill: #fafbfc; stroke: none }
</style>
)";

/// How many columns of a monospaced font `text` takes.
double columns_in(std::string_view text) {
  int columns = 0;
  for (const char32_t letter : code_points_of(text)) {
    columns += utf8proc_charwidth(static_cast<utf8proc_int32_t>(letter));
  }
  return columns;
}

/// The place of each word, in boxes to the right of the middle.
std::vector<std::vector<double>> arrange(const Layers& layers) {
  std::vector<std::vector<double>> places(layers.size());
  const auto place_by = [&](std::size_t layer, const std::vector<double>& pulls) {
    std::vector<std::size_t> order(pulls.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t at) { return pulls[at]; });
    places[layer].resize(order.size());
    double place = (1 - static_cast<double>(order.size())) / 2;
    for (const std::size_t at : order) places[layer][at] = place++;
  };
  const auto follow = [&](std::size_t layer, std::size_t leader) {
    std::vector<double> pulls(layers[layer].size());
    std::vector<double> counts(pulls.size());
    const std::size_t upper = std::min(layer, leader);
    for (std::size_t at = 0; at < layers[upper].size(); ++at) {
      for (const std::size_t next : layers[upper][at].next) {
        const auto [pulled, puller] = layer == upper ? std::pair(at, next) : std::pair(next, at);
        pulls[pulled] += (places[leader][puller] - pulls[pulled]) / ++counts[pulled];
      }
    }
    place_by(layer, pulls);
  };

  constexpr int kSweeps = 4;
  if (!layers.empty()) places.front() = {0};
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (std::size_t layer = 1; layer < layers.size(); ++layer) follow(layer, layer - 1);
    for (std::size_t layer = layers.size(); layer-- > 1;) follow(layer - 1, layer);
  }
  return places;
}

std::string caption_for(const LadderSet& ladders) {
  if (ladders.empty()) return "no ladder: " + ladders.explanation();
  return fmt::format("{} ladder{} of {} step{}", ladders.count().to_string(),
                     ladders.count() == 1 ? "" : "s", *ladders.steps(),
                     ladders.steps() == 1 ? "" : "s");
}

}  // namespace

void write_svg(std::ostream& out, const LadderSet& ladders) {
  const Layers layers = ladders.layers();
  std::size_t words = 0;
  double widest_row = 0;
  double box_width = 0;
  for (const auto& layer : layers) {
    words += layer.size();
    widest_row = std::max(widest_row, static_cast<double>(layer.size()));
    for (const LadderSet::Node& node : layer) {
      box_width = std::max(box_width, (columns_in(node.word) + 2) * kColumnWidth);
    }
  }
  if (words > kMaxDrawnWords) {
    throw LimitError(
        fmt::format("the ladders use {} words, and a picture holds at most {}; write "
                    "the graph as JSON or DOT",
                    words, kMaxDrawnWords));
  }

  const std::string caption = caption_for(ladders);
  const double width =
      2 * kMargin + std::max(widest_row * (box_width + kGap), columns_in(caption) * kColumnWidth);
  const auto top = [](std::size_t layer) {
    return kMargin + kCaptionHeight + static_cast<double>(layer) * kRowPitch;
  };
  const double height = top(layers.size()) - (kRowPitch - kBoxHeight) + kMargin;
  const auto places = arrange(layers);
  const auto middle = [&](std::size_t layer, std::size_t at) {
    return width / 2 + places[layer][at] * (box_width + kGap);
  };

  out << fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0:.0f} {1:.0f}">)"
                     "\n<title>{2} to {3}</title>\n{4}"
                     R"(<rect class="paper" width="100%" height="100%"/>)"
                     "\n"
                     R"(<text class="caption" x="{5:.1f}" y="{6}">{7}</text>)"
                     "\n",
                     width, height, escape_markup(ladders.from()), escape_markup(ladders.to()),
                     kSvgStyle, width / 2, kMargin + 12, escape_markup(caption));
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const auto previous = predecessors(layers, layer);
    const double bottom = top(layer) + kBoxHeight;
    for (std::size_t at = 0; at < layers[layer].size(); ++at) {
      const LadderSet::Node& node = layers[layer][at];
      const double x = middle(layer, at);
      for (const std::size_t next : node.next) {
        out << fmt::format("<path d=\"M{:.1f} {}L{:.1f} {}\"/>\n", x, bottom,
                           middle(layer + 1, next), top(layer + 1));
      }
      out << fmt::format(
          R"(<g><title>{}</title><rect{} x="{:.1f}" y="{}" width="{:.1f}" height="{}" rx="7"/>)"
          R"(<text x="{:.1f}" y="{}">{}</text></g>)"
          "\n",
          escape_markup(node.word), layers[layer].size() == 1 ? R"( class="required")" : "",
          x - box_width / 2, top(layer), box_width, kBoxHeight, x, bottom - 10,
          marked_up(ladders.lexicon(), node.word, previous[at], R"(<tspan class="changed">)",
                    "</tspan>"));
    }
  }
  out << "</svg>\n";
}

}  // namespace gladder::ladder
