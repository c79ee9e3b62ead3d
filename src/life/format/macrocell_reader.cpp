// A macrocell file is a quadtree with shared nodes, as a Pattern is, so each line becomes one node
// and nothing is expanded. Its leaves are smaller than ours: nodes below kLeafLevel are only noted,
// and painted when a node of that level names them.

#include <fmt/format.h>

#include "format/comments.h"
#include "pattern/tree.h"
#include "read_budget.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

constexpr int kBitLeafLevel = 3;

class MacrocellReader {
 public:
  explicit MacrocellReader(LineReader lines) : lines_(lines), arena_(arena_for(lines.budget())) {}

  Reading read() && {
    reading_.document.format = Format::macrocell;
    reading_.is_positioned = true;
    while (const auto whole = lines_.next()) {
      const std::string_view line = trim(*whole);
      if (line.empty()) continue;
      if (line[0] == '[' && nodes_.size() == 1) {
        read_title(line);
      } else if (line[0] == '#') {
        read_remark(line);
      } else {
        lines_.budget().claim_append(nodes_);
        nodes_.push_back(is_digit(line[0]) ? read_node(line) : read_bit_leaf(line));
      }
    }
    if (nodes_.back().level < root_level_) {
      lines_.fail(fmt::format("the file is cut off: its first line promises a node of level {}",
                              root_level_));
    }
    if (nodes_.size() > 1) reading_.document.pattern = root_pattern();
    return std::move(reading_);
  }

 private:
  struct FileNode {
    int level = 0;
    bool is_used = false;
    /// The numbers of four nodes or, at level 1, four states.
    std::array<std::uint32_t, 4> parts = {};
    /// For an 8×8 leaf, which has no parts: a byte for each row.
    std::uint64_t bits = 0;
    NodePtr built = {};
  };

  /// Ours gives the root's level, or a file cut after a whole square would pass for that square.
  void read_title(std::string_view line) {
    Scanner title(line);
    if (!title.take("[M2] (gladder ")) return;
    title.take_while([](char c) { return c != ','; });
    if (title.take(", level ")) root_level_ = title.number().value_or(0);
  }

  void read_remark(std::string_view line) {
    Scanner key(line);
    if (key.take("#FRAME")) {
      is_timeline_ = true;
    } else if (key.take("#R ") || key.take("#R\t")) {
      reading_.rule = trim(key.rest());
      reading_.rule_line = lines_.line();
    } else if (key.take("#G ") || key.take("#G\t")) {
      reading_.generation = read_generation(key.rest(), lines_);
    } else if (key.take("#N ")) {
      reading_.document.name = trim(key.rest());
    } else {
      if (!key.take("#C") && !key.take("#D")) key.take("#");
      read_comment(key.rest(), reading_, lines_);
    }
  }

  FileNode read_bit_leaf(std::string_view line) const {
    FileNode leaf{.level = kBitLeafLevel};
    unsigned x = 0;
    unsigned y = 0;
    for (const char c : line) {
      if (c == '$') {
        x = 0;
        ++y;
        continue;
      }
      if ((c != '.' && c != '*') || (x | y) >= 8) {
        lines_.fail("expected a node such as '4 1 0 2 3', or up to 8 rows of 8 such as '.*$..*$'");
      }
      leaf.bits |= std::uint64_t{c == '*'} << (8 * y + x++);
    }
    if (x != 0 && lines_.rest().empty())
      lines_.fail("the last row has no '$'; the file is cut off");
    return leaf;
  }

