// Breadth-first search from both ends, a whole level of the smaller frontier at a time.
//
// Its cost is mispredicted branches and cache misses, so it avoids both. Rows are first copied end
// to end in pieces of a fixed size, and then sifted by one long loop that has no branch. A vertex's
// state is one byte, with no depth in it: tracing back erases the levels from the deepest down, so
// a neighbour that is still marked can only be one level nearer the end. That also leaves the marks
// clean for the next search.

#include "search/two_way_search.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace gladder::ladder {
namespace {

/// Small enough to stay in the first-level cache.
constexpr std::size_t kGatherSize = 1024;

}  // namespace

/// Passes the neighbours of `vertices` to `consume` in runs. They may repeat.
template <class Consume>
void TwoWaySearch::gather(std::span<const Vertex> vertices, Direction way, Consume consume) {
  const Rows& rows = adjacency_->rows(way);
  Vertex* const buffer = gathered_.data();
  std::size_t size = 0;
  for (const Vertex vertex : vertices) {
    std::span<const Vertex> row = rows[vertex];
    while (true) {
      std::memcpy(buffer + size, row.data(), Rows::kReadable * sizeof(Vertex));
      size += std::min(row.size(), Rows::kReadable);
      if (size >= kGatherSize) consume(std::span(buffer, std::exchange(size, 0)));
      if (row.size() <= Rows::kReadable) break;
      row = row.subspan(Rows::kReadable);
    }
  }
  consume(std::span(buffer, size));

  if (adjacency_->clique_count() == 0) return;
  cliques_.clear();
  for (const Vertex vertex : vertices) {
    for (const std::uint32_t clique : adjacency_->cliques_of(vertex)) cliques_.push_back(clique);
  }
  std::ranges::sort(cliques_);
  cliques_.erase(std::ranges::unique(cliques_).begin(), cliques_.end());
  for (const std::uint32_t clique : cliques_) consume(adjacency_->members(clique));
}

/// Adds the unseen among `vertices` to the side's last level, or keeps those where the sides meet.
void TwoWaySearch::offer(Side& side, std::span<const Vertex> vertices) {
  const Mark own = side.mark;
  const Mark other = sides_[opposite(side.way)].mark;
  Mark* const marks = marks_.data();
  unsigned all_marks = 0;
  if (kept_.empty()) {
    Vertex* const queue = side.queue.get();
    std::size_t end = side.level_starts.back();
    for (const Vertex vertex : vertices) {
      const unsigned mark = marks[vertex];
      const unsigned unseen = mark == kUnseen;
      all_marks |= mark;
      marks[vertex] = static_cast<Mark>(mark | (own & -unseen));
      queue[end] = vertex;
      end += unseen;
    }
    side.level_starts.back() = end;
    if ((all_marks & other) == 0) return;
  }
  keep_marked(vertices, other);
}

void TwoWaySearch::keep_marked(std::span<const Vertex> vertices, Mark mark) {
  Mark* const marks = marks_.data();
  for (const Vertex vertex : vertices) {
    if (marks[vertex] != mark) continue;
    marks[vertex] = kKept;
    kept_.push_back(vertex);
  }
}

void TwoWaySearch::unmark(std::span<const Vertex> vertices) {
  Mark* const marks = marks_.data();
  for (const Vertex vertex : vertices) marks[vertex] = kUnseen;
}

/// Adds a layer for each of the side's levels below the last, going from `middle` to its end.
void TwoWaySearch::trace_back(Side& side, Range middle) {
  Range layer = middle;
  for (std::size_t depth = side.depth(); depth > 0; --depth) {
    unmark(side.level(depth));
    // Adding to `kept_` may reallocate it, so the layer is read from a copy.
    traced_.assign(kept_.begin() + layer.start, kept_.begin() + layer.start + layer.size);
    layer.start = kept_.size();
    gather(traced_, opposite(side.way), [&](auto found) { keep_marked(found, side.mark); });
    layer.size = kept_.size() - layer.start;
    layers_.push_back(layer);
  }
  unmark(side.level(0));
}

bool TwoWaySearch::run(const Adjacency& adjacency, std::span<const Vertex> sources,
                       std::span<const Vertex> targets, std::span<const Vertex> blocked) {
  adjacency_ = &adjacency;
  if (marks_.size() < adjacency.size()) {
    // The sifting loop writes one past the last vertex that it queues.
    for (Side& side : sides_)
      side.queue = std::make_unique_for_overwrite<Vertex[]>(adjacency.size() + 1);
    positions_ = std::make_unique_for_overwrite<std::uint32_t[]>(adjacency.size());
    gathered_.resize(kGatherSize + Rows::kReadable);
    marks_.resize(adjacency.size());
  }
  kept_.clear();
  layers_.clear();
  for (const Vertex vertex : blocked) marks_[vertex] = kBlocked;
  auto& [forward, backward] = sides_;
  for (Side& side : sides_) side.level_starts.assign(2, 0);
  offer(forward, sources);
  offer(backward, targets);

  while (kept_.empty()) {
    const bool goes_forward = forward.frontier().size() <= backward.frontier().size();
    Side& side = goes_forward ? forward : backward;
    const std::span<const Vertex> frontier = side.frontier();
    if (frontier.empty()) break;
    side.level_starts.push_back(side.level_starts.back());
    gather(frontier, side.way, [&](auto found) { offer(side, found); });
  }

  const Range middle{0, kept_.size()};
  trace_back(forward, middle);
  std::ranges::reverse(layers_);
  layers_.push_back(middle);
  trace_back(backward, middle);
  unmark(blocked);
  return middle.size > 0;
}

}  // namespace gladder::ladder
