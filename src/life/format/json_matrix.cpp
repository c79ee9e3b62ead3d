// A matrix as a JSON array of rows. The grammar has just two levels, so it is read straight into
// rows: there is no tree of values, and nesting cannot run away.
//
// A coding site poses one as `Input: board = [[...]]`, among text that is passed over.

#include <fmt/format.h>

#include <ostream>

#include "format/board_rows.h"
#include "format/writing.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

/// Where the first matrix starts that follows "=" or "Input:", or npos.
std::size_t find_posed_matrix(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  for (std::size_t at = 0; (at = text.find('[', at)) != text.npos; ++at) {
    const std::size_t next = text.find_first_not_of(kBlanks, at + 1);
    if (next == text.npos || text[next] != '[') continue;
    // Markdown may have set the label in bold, or the matrix as code.
    const std::string_view label =
        text.substr(0, text.substr(0, at).find_last_not_of(" \t\r\n*`") + 1);
    if (label.ends_with('=') || label.ends_with("Input:") || label.ends_with("board:")) return at;
  }
  return text.npos;
}

class JsonMatrixReader {
 public:
  JsonMatrixReader(std::string_view text, ReadBudget& budget)
      : rest_(text), name_(budget.name()), budget_(budget), rows_(budget) {}

  Reading read() && {
    read_rows();
    skip_blanks();
    if (!rest_.empty()) fail_expecting("nothing after the matrix");
    return std::move(rows_).finish(Format::json);
  }

  Reading read_posed() && {
    skip(find_posed_matrix(rest_));
    read_rows();
    skip(std::min(rest_.find_first_not_of(" \t\r\n;`"), rest_.size()));
    // These would be more rows, after a bracket too many, or another of the problem's arguments.
    if (rest_.find_first_of(",[]") == 0) fail_expecting("nothing after the matrix");
    if (const std::size_t second = find_posed_matrix(rest_); second != rest_.npos) {
      skip(second);
      fail_at(name_, line_, "a second board starts here; give one at a time");
    }
    return std::move(rows_).finish(Format::json);
  }

 private:
  void read_rows() {
    read_array([&] {
      row_.clear();
      read_array([&] {
        budget_.claim_append(row_);
        row_.push_back(read_cell());
      });
      if (const auto problem = rows_.add(row_, line_)) fail_at(name_, line_, *problem);
    });
  }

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

  void skip(std::size_t bytes) {
    line_ += line_after(rest_.substr(0, bytes)) - 1;
    rest_.remove_prefix(bytes);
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
  ReadBudget& budget_;
  std::size_t line_ = 1;
  std::vector<State> row_;
  BoardRows rows_;
};

}  // namespace

Reading read_json_matrix(std::string_view text, ReadBudget& budget) {
  return JsonMatrixReader(text, budget).read();
}

bool is_posed_matrix(std::string_view text) {
  constexpr std::size_t kHead = 1 << 13;  // Room for a page of description above the example.
  return find_posed_matrix(text.substr(0, kHead)) != text.npos;
}

Reading read_posed_matrix(std::string_view text, ReadBudget& budget) {
  return JsonMatrixReader(text, budget).read_posed();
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
