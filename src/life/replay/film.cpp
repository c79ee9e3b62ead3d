#include "replay/film.h"

#include <algorithm>

#include "gladder/error.h"
#include "pattern/realignment.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

constexpr std::uint32_t kFirstSquare = 256;
/// More than this would not fit in a page, even compressed.
constexpr std::size_t kMostSquares = 400'000;

struct FilmIsFull {};

}  // namespace

/// For `Realignment::fold`: gives each part of a pattern its square.
class Film::SquareFolder {
 public:
  explicit SquareFolder(Film& film) : film_(film) {}

  std::uint32_t node(const Node& whole) {
    if (whole.is_leaf()) return leaf(whole.planes());
    return remembered(whole.hash(), [&] {
      Quarters parts{};
      for (int q = 0; q < 4; ++q) {
        if (const Node* const part = quadrant_of(&whole, q)) parts[q] = node(*part);
      }
      return film_.intern(parts);
    });
  }

  std::uint32_t leaf(std::span<const Plane> planes) {
    planes = without_empty_planes(planes);
    if (planes.empty()) return 0;
    return remembered(Node::hash_of(planes), [&] { return part_of_leaf(planes, 0, 0, kLeafSide); });
  }

  std::uint32_t branch(const Quarters& parts, int /*level*/) { return film_.intern(parts); }

 private:
  std::uint32_t remembered(std::uint64_t hash, const auto& make) {
    if (const auto known = film_.by_node_.find(hash); known != film_.by_node_.end())
      return known->second;
    const std::uint32_t square = make();
    return film_.by_node_[hash] = square;
  }

  std::uint32_t part_of_leaf(std::span<const Plane> planes, int x, int y, int side) {
    if (side == 1) {
      std::uint32_t state = 0;
      for (std::size_t bit = 0; bit < planes.size(); ++bit)
        state |= ((planes[bit][y] >> x) & 1) << bit;
      return state;
    }
    const int half = side / 2;
    Quarters parts{};
    for (int q = 0; q < 4; ++q)
      parts[q] = part_of_leaf(planes, x + (q % 2 * half), y + (q / 2 * half), half);
    return film_.intern(parts);
  }

  Film& film_;
};

std::uint32_t Film::intern(const Quarters& parts) {
  if (parts == Quarters{}) return 0;
  const auto next = static_cast<std::uint32_t>(kFirstSquare + squares_.size());
  const auto [entry, is_new] = by_parts_.try_emplace(parts, next);
  if (!is_new) return entry->second;
  constexpr std::size_t kBatch = 1024;
  constexpr double kBytesOfSquare = 160;
  if (squares_.size() % kBatch == 0) {
    if (squares_.size() >= kMostSquares) throw FilmIsFull();
    if (context_.stop.stop_requested()) throw Interrupted();
    memory_.resize(static_cast<double>(squares_.size() + kBatch) * kBytesOfSquare, "the page");
  }
  squares_.push_back({parts});
  return next;
}

void Film::write(std::uint32_t square, int level) {
  const bool is_branch = square >= kFirstSquare;
  std::uint32_t number = is_branch ? std::max(squares_[square - kFirstSquare].number, 1U) : square;
  const bool is_new = is_branch && number == 1;
  for (; number > 0x7f; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
  bytes_ += static_cast<char>(number);
  if (!is_new) return;
  for (const std::uint32_t part : squares_[square - kFirstSquare].parts) write(part, level - 1);
  squares_[square - kFirstSquare].number = 2 + written_at_level_[level]++;
}

bool Film::add(const Pattern& pattern) {
  Frame frame;
  if (const std::optional<Box> box = pattern.bounds()) {
    // All frames are cut along the same lines, so that they have squares in common.
    const int half = level_for(std::max(box->width(), box->height()));
    frame = {{box->left >> half << half, box->top >> half << half}, half + 1};
    try {
      SquareFolder folder(*this);
      frame.square = Realignment(Tree::of(pattern), frame.corner, frame.level).fold(folder);
    } catch (const FilmIsFull&) {
      return false;
    }
  }
  written_at_level_.resize(std::max<std::size_t>(written_at_level_.size(), frame.level + 1));
  write(frame.square, frame.level);
  frames_.push_back(std::move(frame));
  frame_ends_.push_back(bytes_.size());
  return true;
}

void Film::cut(std::size_t frames) {
  frames_.resize(frames);
  frame_ends_.resize(frames);
  bytes_.resize(frames == 0 ? 0 : frame_ends_.back());
}

}  // namespace gladder::life
