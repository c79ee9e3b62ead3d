// A matrix as a JSON array of rows. The grammar has just two levels, so it is read straight into
// rows: there is no tree of values, and nesting cannot run away.

#include <fmt/format.h>

#include <ostream>

#include "format/board_rows.h"
#include "format/writing.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

class JsonMatrixReader {
 public:
  JsonMatrixReader(std::string_view text, std::string_view name) : rest_(text), name_(name) {}

  Reading read() && {
    read_array([&] {
      row_.clear();
      read_array([&] { row_.push_back(read_cell()); });
      if (const auto problem = rows_.add(row_, line_)) fail_at(name_, line_, *problem);
    });
    skip_blanks();
    if (!rest_.empty()) fail_expecting("nothing after the matrix");
    return std::move(rows_).finish(Format::json);
  }

 private:
  void read_array(const auto& read_element) {
    if (!take('[')) fail_expecting("'['");
    while (!take(']')) {
      read_element();
      if (take(',')) continue;
      if (take(']')) return;
      fail_expecting("',' or ']'");
    }
  }

  State read_cell() {
    if (rest_.size() > 1 && is_digit(rest_[0]) && (rest_[1] == ',' || rest_[1] == ']')) {
      const auto state = static_cast<State>(rest_[0] - '0');
      rest_.remove_prefix(1);
      return state;
    }
    const std::string_view field = rest_.substr(0, rest_.find_first_of(",[] \t\r\n"));
    if (field.empty()) fail_expecting("0 or 1");
    const auto state = state_in_field(field);
    if (!state)
      fail_at(name_, line_, describe_bad_field(field, rows_.height() + 1, row_.size() + 1));
    rest_.remove_prefix(field.size());
    return *state;
  }

  void skip_blanks() {
    for (; !rest_.empty() && static_cast<unsigned char>(rest_[0]) <= ' '; rest_.remove_prefix(1)) {
      if (rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n"))) ++line_;
    }
  }

  bool take(char wanted) {
    skip_blanks();
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[noreturn]] void fail_expecting(std::string_view wanted) const {
    const std::string_view found = rest_.substr(0, rest_.find_first_of("\r\n"));
    fail_at(name_, line_,
            fmt::format("expected {}, not {}; a JSON matrix is a list of rows, like [[0,1],[1,0]]",
                        wanted, found.empty() ? "the end" : "'" + excerpt(found) + "'"));
  }

  std::string_view rest_;
  std::string_view name_;
  std::size_t line_ = 1;
  std::vector<State> row_;
  BoardRows rows_;
};

}  // namespace

Reading read_json_matrix(std::string_view text, std::string_view name) {
  return JsonMatrixReader(text, name).read();
}

void write_json_matrix(std::ostream& out, const Document& document) {
  out << '[';
  if (const auto box = drawn_box(document)) {
    std::string line = "[";
    for_each_row(document.pattern, *box, [&](std::span<const State> row) {
      append_states(line, row, ",");
      out << line << ']';
      line = ",[";
    });
  }
  out << "]\n";
}

}  // namespace gladder::life