  FileNode read_node(std::string_view line) {
    std::array<std::uint32_t, 5> numbers{};
    for (std::uint32_t& number : numbers) {
      const auto [stop, status] = std::from_chars(line.data(), line.data() + line.size(), number);
      if (status != std::errc{}) {
        lines_.fail("a node is a level and four numbers; the file is damaged or cut off");
      }
      line = trim(line.substr(stop - line.data()));
    }
    if (!line.empty()) lines_.fail("a node is a level and four numbers, but this line has more");
    if (numbers[0] < 1 || numbers[0] >= kMaxLevel) {
      lines_.fail(fmt::format("the level must be from 1 to {}, not {}", kMaxLevel - 1, numbers[0]));
    }
    FileNode node{.level = static_cast<int>(numbers[0]),
                  .parts = {numbers[1], numbers[2], numbers[3], numbers[4]}};
    for (const std::uint32_t part : node.parts) {
      if (node.level == 1) {
        note_state(part);
      } else if (part != 0) {
        use_child(part, node.level);
      }
    }
    if (node.level == kLeafLevel) node.built = leaf_of(node);
    if (node.level > kLeafLevel) {
      const auto& [nw, ne, sw, se] = node.parts;
      node.built = Node::branch(
          {nodes_[nw].built, nodes_[ne].built, nodes_[sw].built, nodes_[se].built}, &arena_);
    }
    return node;
  }

  void note_state(std::uint32_t state) {
    if (state <= highest_state_) return;
    if (state > 255) lines_.fail(fmt::format("a cell is {}, but the highest state is 255", state));
    highest_state_ = state;
    reading_.highest_state_line = lines_.line();
  }

  void use_child(std::uint32_t number, int parent_level) {
    if (number >= nodes_.size()) {
      lines_.fail(fmt::format("node {} refers forward to node {}; children must come first",
                              nodes_.size(), number));
    }
    FileNode& child = nodes_[number];
    if (child.level != parent_level - 1) {
      lines_.fail(
          fmt::format("a node of level {} needs children of level {}, but node {} has level {}",
                      parent_level, parent_level - 1, number, child.level));
    }
    child.is_used = true;
  }

  void paint(const FileNode& node, int x, int y, std::span<Plane> planes) const {
    if (node.bits != 0) {
      for (int row = 0; row < 8; ++row) planes[0][y + row] |= (node.bits >> 8 * row & 0xFF) << x;
      return;
    }
    const int half = 1 << (node.level - 1);
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      const std::uint32_t part = node.parts[quadrant];
      const int left = x + quadrant % 2 * half;
      const int top = y + quadrant / 2 * half;
      if (node.level > 1) {
        if (part != 0) paint(nodes_[part], left, top, planes);
        continue;
      }
      for (std::size_t bit = 0; bit < planes.size(); ++bit) {
        planes[bit][top] |= (part >> bit & 1) << left;
      }
    }
  }

  NodePtr leaf_of(const FileNode& node) {
    std::array<Plane, kMaxPlanes> storage;
    const auto planes = std::span(storage).first(std::bit_width(highest_state_));
    std::fill(planes.begin(), planes.end(), Plane{});
    paint(node, 0, 0, planes);
    return Node::leaf(planes, &arena_);
  }

  Pattern root_pattern() {
    // Children come first, so a file that lacks its end has nodes that nothing names.
    for (std::size_t number = 1; number + 1 < nodes_.size() && !is_timeline_; ++number) {
      if (nodes_[number].is_used) continue;
      lines_.fail(fmt::format("the file is cut off: node {} is no part of the last node", number));
    }
    const FileNode& root = nodes_.back();
    const BigInt half = BigInt::power_of_two(root.level - 1);
    return Tree::pattern(root.level < kLeafLevel ? leaf_of(root) : root.built, {-half, 1 - half});
  }

  LineReader lines_;
  NodeArena arena_;
  Reading reading_;
  std::vector<FileNode> nodes_ = std::vector<FileNode>(1);  // Number 0 is any empty square.
  std::uint32_t highest_state_ = 1;
  std::int64_t root_level_ = 0;
  bool is_timeline_ = false;
};

}  // namespace

Reading read_macrocell(LineReader lines) { return MacrocellReader(lines).read(); }

}  // namespace gladder::life
