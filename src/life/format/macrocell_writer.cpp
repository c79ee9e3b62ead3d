#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <unordered_map>

#include "format/comments.h"
#include "format/writing.h"
#include "gladder/version.h"
#include "pattern/tree.h"
#include "rule/diagram.h"

namespace gladder::life {
namespace {

/// Writes each shared square once, after its parts, and returns its number; 0 if it is empty.
class MacrocellWriter {
 public:
  MacrocellWriter(std::ostream& out, bool multistate) : out_(out), multistate_(multistate) {}

  std::uint32_t write(const NodePtr& node) {
    if (!node) return 0;
    if (const auto found = visited_.find(node.get()); found != visited_.end()) return found->second;
    std::uint32_t number = 0;
    if (node->is_leaf()) {
      number = write_square(*node, 0, 0, kLeafLevel);
    } else {
      const auto& [nw, ne, sw, se] = node->quadrants();
      number = write_line(node->level(), {write(nw), write(ne), write(sw), write(se)});
    }
    if (node->is_shared()) visited_[node.get()] = number;
    return number;
  }

 private:
  using Parts = std::array<std::uint32_t, 4>;

  /// The number of an equal line, or else 0, and the next line is remembered. Only so many are,
  /// because chaos has more small squares than a run under a memory bound has room for.
  template <class Lines>
  std::uint32_t earlier_line(Lines& lines, const typename Lines::key_type& key) const {
    constexpr std::size_t kMostRemembered = 20'000;
    if (const auto found = lines.find(key); found != lines.end()) return found->second;
    if (lines.size() < kMostRemembered) lines.emplace(key, lines_written_ + 1);
    return 0;
  }

  std::uint32_t write_square(const Node& leaf, int x, int y, int level) {
    if (level == 0) return leaf.state_at(x, y);
    if (level == 3 && !multistate_) return write_bits(leaf.planes()[0], x, y);
    const int half = 1 << (level - 1);
    Parts parts{};
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      parts[quadrant] =
          write_square(leaf, x + quadrant % 2 * half, y + quadrant / 2 * half, level - 1);
    }
    return write_line(level, parts);
  }

  std::uint32_t write_bits(const Plane& plane, int x, int y) {
    std::uint64_t bits = 0;
    for (int row = 0; row < 8; ++row) bits |= std::uint64_t{plane[y + row] >> x & 0xFF} << 8 * row;
    if (bits == 0) return 0;
    if (const std::uint32_t known = earlier_line(bit_leaves_, bits)) return known;
    std::string line;
    for (; bits != 0; bits >>= 8) {
      for (std::uint64_t row = bits & 0xFF; row != 0; row >>= 1) line += ".*"[row & 1];
      line += '$';
    }
    out_ << line << '\n';
    return ++lines_written_;
  }

  std::uint32_t write_line(int level, const Parts& parts) {
    if (parts == Parts{}) return 0;
    const auto [nw, ne, sw, se] = parts;
    if (const std::uint32_t known =
            earlier_line(lines_, {static_cast<std::uint32_t>(level), nw, ne, sw, se}))
      return known;
    out_ << fmt::format("{} {} {} {} {}\n", level, nw, ne, sw, se);
    return ++lines_written_;
  }

  std::ostream& out_;
  bool multistate_;
  std::uint32_t lines_written_ = 0;
  std::unordered_map<const Node*, std::uint32_t> visited_;
  std::unordered_map<std::uint64_t, std::uint32_t> bit_leaves_;
  std::unordered_map<std::array<std::uint32_t, 5>, std::uint32_t, IdListHash> lines_;
};

}  // namespace

void write_macrocell(std::ostream& out, const Document& document) {
  const CentredView view(document);
  NodePtr root;
  if (const auto box = view.pattern.bounds()) {
    // The format fixes the root's place: its south-east quadrant starts at (0, 1).
    const BigInt reach = std::max({-box->left, box->right + 1, 1 - box->top, box->bottom});
    const int level = std::max(level_for(2 * reach), kLeafLevel);
    const BigInt half = BigInt::power_of_two(level - 1);
    root = Tree::of(view.pattern).square({-half, 1 - half}, level);
  }
  out << "[M2] (gladder " << version();
  if (root) out << ", level " << root->level();
  out << ")\n#R " << view.rule << '\n';
  if (view.pattern.generation() != 0) out << "#G " << view.pattern.generation() << '\n';
  write_comment(out, "#N ", document.name);
  write_comments(out, "#C ", document, {.board_corner = view.board_corner});
  // Golly runs every table in an algorithm that reads only multistate leaves.
  const bool multistate = document.rule.states() > 2 || view.pattern.highest_state() > 1 ||
                          std::holds_alternative<TreeTransition>(transition_of(document.rule));
  MacrocellWriter(out, multistate).write(root);
}

}  // namespace gladder::life
