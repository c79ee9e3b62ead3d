#include <fmt/format.h>

#include <ostream>

#include "format/comments.h"
#include "format/run_decoder.h"
#include "format/writing.h"
#include "read_budget.h"
#include "rule/definition.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

struct RleHeader {
  Point corner;
  std::optional<Point> size;
};

void read_rle_comment(std::string_view line, RleHeader& header, Reading& reading,
                      const LineReader& lines) {
  lines.require_within_limit(line);
  if (Scanner(line).take("#CXRLE")) {
    for (const std::string_view field : split(line)) {
      if (Scanner value(field); value.take("Pos=")) {
        header.corner = read_point(value.rest(), lines);
        reading.is_positioned = true;
      } else if (value.take("Gen=")) {
        reading.generation = read_generation(value.rest(), lines);
      }
    }
    return;
  }
  const std::string_view tag = line.substr(0, line.find_first_of(" \t"));
  const std::string_view text = line.substr(tag.size());
  const auto words = split(text);
  const bool is_point = words.size() == 2 && whole_number(words[0]) && whole_number(words[1]);
  if ((tag == "#P" || tag == "#R") && is_point) {
    if (!reading.is_positioned) header.corner = read_point(text, lines);
  } else if (tag == "#r") {
    reading.rule = trim(text);
    reading.rule_line = lines.line();
  } else if (tag == "#N" && reading.document.name.empty()) {
    reading.document.name = trim(text);
  } else if (tag == "#O") {
    read_comment(fmt::format("Author: {}", trim(text)), reading, lines);
  } else {
    read_comment(tag.size() <= 2 ? text : line.substr(1), reading, lines);
  }
}

/// Returns any cells on the same line, as where pasting has lost the line ends.
std::string_view read_rle_header(std::string_view line, RleHeader& header, Reading& reading,
                                 const LineReader& lines) {
  std::string_view cells;
  if (const std::size_t mark = line.find_first_of("$!"); mark != line.npos) {
    cells = line.substr(std::min(line.find_last_of(" \t", mark), mark));
    line.remove_suffix(cells.size());
  }
  lines.require_within_limit(line);
  Scanner scanner(line);
  const auto take_key = [&](std::string_view key) {
    scanner.take_while([](char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; });
    if (!scanner.take(key)) return false;
    scanner.take_while([](char c) { return c == ' ' || c == '\t' || c == '='; });
    return true;
  };
  const auto take_side = [&](std::string_view key) {
    const std::string_view digits = take_key(key) ? scanner.take_while(is_digit) : "";
    if (digits.empty()) lines.fail("write the header like x = 3, y = 3, rule = B3/S23");
    return read_big_number(digits, key, lines);
  };
  header.size = Point{take_side("x"), take_side("y")};
  if (take_key("rule")) {
    std::string_view rule = trim(scanner.rest());
    if (rule.ends_with(',')) rule.remove_suffix(1);
    reading.rule = rule;
    reading.rule_line = lines.line();
  } else if (scanner.rest().find('=') == line.npos && !scanner.done()) {
    lines.fail(fmt::format("expected 'rule =' in the header, not '{}'", excerpt(scanner.rest())));
  }
  return cells;
}

/// Keeps a rule file that starts at `line`, the current one, and runs to the end of the text.
void enclose_rule(std::string_view line, Reading& reading, const LineReader& lines) {
  lines.require_within_limit(line);
  lines.budget().claim(4 *
                       static_cast<double>(lines.line() + lines.rest().size()));  // It is copied.
  const auto words = split(line);
  if (words.size() < 2) lines.fail("@RULE needs a name after it");
  if (reading.rule.empty()) reading.rule = words[1];
  // Blank lines in front make its messages count lines as the whole file does.
  reading.enclosed_rules[fmt::format("{}.rule", words[1])] = {
      fmt::format("{}{}\n{}", std::string(lines.line() - 1, '\n'), line, lines.rest()),
      fmt::format("rule {}", excerpt(words[1]))};
}

bool has_rle_header(LineReader lines) {
  for (int others = 0; const auto line = lines.next_of_any_length();) {
    const std::string_view text = trim(*line);
    if (is_rle_header(text)) return true;
    if (text.empty() || text[0] == '#') continue;
    if (text.find('$') != text.npos || ++others > 16) break;
  }
  return false;
}

}  // namespace

bool is_rle_header(std::string_view line) {
  return (line.starts_with('x') || line.starts_with('X')) && trim(line.substr(1)).starts_with('=');
}

Reading read_rle(LineReader lines) {
  Reading reading;
  RleHeader header;
  const bool has_header = has_rle_header(lines);
  RunDecoder decoder(has_header ? RunDecoder::Dialect::rle : RunDecoder::Dialect::bare_rle,
                     arena_for(lines.budget()));
  bool is_open = true;
  while (const auto whole = lines.next_of_any_length()) {
    const std::string_view line = trim(*whole);
    if (line.empty()) continue;
    if (line.starts_with("@RULE")) {
      enclose_rule(line, reading, lines);
      break;
    }
    if (!is_open) {
      if (is_rle_header(line) && reading.document.warnings.empty()) {
        reading.document.warnings.push_back(
            fmt::format("read only the first pattern; another starts at line {}", lines.line()));
      }
    } else if (line[0] == '#') {
      read_rle_comment(line, header, reading, lines);
    } else if (is_rle_header(line)) {
      is_open = decoder.decode(read_rle_header(line, header, reading, lines), lines);
    } else if (has_header && !header.size) {
      reading.document.warnings.push_back(
          fmt::format("skipped line {}, before the header: '{}'", lines.line(), excerpt(line)));
    } else {
      is_open = decoder.decode(line, lines);
    }
  }
  reading.highest_state_line = decoder.highest_state_line();
  const auto& [left, top] = header.corner;
  reading.document.pattern = std::move(decoder).finish(lines).shifted(left, top);
  if (const auto& size = header.size) {
    reading.frame = Box{left, top, left + size->x - 1, top + size->y - 1};
    const auto box = reading.document.pattern.bounds();
    if (is_open && size->y > 0 && (!box || box->bottom < reading.frame->bottom)) {
      reading.document.warnings.emplace_back(
          "it has no closing '!' and fewer rows than its header says, so it may be cut off");
    }
  }
  return reading;
}

void write_rle(std::ostream& out, const Document& document) {
  const CentredView view(document, /*has_frame=*/true);
  const Box& box = view.frame;
  const BigInt& generation = view.pattern.generation();
  if (box.left != 0 || box.top != 0 || generation != 0 || document.topology != Topology()) {
    out << "#CXRLE Pos=" << box.left << ',' << box.top;
    if (generation != 0) out << " Gen=" << generation;
    out << '\n';
  }
  write_comment(out, "#N ", document.name);
  write_comments(out, "#C ", document, {.board_corner = view.board_corner});
  out << "x = " << box.width() << ", y = " << box.height() << ", rule = " << view.rule << '\n';
  const bool multistate = document.rule.states() > 2 || view.pattern.highest_state() > 1;
  write_runs(out, view, multistate ? RunAlphabet::multistate : RunAlphabet::two_state, "");
  if (const RuleDefinition& rule = RuleDefinition::of(document.rule); rule.is_enclosed) {
    write_comment(out << '\n', "", rule.file_text);
  }
}

}  // namespace gladder::life
