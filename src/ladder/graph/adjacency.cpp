#include "graph/adjacency.h"

#include <fmt/format.h>

#include <numeric>

#include "gladder/error.h"

namespace gladder::ladder {

Rows::Rows(std::size_t count, const std::deque<Link>& both_ways, const std::deque<Link>& one_way,
           bool reversed) {
  const std::size_t total = 2 * both_ways.size() + one_way.size();
  if (total > UINT32_MAX - kReadable) {
    throw LimitError(fmt::format("the graph has {} links; the limit is 2^32", total));
  }
  const auto for_each_link = [&](auto visit) {
    for (const auto [from, to] : both_ways) {
      visit(from, to);
      visit(to, from);
    }
    for (const auto [from, to] : one_way) reversed ? visit(to, from) : visit(from, to);
  };

  // Each row is filled from its end, which leaves its cursor at its start.
  starts_.assign(count + 1, 0);
  for_each_link([&](std::uint32_t from, std::uint32_t) { ++starts_[from]; });
  std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(total + kReadable);
  for_each_link([&](std::uint32_t from, std::uint32_t to) { entries_[--starts_[from]] = to; });
}

// g++ does not inline the deque's push_back by itself, which costs a tenth of indexing.
[[gnu::flatten]] void LinkList::add_clique(std::span<const Vertex> clique) {
  if (clique.size() > kMaxSmallClique) {
    for (const Vertex member : clique) memberships.push_back({large_cliques, member});
    ++large_cliques;
    return;
  }
  for (std::size_t i = 1; i < clique.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) both_ways.push_back({clique[j], clique[i]});
  }
}

Adjacency::Adjacency(std::size_t vertices, const LinkList& links)
    : directed_(!links.one_way.empty()), forward_(vertices, links.both_ways, links.one_way, false) {
  if (directed_) backward_ = Rows(vertices, links.both_ways, links.one_way, true);
  if (links.large_cliques == 0) return;
  members_ = Rows(links.large_cliques, {}, links.memberships, false);
  cliques_ = Rows(vertices, {}, links.memberships, true);
}

double Adjacency::bytes_for(std::size_t vertices, const LinkList& links) {
  const std::size_t edges = vertices + 2 * links.both_ways.size() + links.one_way.size();
  const std::size_t cliques =
      links.large_cliques == 0 ? 0 : vertices + links.large_cliques + 2 * links.memberships.size();
  return static_cast<double>(sizeof(Vertex) * ((links.one_way.empty() ? 1 : 2) * edges + cliques));
}

std::size_t Adjacency::degree(Vertex vertex, Direction way) const {
  std::size_t count = rows(way)[vertex].size();
  for (const std::uint32_t clique : cliques_of(vertex)) count += members(clique).size() - 1;
  return count;
}

}  // namespace gladder::ladder
