#include <fmt/format.h>

#include <algorithm>
#include <ostream>
#include <tuple>
#include <unordered_map>

#include "format/comments.h"
#include "format/writing.h"
#include "gladder/version.h"
#include "pattern/realignment.h"
#include "rule/definition.h"
#include "rule/diagram.h"

namespace gladder::life {
namespace {

/// Writes a line for each square, after those of its parts, and returns its number; 0 if it is
/// empty. A square that recurs is written once, for as long as the budget has room to remember it.
class MacrocellWriter {
 public:
  using Parts = std::array<std::uint32_t, 4>;

  MacrocellWriter(std::ostream& out, bool multistate, const MemoryBudget& memory)
      : out_(out), multistate_(multistate), memory_(memory) {}

  std::uint32_t node(const Node& square) {
    if (const auto found = visited_.find(&square); found != visited_.end()) return found->second;
    Parts parts{};
    for (int i = 0; i < 4 && !square.is_leaf(); ++i) {
      if (const Node* const part = quadrant_of(&square, i)) parts[i] = node(*part);
    }
    const std::uint32_t number = square.is_leaf() ? write_square(square, 0, 0, kLeafLevel)
                                                  : write_line(square.level(), parts);
    if (square.is_shared()) visited_[&square] = number;
    return number;
  }

  std::uint32_t leaf(std::span<const Plane> planes) {
    const NodePtr cut = Node::leaf(planes);
    if (!cut) return 0;
    for (auto [known, end] = leaves_.equal_range(cut->hash()); known != end; ++known) {
      const auto& [other, number] = known->second;
      if (std::ranges::equal(other->planes(), cut->planes())) return number;
    }
    const std::uint32_t number = write_square(*cut, 0, 0, kLeafLevel);
    if (can_remember(sizeof(Node) + planes.size_bytes())) {
      leaves_.emplace(cut->hash(), std::pair(cut, number));
    }
    return number;
  }

  std::uint32_t branch(const Parts& parts, int level) {
    const Line line = {static_cast<std::uint32_t>(level), parts[0], parts[1], parts[2], parts[3]};
    if (const auto known = branches_.find(line); known != branches_.end()) return known->second;
    const std::uint32_t number = write_line(level, parts);
    if (can_remember(0)) branches_.emplace(line, number);
    return number;
  }

 private:
  using Line = std::array<std::uint32_t, 5>;

  bool can_remember(std::size_t content_bytes) {
    constexpr std::size_t kBytesOfEntry = 96;
    // The other tables are small, but are not counted.
    constexpr double kLeftFree = 3 << 20;
    return memory_.budget().allows(kLeftFree) &&
           memory_.try_resize(static_cast<double>(memory_.size() + content_bytes + kBytesOfEntry));
  }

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
  Reservation memory_;
  std::uint32_t lines_written_ = 0;
  std::unordered_map<const Node*, std::uint32_t> visited_;
  std::unordered_map<std::uint64_t, std::uint32_t> bit_leaves_;
  std::unordered_map<Line, std::uint32_t, IdListHash> lines_;
  std::unordered_multimap<std::uint64_t, std::pair<NodePtr, std::uint32_t>> leaves_;
  std::unordered_map<Line, std::uint32_t, IdListHash> branches_;
};

}  // namespace

void write_macrocell(std::ostream& out, const Document& document, const Context& context) {
  const CentredView view(document);
  int level = 0;
  if (const auto box = view.pattern.bounds()) {
    // The format fixes the root's place: its south-east quadrant starts at (0, 1).
    const BigInt reach = std::max({-box->left, box->right + 1, 1 - box->top, box->bottom});
    level = std::max(level_for(2 * reach), kLeafLevel);
    if (level > kMaxLevel) {
      throw LimitError(
          fmt::format("a macrocell file reaches only 2^{} from (0, 0)", kMaxLevel - 1));
    }
  }
  out << "[M2] (gladder " << version();
  if (level > 0) out << ", level " << level;
  out << ")\n#R " << view.rule << '\n';
  if (view.pattern.generation() != 0) out << "#G " << view.pattern.generation() << '\n';
  write_comment(out, "#N ", document.name);
  write_comments(out, "#C ", document, {.board_corner = view.board_corner});
  // Golly runs every table in an algorithm that reads only multistate leaves.
  const bool multistate = document.rule.states() > 2 || view.pattern.highest_state() > 1 ||
                          !RuleDefinition::of(document.rule).file_text.empty();
  if (level == 0) return;
  const BigInt half = BigInt::power_of_two(level - 1);
  MacrocellWriter writer(out, multistate, context.memory);
  std::ignore = Realignment(Tree::of(view.pattern), {-half, 1 - half}, level).fold(writer);
}

}  // namespace gladder::life
