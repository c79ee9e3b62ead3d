#include "rule/file/table_compiler.h"

#include <algorithm>

#include "gladder/error.h"

namespace gladder::life {

TableCompiler::TableCompiler(int states, std::vector<bool> seen)
    : states_(states), seen_(std::move(seen)), builder_(states, static_cast<int>(seen_.size())) {
  any_state_ = set_of(~StateSet() >> (kMaxStates - states));
}

TableCompiler::Id TableCompiler::set_of(const StateSet& states) {
  const auto [found, is_new] = set_ids_.try_emplace(states, sets_.size());
  if (is_new) sets_.push_back(states);
  return found->second;
}

void TableCompiler::spend(std::size_t work, std::size_t words) {
  // A few seconds, and a few hundred megabytes.
  constexpr std::uint64_t kMostWork = std::uint64_t{1} << 31;
  constexpr std::uint64_t kMostWords = std::uint64_t{1} << 26;
  work_ += work;
  words_ += words;
  if (work_ > kMostWork || words_ > kMostWords) {
    throw LimitError(
        "its table tells too many cases apart; repeat fewer variables within a transition, or give "
        "the rule as a @TREE");
  }
}

TableCompiler::Id TableCompiler::tail_with(std::vector<Id> edges, std::size_t depth) {
  const bool reads_centre = depth == seen_.size();
  IdMap& known = reads_centre ? centre_tails_ : neighbour_tails_;
  const auto [found, is_new] = known.try_emplace(std::move(edges), tails_.size());
  spend(100, is_new ? 32 : 0);
  if (!is_new) return found->second;
  const std::vector<Id>& kept = found->first;
  if (reads_centre) {
    tails_.push_back({&kept, kept[0], true});
  } else {
    const Tail next = tails_[kept[1]];
    tails_.push_back({&kept, next.centre, kept[0] == any_state_ && next.matches_all_neighbours});
  }
  return found->second;
}

TableCompiler::Id TableCompiler::tail_in_any_order(std::vector<Id> unused, std::size_t depth,
                                                   Id last) {
  if (depth == seen_.size()) return last;
  if (!seen_[depth]) {
    return tail_with({any_state_, tail_in_any_order(std::move(unused), depth + 1, last)}, depth);
  }
  std::vector<Id> key = unused;
  key.push_back(last);
  if (const auto found = lattices_.find(key); found != lattices_.end()) return found->second;
  spend(0, 32);
  std::vector<Id> edges;
  for (std::size_t i = 0; i < unused.size(); ++i) {
    if (i > 0 && unused[i] == unused[i - 1]) continue;
    std::vector<Id> others = unused;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    edges.insert(edges.end(), {unused[i], tail_in_any_order(std::move(others), depth + 1, last)});
  }
  return lattices_[std::move(key)] = tail_with(std::move(edges), depth);
}

void TableCompiler::add(Id centre, std::span<const Id> neighbours, bool in_any_order,
                        State result) {
  Id tail = tail_with({centre, result}, seen_.size());
  if (in_any_order) {
    std::vector<Id> unused(neighbours.begin(), neighbours.end());
    std::sort(unused.begin(), unused.end());
    tail = tail_in_any_order(std::move(unused), 0, tail);
  } else {
    auto set = neighbours.rbegin();
    for (std::size_t depth = seen_.size(); depth-- > 0;) {
      tail = tail_with({seen_[depth] ? *set++ : any_state_, tail}, depth);
    }
  }
  transitions_.push_back(tail);
}

std::vector<TableCompiler::Id> TableCompiler::tails_after(std::span<const Id> tails, int state) {
  std::vector<Id> after;
  StateSet undecided = sets_[any_state_];
  ++lists_made_;
  for (const Id tail : tails) {
    const std::vector<Id>& edges = *tails_[tail].edges;
    for (std::size_t i = 0; i < edges.size(); i += 2) {
      const Id next = edges[i + 1];
      if (!sets_[edges[i]][state] || last_listed_[next] == lists_made_) continue;
      // Dropping the tails that can no longer win lets equal nodes be found before they are built.
      const StateSet& centres = sets_[tails_[next].centre];
      if ((centres & undecided).none()) continue;
      if (tails_[next].matches_all_neighbours) undecided &= ~centres;
      last_listed_[next] = lists_made_;
      after.push_back(next);
    }
  }
  spend(tails.size() + after.size() + 16);
  return after;
}

TableCompiler::Id TableCompiler::node_for(const std::vector<Id>& tails, std::size_t depth) {
  std::vector<Id> key = tails;
  key.push_back(depth);
  if (const auto found = nodes_.find(key); found != nodes_.end()) return found->second;
  spend(0, key.size() + 16);
  std::vector<Id> values(states_);
  for (int state = 0; state < states_; ++state) {
    if (depth < seen_.size()) {
      values[state] = node_for(tails_after(tails, state), depth + 1);
      continue;
    }
    const auto winner = std::find_if(tails.begin(), tails.end(),
                                     [&](Id tail) { return sets_[tails_[tail].centre][state]; });
    values[state] = winner == tails.end() ? state : tails_[*winner].edges->back();
  }
  return nodes_[std::move(key)] = builder_.node(depth, values);
}

TreeTransition TableCompiler::finish() && {
  last_listed_.resize(tails_.size());
  const Id root = node_for(transitions_, 0);
  return std::move(builder_).finish(root);
}

}  // namespace gladder::life
