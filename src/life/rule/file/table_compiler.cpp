#include "rule/file/table_compiler.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "gladder/error.h"
#include "read_budget.h"

namespace gladder::life {

TableCompiler::TableCompiler(int states, std::vector<bool> seen, ReadBudget& budget)
    : states_(states),
      seen_(std::move(seen)),
      tails_(states),
      budget_(budget),
      builder_(states, static_cast<int>(seen_.size()), budget) {
  any_state_ = set_of(~StateSet() >> (kMaxStates - states));
}

TableCompiler::Id TableCompiler::set_of(const StateSet& states) {
  const auto [found, is_new] = set_ids_.try_emplace(states, sets_.size());
  spend(0, is_new ? sizeof(StateSet) / 2 : 0);
  if (is_new) sets_.push_back(states);
  return found->second;
}

void TableCompiler::spend(std::size_t work, std::size_t words) {
  // A few seconds, and a few hundred megabytes.
  constexpr std::uint64_t kMostWork = std::uint64_t{1} << 29;
  constexpr std::uint64_t kMostWords = std::uint64_t{1} << 26;
  constexpr std::size_t kCostOfLookUp = 32;
  work_ += work + kCostOfLookUp;
  words_ += words == 0 ? 0 : words + kCostOfLookUp;
  budget_.note_progress(work + kCostOfLookUp);
  if (words != 0) budget_.claim(static_cast<double>((words + kCostOfLookUp) * sizeof(Id)));
  if (work_ > kMostWork || words_ > kMostWords) {
    throw TooIntricate(
        "its table tells too many cases apart; repeat fewer variables within a transition, or give "
        "the rule as a @TREE");
  }
}

TableCompiler::Id TableCompiler::tail_with(Ids edges) {
  const auto [found, is_new] = tail_ids_.try_emplace(std::move(edges), tails_.size());
  const Ids& kept = found->first;
  spend(0, is_new ? kept.size() : 0);
  if (is_new) tails_.push_back({kept, kept[0] == any_state_ && tails_[kept[1]].always_matches});
  return found->second;
}

TableCompiler::Id TableCompiler::tail_in_any_order(Ids unused, std::size_t depth, State result) {
  if (depth == seen_.size()) return result;
  if (!seen_[depth]) {
    return tail_with({any_state_, tail_in_any_order(std::move(unused), depth + 1, result)});
  }
  Ids key = unused;
  key.push_back(result);
  if (const auto found = lattices_.find(key); found != lattices_.end()) return found->second;
  spend(0, key.size());
  Ids edges;
  for (std::size_t i = 0; i < unused.size(); ++i) {
    if (i > 0 && unused[i] == unused[i - 1]) continue;
    Ids others = unused;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
    edges.insert(edges.end(), {unused[i], tail_in_any_order(std::move(others), depth + 1, result)});
  }
  return lattices_[std::move(key)] = tail_with(std::move(edges));
}

void TableCompiler::add(Id centre, std::span<const Id> neighbours, bool in_any_order,
                        State result) {
  Id tail = result;
  if (in_any_order) {
    Ids unused(neighbours.begin(), neighbours.end());
    std::sort(unused.begin(), unused.end());
    tail = tail_in_any_order(std::move(unused), 0, result);
  } else {
    auto set = neighbours.rbegin();
    for (std::size_t depth = seen_.size(); depth-- > 0;) {
      tail = tail_with({seen_[depth] ? *set++ : any_state_, tail});
    }
  }
  spend(0, 2);
  transitions_.emplace_back(centre, tail);
}

std::vector<TableCompiler::StateClass> TableCompiler::classes_for(const Ids& tails) {
  std::vector<StateSet> parts = {sets_[any_state_]};
  std::vector<bool> is_applied(sets_.size());
  spend(sets_.size() / 256);
  for (const Id tail : tails) {
    const auto edges = tails_[tail].edges;
    for (std::size_t i = 0; i < edges.size(); i += 2) {
      if (is_applied[edges[i]]) continue;
      is_applied[edges[i]] = true;
      spend(parts.size());
      for (std::size_t part = parts.size(); part-- > 0;) {
        const StateSet inside = parts[part] & sets_[edges[i]];
        if (inside.none() || inside == parts[part]) continue;
        parts[part] ^= inside;
        parts.push_back(inside);
      }
    }
  }
  std::vector<StateClass> classes;
  for (const StateSet& part : parts) {
    int first = 0;
    while (!part[first]) ++first;
    classes.push_back({part, first});
  }
  return classes;
}

TableCompiler::Ids TableCompiler::tails_after(const Ids& tails, int state) {
  Ids after;
  for (const Id tail : tails) {
    const auto edges = tails_[tail].edges;
    for (std::size_t i = 0; i < edges.size(); i += 2) {
      if (sets_[edges[i]][state]) after.push_back(edges[i + 1]);
    }
  }
  spend(tails.size() + after.size());
  return after;
}

TableCompiler::Id TableCompiler::first_match(const Ids& tails) {
  // Dropping the tails that can no longer win lets equal nodes be found before they are built.
  Ids key;
  ++lists_made_;
  for (const Id tail : tails) {
    if (std::exchange(tails_[tail].last_list, lists_made_) != lists_made_) key.push_back(tail);
    if (tails_[tail].always_matches) break;
  }
  if (tails_[key[0]].edges.empty()) return key[0];
  if (const auto found = first_matches_.find(key); found != first_matches_.end())
    return found->second;
  spend(0, key.size());

  std::map<Id, StateSet> leading_to;
  for (const auto& [members, first] : classes_for(key)) {
    leading_to[first_match(tails_after(key, first))] |= members;
  }
  Ids edges;
  for (const auto& [next, states] : leading_to) edges.insert(edges.end(), {set_of(states), next});
  return first_matches_[std::move(key)] = tail_with(std::move(edges));
}

std::optional<TableCompiler::Id> TableCompiler::product(const Ids& by_centre, std::size_t depth,
                                                        std::uint64_t most_work) {
  if (work_ > most_work) return std::nullopt;
  if (depth == seen_.size()) return builder_.node(depth, by_centre);
  if (const auto found = products_.find(by_centre); found != products_.end()) return found->second;
  spend(states_, by_centre.size());
  Ids values(states_);
  for (const auto& [members, first] : classes_for(by_centre)) {
    // Each automaton is deterministic, so each has just one tail after a state.
    const auto node = product(tails_after(by_centre, first), depth + 1, most_work);
    if (!node) return std::nullopt;
    for (int state = first; state < states_; ++state) {
      if (members[state]) values[state] = *node;
    }
  }
  return products_[by_centre] = builder_.node(depth, values);
}

TableCompiler::Id TableCompiler::expansion(Id tail, std::size_t depth) {
  const auto edges = tails_[tail].edges;
  if (edges.empty()) return tail;
  if (const auto found = expansions_.find(tail); found != expansions_.end()) return found->second;
  Ids values(states_);
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    const Id node = expansion(edges[i + 1], depth + 1);
    for (int state = 0; state < states_; ++state) {
      if (sets_[edges[i]][state]) values[state] = node;
    }
  }
  return expansions_[tail] = builder_.node(depth, values);
}

