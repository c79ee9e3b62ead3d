#include <fmt/format.h>

#include "rule/file/rule_file.h"
#include "rule/file/table_compiler.h"
#include "rule/file/table_layout.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

class TableParser {
 public:
  explicit TableParser(LineReader lines) : lines_(lines) {}

  TreeTransition parse() && {
    while (const auto line = next_section_line(lines_)) {
      if (const std::size_t colon = line->find(':'); colon != line->npos) {
        read_setting(lower_case(trim(line->substr(0, colon))), trim(line->substr(colon + 1)));
      } else if (const auto fields = split(*line, " \t,={}"); !fields.empty()) {
        start_compiler();
        if (fields[0] == "var") {
          read_variable(fields);
        } else {
          read_transition(fields);
        }
      }
    }
    start_compiler();
    return std::move(*compiler_).finish();
  }

 private:
  using Fields = std::vector<std::string_view>;

  void read_setting(const std::string& key, std::string_view value) {
    if (key == "symmetries") {
      symmetry_ = value;
    } else if (compiler_) {
      lines_.fail("only symmetries can change after the first variable or transition");
    } else if (key == "n_states") {
      states_ = section_number(lines_, value, "n_states", 2, kMaxStates);
    } else if (key == "neighborhood" || key == "neighbourhood") {
      neighbourhood_ = value;
    } else {
      lines_.fail(fmt::format("'{}' is not n_states, neighborhood or symmetries", excerpt(key)));
    }
    if (!neighbourhood_.empty()) layout_ = table_layout(neighbourhood_, symmetry_, lines_);
  }

  void start_compiler() {
    if (compiler_) return;
    if (states_ == 0 || neighbourhood_.empty()) {
      lines_.fail("a table starts with the lines n_states:, neighborhood: and symmetries:");
    }
    compiler_.emplace(states_, layout_.seen, lines_.budget());
  }

  /// The states that a field stands for, in the order given.
  std::vector<State> members_of(std::string_view field) const {
    if (const auto found = variables_.find(field); found != variables_.end()) return found->second;
    if (!is_digit(field[0])) {
      lines_.fail(fmt::format("'{}' is not a state or a declared variable", excerpt(field)));
    }
    return {static_cast<State>(section_number(lines_, field, "a state", 0, states_ - 1))};
  }

  void read_variable(const Fields& fields) {
    if (fields.size() < 3) lines_.fail("write a variable like var a={0,1,2}");
    std::vector<State> members;
    StateSet listed;
    for (const std::string_view field : std::span(fields).subspan(2)) {
      for (const State state : members_of(field)) {
        if (!listed[state]) members.push_back(state);
        listed.set(state);
      }
    }
    variables_[fields[1]] = std::move(members);
  }

  TableCompiler::Id set_of(std::span<const State> members) {
    StateSet set;
    for (const State state : members) set.set(state);
    return compiler_->set_of(set);
  }

  void read_transition(Fields fields) {
    const std::size_t inputs = layout_.forms[0].size() + 1;
    if (const std::string_view digits = fields[0]; fields.size() == 1 && is_digit(digits[0])) {
      fields.clear();
      for (std::size_t i = 0; i < digits.size(); ++i) fields.push_back(digits.substr(i, 1));
    }
    if (fields.size() != inputs + 1) {
      lines_.fail(
          fmt::format("a transition here has {} fields, not {}", inputs + 1, fields.size()));
    }

    // A variable that occurs twice takes one value at a time, in Golly's order: by name, the first
    // changing fastest. The others stay sets.
    std::map<std::string_view, std::size_t> bound;
    std::vector<std::vector<State>> members;
    std::vector<TableCompiler::Id> sets;
    for (const std::string_view field : fields) {
      sets.push_back(set_of(members.emplace_back(members_of(field))));
      if (members.back().size() > 1 && std::count(fields.begin(), fields.end(), field) > 1) {
        bound[field] = 0;
      }
    }
    if (members.back().size() > 1 && !bound.contains(fields.back())) {
      lines_.fail(fmt::format("the result '{}' must also be an input", excerpt(fields.back())));
    }
    require_few_bindings(bound);
    State result = members.back()[0];
    do {
      for (std::size_t i = 0; i < fields.size(); ++i) {
        const auto binding = bound.find(fields[i]);
        if (binding == bound.end()) continue;
        const State state = members[i][binding->second];
        sets[i] = set_of({&state, 1});
        if (i == inputs) result = state;
      }
      add_symmetric_forms(sets, result);
    } while (next_binding(bound));
  }

  /// The compiler would refuse these too, but only after seconds of work.
  void require_few_bindings(const std::map<std::string_view, std::size_t>& bound) const {
    constexpr double kMostBindings = 1 << 21;
    double bindings = 1;
    for (const auto& [name, index] : bound)
      bindings *= static_cast<double>(variables_.at(name).size());
    if (bindings <= kMostBindings) return;
    lines_.refuse(
        "the variables that recur in this transition take over 2^21 values together; use a name "
        "twice only where both cells must be equal");
  }

  bool next_binding(std::map<std::string_view, std::size_t>& bound) const {
    for (auto& [name, index] : bound) {
      if (++index < variables_.at(name).size()) return true;
      index = 0;
    }
    return false;
  }

  void add_symmetric_forms(std::span<const TableCompiler::Id> sets, State result) {
    std::vector<TableCompiler::Id> neighbours;
    for (const auto& form : layout_.forms) {
      neighbours.clear();
      for (const int place : form) neighbours.push_back(sets[1 + place]);
      compiler_->add(sets[0], neighbours, layout_.in_any_order, result);
    }
  }

  LineReader lines_;
  int states_ = 0;
  std::string_view neighbourhood_;
  std::string_view symmetry_ = "none";
  TableLayout layout_;
  std::map<std::string_view, std::vector<State>> variables_;
  std::optional<TableCompiler> compiler_;
};

}  // namespace

TreeTransition parse_table_section(LineReader lines) { return TableParser(lines).parse(); }

}  // namespace gladder::life
