// Walks the quadtree down to nodes of a block's size, whose populations are known, and skips all
// that lies outside the viewport. Only blocks smaller than a leaf look at cells.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "gladder/error.h"
#include "gladder/life/render.h"
#include "pattern/tree.h"
#include "render/picture_layout.h"

namespace gladder::life {
namespace {

class BlockSampler {
 public:
  explicit BlockSampler(const Viewport& viewport)
      : view_(viewport),
        unit_(viewport.shrink >= kLeafLevel ? viewport.shrink - 1 : 0),
        width_(std::int64_t{viewport.columns} << (viewport.shrink - unit_)),
        height_(std::int64_t{viewport.rows} << (viewport.shrink - unit_)),
        sums_(static_cast<std::size_t>(viewport.columns) * viewport.rows) {}

  std::vector<std::uint8_t> run(const Tree& tree) {
    if (tree.root && !sums_.empty()) {
      const Point offset{tree.origin.x - view_.corner.x, tree.origin.y - view_.corner.y};
      visit_far(*tree.root, offset.x >> unit_, offset.y >> unit_);
    }
    // Blocks smaller than a leaf have summed cells, and the others 255ths.
    const int cell_bits = unit_ == 0 ? 2 * view_.shrink : 0;
    std::vector<std::uint8_t> blocks(sums_.size());
    std::ranges::transform(sums_, blocks.begin(), [&](int sum) {
      return cell_bits == 0 ? std::min(sum, kFull)
                            : (sum * kFull + (1 << cell_bits) - 1) >> cell_bits;
    });
    return blocks;
  }

 private:
  static constexpr int kFull = 255;
  static constexpr int kNearLevels = 48;

  /// The top of the tree, where places need more than 64 bits.
  void visit_far(const Node& node, const BigInt& x, const BigInt& y) {
    const int levels = std::max(node.level() - unit_, 0);
    const BigInt side = BigInt::power_of_two(levels);
    if (x >= width_ || y >= height_ || x + side <= 0 || y + side <= 0) return;
    if (levels <= kNearLevels) return visit(node, *x.to_int64(), *y.to_int64());
    const BigInt half = side >> 1;
    for (int q = 0; q < 4; ++q) {
      const NodePtr& quadrant = node.quadrants()[q];
      if (quadrant) visit_far(*quadrant, x + half * (q & 1), y + half * (q >> 1));
    }
  }

  void visit(const Node& node, std::int64_t x, std::int64_t y) {
    const std::int64_t side = std::int64_t{1} << std::max(node.level() - unit_, 0);
    if (x >= width_ || y >= height_ || x + side <= 0 || y + side <= 0) return;
    const std::int64_t half = side / 2;
    if (node.level() <= view_.shrink) return add_node(node, x + half, y + half);
    if (node.is_leaf()) return add_cells(node, x, y);
    for (int q = 0; q < 4; ++q) {
      const NodePtr& quadrant = node.quadrants()[q];
      if (quadrant) visit(*quadrant, x + half * (q & 1), y + half * (q >> 1));
    }
  }

  /// A node that straddles the edge goes to the nearest block, so that no cell in view is lost.
  void add_node(const Node& node, std::int64_t middle_x, std::int64_t middle_y) {
    const std::int64_t column = std::min(middle_x, width_ - 1) / 2;
    const std::int64_t row = std::min(middle_y, height_ - 1) / 2;
    const double share =
        std::ldexp(density(node), -2 * std::min(view_.shrink - node.level(), kMaxLevel));
    sums_[row * view_.columns + column] += std::max(1, static_cast<int>(std::ceil(share * kFull)));
  }

  void add_cells(const Node& leaf, std::int64_t x, std::int64_t y) {
    const std::int64_t first = std::max<std::int64_t>(-x, 0);
    const std::int64_t end = std::min<std::int64_t>(width_ - x, kLeafSide);
    const auto in_view = static_cast<std::uint32_t>((1ULL << end) - (1ULL << first));
    for (int row = 0; row < kLeafSide; ++row) {
      if (y + row < 0 || y + row >= height_) continue;
      std::uint16_t* sums = &sums_[((y + row) >> view_.shrink) * view_.columns];
      for (std::uint32_t live = leaf.live_row(row) & in_view; live != 0; live &= live - 1) {
        const int column = std::countr_zero(live);
        sums[(x + column) >> view_.shrink] += view_.shrink == 0 ? leaf.state_at(column, row) : 1;
      }
    }
  }

  double density(const Node& node) {
    if (node.population() < Node::kManyCells) {
      return std::ldexp(static_cast<double>(node.population()), -2 * node.level());
    }
    if (const auto known = densities_.find(&node); known != densities_.end()) return known->second;
    double sum = 0;
    for (const NodePtr& quadrant : node.quadrants()) sum += quadrant ? density(*quadrant) : 0;
    return densities_[&node] = sum / 4;
  }

  Viewport view_;
  int unit_;  // Places are counted in 2^unit_ cells: single cells, or half blocks.
  std::int64_t width_;
  std::int64_t height_;
  std::vector<std::uint16_t> sums_;
  std::unordered_map<const Node*, double> densities_;  // Of nodes whose population saturates.
};

}  // namespace

Viewport Viewport::covering(const Box& box, int most_columns, int most_rows) {
  if (box.width() < 1 || box.height() < 1 || most_columns < 1 || most_rows < 1) {
    throw InputError("the window is empty; its width and height must be 1 or more");
  }
  const BigInt last_x = box.width() - 1;
  const BigInt last_y = box.height() - 1;
  const auto shrink =
      std::max((last_x / most_columns).bit_width(), (last_y / most_rows).bit_width());
  const auto blocks = [&](const BigInt& last) {
    return static_cast<int>(*(last >> shrink).to_int64()) + 1;
  };
  return {{box.left, box.top}, blocks(last_x), blocks(last_y), static_cast<int>(shrink)};
}

std::vector<std::uint8_t> sample(const Pattern& pattern, const Viewport& viewport) {
  if (viewport.columns < 0 || viewport.rows < 0 || viewport.shrink < 0) {
    throw InputError("a viewport's columns, rows and shrink cannot be negative");
  }
  if (std::int64_t{viewport.columns} * viewport.rows > kMostPicturePixels) {
    throw LimitError(fmt::format("a viewport can have 2^28 blocks, not {}x{}; shrink it further",
                                 viewport.columns, viewport.rows));
  }
  return BlockSampler(viewport).run(Tree::of(pattern));
}

}  // namespace gladder::life
