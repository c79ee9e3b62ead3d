// Turns a list of transitions, of which the first to match wins, into a decision diagram.
//
// A transition is a path through an automaton that reads one neighbour at each step, in the
// diagram's order, and whose edges carry sets of states. One that takes its neighbours in any
// order is a lattice of paths. For each state of the centre, the subset construction makes the
// automaton of its transitions deterministic, keeping each subset in order of priority; equal
// nodes are shared, which makes it minimal. A diagram that reads the centre first is those
// automata side by side, and one that reads it last is their product; the smaller is kept. States
// that no edge tells apart are handled as one, so the work follows the size of the diagram and not
// the number of neighbourhoods that a table's variables stand for.

#include "rule/file/table_compiler.h"

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "rule/definition.h"
#include "rule/diagram.h"

namespace gladder::life {
namespace {

class TableCompiler {
 public:
  using Id = std::uint32_t;

  TableCompiler(const TableTransition& table, ReadBudget& budget);

  /// Adds a line of lower priority than all before. Throws TooIntricate, as does `finish`, when the
  /// work grows beyond reason.
  void add_line(const TableTransition::Line& line);
  [[nodiscard]] TreeTransition finish() &&;

 private:
  using Ids = std::vector<Id>;
  using IdMap = std::unordered_map<Ids, Id, IdListHash>;

  /// A node of an automaton: what is yet to be matched. The first ones stand for the new states.
  struct Tail {
    /// Pairs of a set and the tail that follows it.
    std::span<const Id> edges;
    bool always_matches = true;
    std::uint64_t last_list = 0;  // The last list that took it, so that none takes it twice.
  };
  struct StateClass {
    StateSet members;
    int first;
  };

  Id set_of(const StateSet& states);
  /// `neighbours` has a set for each one seen.
  void add(Id centre, std::span<const Id> neighbours, bool in_any_order, State result);
  Id tail_with(Ids edges);
  Id tail_in_any_order(Ids unused, std::size_t depth, State result);
  /// Divides the states into those that the edges of `tails` treat alike.
  std::vector<StateClass> classes_for(const Ids& tails);
  Ids tails_after(const Ids& tails, int state);
  Id first_match(const Ids& tails);
  /// Nullopt once all the work done is more than `most_work`.
  std::optional<Id> product(const Ids& by_centre, std::size_t depth, std::uint64_t most_work);
  /// The diagram of one deterministic automaton, below the centre's node.
  Id expansion(Id tail, std::size_t depth);
  void spend(std::size_t work, std::size_t words = 0);

  const TableTransition& table_;
  int states_;
  /// For each of the diagram's 4 or 8 neighbours, whether the table looks at it.
  std::vector<bool> seen_;
  std::vector<StateSet> sets_;
  std::unordered_map<StateSet, Id> set_ids_;
  Id any_state_ = 0;

  std::vector<Tail> tails_;
  /// Pairs of a set of centres and a tail.
  std::vector<std::pair<Id, Id>> transitions_;
  IdMap tail_ids_;
  IdMap lattices_;
  IdMap first_matches_;
  IdMap products_;
  std::unordered_map<Id, Id> expansions_;
  ReadBudget& budget_;
  DiagramBuilder builder_;

  std::uint64_t lists_made_ = 0;
  std::uint64_t most_work_;
  std::uint64_t work_ = 0;
  std::uint64_t words_ = 0;
};

std::vector<bool> neighbours_seen_by(const TableTransition& table) {
  TreeTransition diagram;
  diagram.neighbours = table.places.size() > 4 ? 8 : 4;
  std::vector<bool> seen;
  for (const Offset place : diagram.order().first(diagram.neighbours)) {
    seen.push_back(std::ranges::count(table.places, place) != 0);
  }
  return seen;
}

/// From a twentieth of a second to half a second. A short table is quick enough without a diagram.
std::uint64_t most_work_for(const TableTransition& table) {
  return std::min<std::uint64_t>((1 << 24) + (4096 * table.lines.size()), 1 << 27);
}

TableCompiler::TableCompiler(const TableTransition& table, ReadBudget& budget)
    : table_(table),
      states_(table.states),
      seen_(neighbours_seen_by(table)),
      tails_(states_),
      budget_(budget),
      builder_(states_, static_cast<int>(seen_.size()), budget),
      most_work_(most_work_for(table)) {
  any_state_ = set_of(~StateSet() >> (kMaxStates - states_));
}

TableCompiler::Id TableCompiler::set_of(const StateSet& states) {
  const auto [found, is_new] = set_ids_.try_emplace(states, sets_.size());
  spend(0, is_new ? sizeof(StateSet) / 2 : 0);
  if (is_new) sets_.push_back(states);
  return found->second;
}

void TableCompiler::spend(std::size_t work, std::size_t words) {
  constexpr std::uint64_t kMostWords = std::uint64_t{1} << 23;
  constexpr std::size_t kCostOfLookUp = 32;
  work_ += work + kCostOfLookUp;
  words_ += words == 0 ? 0 : words + kCostOfLookUp;
  budget_.note_progress(work + kCostOfLookUp);
  if (words != 0) budget_.claim(static_cast<double>((words + kCostOfLookUp) * sizeof(Id)));
  if (work_ > most_work_ || words_ > kMostWords)
    throw TooIntricate("it tells too many cases apart");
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

void TableCompiler::add_line(const TableTransition::Line& line) {
  const std::size_t result_field = table_.result_field();
  const TableTransition::Symmetry& symmetry = table_.symmetries[line.symmetry];
  // For each variable that recurs, its states and the place of the one that it has now.
  std::vector<std::pair<std::span<const State>, std::size_t>> bound(
      std::ranges::max(line.variables) + 1);
  Ids sets;
  for (std::size_t field = 0; field < result_field; ++field) {
    const TableTransition::Choice& choice = table_.choices[line.choices[field]];
    sets.push_back(set_of(choice.has));
    if (line.variables[field] >= 0) bound[line.variables[field]].first = choice.in_order;
  }
  double bindings = 1;
  for (const auto& [states, place] : bound) bindings *= static_cast<double>(states.size());
  if (bindings > 1 << 18) throw TooIntricate("its variables take too many values together");
  const auto next_binding = [&] {
    for (auto& [states, place] : bound) {
      if (++place < states.size()) return true;
      place = 0;
    }
    return false;
  };

  State result = table_.choices[line.choices[result_field]].in_order[0];
  Ids neighbours;
  do {
    for (std::size_t field = 0; field <= result_field; ++field) {
      if (line.variables[field] < 0) continue;
      const auto& [states, place] = bound[line.variables[field]];
      if (field < result_field) sets[field] = set_of(StateSet().set(states[place]));
      if (field == result_field) result = states[place];
    }
    for (const std::vector<int>& form : symmetry.forms) {
      neighbours.clear();
      for (const int neighbour : form) neighbours.push_back(sets[1 + neighbour]);
      add(sets[0], neighbours, symmetry.in_any_order, result);
    }
  } while (next_binding());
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

}  // namespace

std::optional<TreeTransition> compile_table(const TableTransition& table,
                                            const ReadBudget& budget) {
  // With a budget of its own, an attempt that fails leaves no claims behind.
  ReadBudget attempt(budget.name(), budget.context());
  try {
    TableCompiler compiler(table, attempt);
    for (const TableTransition::Line& line : table.lines) compiler.add_line(line);
    return std::move(compiler).finish();
  } catch (const TooIntricate&) {
    return std::nullopt;
  }
}

}  // namespace gladder::life