TreeTransition TableCompiler::finish() && {
  // With no match, a cell keeps its state.
  const Ids anything(std::count(seen_.begin(), seen_.end(), true), any_state_);
  Ids by_centre;
  for (int centre = 0; centre < states_; ++centre) {
    add(set_of(StateSet().set(centre)), anything, false, static_cast<State>(centre));
    Ids tails;
    for (const auto& [centres, tail] : transitions_) {
      if (sets_[centres][centre]) tails.push_back(tail);
    }
    by_centre.push_back(first_match(tails));
  }
  std::unordered_set<Id> automata;
  for (const auto& [subset, tail] : first_matches_) automata.insert(tail);
  // Unless it is the only hope, the product may cost little more than the other form would.
  const std::size_t branches = automata.size() * states_;
  const bool has_other_form = branches < DiagramBuilder::kMostBranches;
  const std::uint64_t most_work = has_other_form ? work_ + 4 * branches + (1 << 22) : UINT64_MAX;
  const auto last = product(by_centre, 0, most_work);
  if (last && builder_.nodes() <= automata.size()) return std::move(builder_).finish(*last);

  builder_ = DiagramBuilder(states_, static_cast<int>(seen_.size()), budget_);
  for (Id& tail : by_centre) tail = expansion(tail, 1);
  const Id root = builder_.node(0, by_centre);
  TreeTransition tree = std::move(builder_).finish(root);
  tree.centre_first = true;
  return tree;
}

}  // namespace gladder::life
