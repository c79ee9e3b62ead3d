#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "rule/file/rule_file.h"
#include "rule/file/table_compiler.h"
#include "rule/file/table_layout.h"
#include "rule/scanner.h"
#include "rule/table_lookup.h"

namespace gladder::life {
namespace {

class TableParser {
 public:
  explicit TableParser(LineReader lines) : lines_(lines) {}

  TableTransition parse() && {
    while (const auto line = next_section_line(lines_)) {
      if (const std::size_t colon = line->find(':'); colon != line->npos) {
        read_setting(lower_case(trim(line->substr(0, colon))), trim(line->substr(colon + 1)));
      } else if (const auto fields = split(*line, " \t,={}"); !fields.empty()) {
        end_settings();
        if (fields[0] == "var") {
          read_variable(fields);
        } else {
          read_transition(fields);
        }
      }
    }
    end_settings();
    return std::move(table_);
  }

 private:
  using Fields = std::vector<std::string_view>;

  void read_setting(const std::string& key, std::string_view value) {
    if (key == "symmetries") {
      symmetry_ = value;
    } else if (!table_.places.empty()) {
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

  void end_settings() {
    if (!table_.places.empty()) return;
    if (states_ == 0 || neighbourhood_.empty()) {
      lines_.fail("a table starts with the lines n_states:, neighborhood: and symmetries:");
    }
    table_.states = states_;
    table_.places = layout_.places;
    // The first choices are the single states.
    for (int state = 0; state < states_; ++state) {
      table_.choices.push_back({StateSet().set(state), {static_cast<State>(state)}});
    }
  }

  std::uint32_t choice_for(std::string_view field) const {
    if (const auto found = variables_.find(field); found != variables_.end()) return found->second;
    if (!is_digit(field[0])) {
      lines_.fail(fmt::format("'{}' is not a state or a declared variable", excerpt(field)));
    }
    return section_number(lines_, field, "a state", 0, states_ - 1);
  }

  void read_variable(const Fields& fields) {
    if (fields.size() < 3) lines_.fail("write a variable like var a={0,1,2}");
    TableTransition::Choice choice;
    for (const std::string_view field : std::span(fields).subspan(2)) {
      for (const State state : table_.choices[choice_for(field)].in_order) {
        if (!choice.has[state]) choice.in_order.push_back(state);
        choice.has.set(state);
      }
    }
    constexpr std::size_t kBytesForName = 96;
    lines_.budget().claim(static_cast<double>(kBytesForName + choice.in_order.capacity()));
    lines_.budget().claim_append(table_.choices);
    variables_[fields[1]] = table_.choices.size();
    table_.choices.push_back(std::move(choice));
  }

  std::uint32_t current_symmetry() {
    const auto [found, is_new] =
        symmetry_ids_.try_emplace(lower_case(symmetry_), table_.symmetries.size());
    if (is_new) table_.symmetries.push_back(layout_.symmetry);
    return found->second;
  }

  void read_transition(Fields fields) {
    if (const std::string_view digits = fields[0]; fields.size() == 1 && is_digit(digits[0])) {
      fields.clear();
      for (std::size_t i = 0; i < digits.size(); ++i) fields.push_back(digits.substr(i, 1));
    }
    const std::size_t result = table_.result_field();
    if (fields.size() != result + 1) {
      lines_.fail(
          fmt::format("a transition here has {} fields, not {}", result + 1, fields.size()));
    }

    TableTransition::Line line{.symmetry = current_symmetry()};
    // Golly binds the variables that recur in the order of their names.
    Fields recurring;
    const auto has_choice = [&](std::size_t field) {
      return table_.choices[line.choices[field]].in_order.size() > 1;
    };
    for (std::size_t i = 0; i <= result; ++i) {
      line.choices[i] = choice_for(fields[i]);
      if (has_choice(i) && std::count(fields.data(), &fields[i], fields[i]) == 1) {
        recurring.push_back(fields[i]);
      }
    }
    std::ranges::sort(recurring);
    line.variables.fill(TableTransition::kNoVariable);
    for (std::size_t i = 0; i <= result; ++i) {
      const auto found = std::ranges::find(recurring, fields[i]);
      if (found != recurring.end())
        line.variables[i] = static_cast<std::int16_t>(found - recurring.begin());
    }
    if (has_choice(result) && line.variables[result] == TableTransition::kNoVariable) {
      lines_.fail(fmt::format("the result '{}' must also be an input", excerpt(fields.back())));
    }
    lines_.budget().claim_append(table_.lines);
    table_.lines.push_back(line);
  }

  LineReader lines_;
  int states_ = 0;
  std::string_view neighbourhood_;
  std::string_view symmetry_ = "none";
  TableLayout layout_;
  std::map<std::string_view, std::uint32_t> variables_;
  std::map<std::string, std::uint32_t> symmetry_ids_;
  TableTransition table_;
};

}  // namespace

Transition parse_table_section(LineReader lines) {
  TableTransition table = TableParser(lines).parse();
  if (auto diagram = compile_table(table, lines.budget())) return std::move(*diagram);
  index_table(table, lines.budget());
  return table;
}

}  // namespace gladder::life
