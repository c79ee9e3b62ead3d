#include <fmt/format.h>

#include <array>
#include <ostream>
#include <utility>

#include "format/comments.h"
#include "format/rle_lines.h"
#include "format/run_decoder.h"
#include "format/writing.h"
#include "gladder/error.h"
#include "read_budget.h"
#include "rule/definition.h"
#include "rule/pairing.h"
#include "rule/registry.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

struct RleHeader {
  Point corner;
  std::optional<Point> size;
  /// The rule may be given twice: by the header, and by a #r line.
  std::string_view rule;
  std::string_view commented_rule;
  bool is_comment_later = false;
  /// The first "key = value" that means nothing to us.
  std::string_view unknown;
};

/// Whether two spellings are known to mean the same, without a search for rule files.
bool spell_one_rule(std::string_view a, std::string_view b) {
  const auto canonical = [](std::string_view text) {
    const RuleAndGrid spelled = split_at_suffix(text);
    const auto rule = parse_built_in_rule(spelled.rule);
    return (rule ? rule->name : std::string(spelled.rule)) + spelled.grid().suffix();
  };
  try {
    return a == b || canonical(a) == canonical(b);
  } catch (const InputError&) {
    return false;
  }
}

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
    reading.rule = header.commented_rule = trim(text);
    header.is_comment_later = true;
    reading.rule_line = lines.line();
  } else if (tag == "#N" && reading.document.name.empty()) {
    reading.document.name = trim(text);
  } else if (tag == "#O") {
    read_comment(fmt::format("Author: {}", trim(text)), reading, lines);
  } else {
    read_comment(tag.size() <= 2 ? text : line.substr(1), reading, lines);
  }
}

bool is_header_separator(char c) { return c == ' ' || c == '\t' || c == ',' || c == ';'; }

std::string_view take_header_key(Scanner& scanner) {
  return scanner.take_while([](char c) { return is_lower(to_lower(c)) || c == '_'; });
}

/// Takes all up to the next "key =", because a rule may hold commas and blanks.
std::string_view take_header_value(Scanner& scanner) {
  const std::string_view rest = scanner.rest();
  std::string_view value = rest;
  for (std::size_t at = 1; at < value.size(); ++at) {
    if (!is_header_separator(rest[at - 1])) continue;
    Scanner next(rest.substr(at));
    if (take_header_key(next).empty()) continue;
    next.take_while([](char c) { return c == ' ' || c == '\t'; });
    if (next.take("=") && next.peek() != '=') value = rest.substr(0, at);
  }
  scanner = Scanner(rest.substr(value.size()));
  while (!value.empty() && is_header_separator(value.back())) value.remove_suffix(1);
  return value;
}

void read_rle_header(std::string_view line, RleHeader& header, Reading& reading,
                     const LineReader& lines) {
  constexpr std::string_view kAdvice = "write the header like x = 3, y = 3, rule = B3/S23";
  lines.require_within_limit(line);
  std::optional<BigInt> width;
  std::optional<BigInt> height;
  for (Scanner scanner(line); scanner.take_while(is_header_separator), !scanner.done();) {
    const std::string_view item = scanner.rest();
    const std::string key = scanner.take("rule") ? "rule" : lower_case(take_header_key(scanner));
    const std::string_view sign =
        scanner.take_while([](char c) { return c == ' ' || c == '\t' || c == '='; });
    if (key == "x" || key == "y") {
      const std::string_view digits = scanner.take_while(is_digit);
      if (digits.empty()) lines.fail(kAdvice);
      (key == "x" ? width : height) = read_big_number(digits, key, lines);
    } else if (key == "rule") {
      header.rule = take_header_value(scanner);
      if (header.rule.empty()) continue;
      reading.rule = header.rule;
      header.is_comment_later = false;
      reading.rule_line = lines.line();
    } else if (sign.find('=') == sign.npos && scanner.rest().find('=') == sign.npos) {
      lines.fail(width && height
                     ? fmt::format("expected 'rule =' in the header, not '{}'", excerpt(item))
                     : std::string(kAdvice));
    } else {
      // Old files give a place on the screen as h and v. Any other key may be a slip for "rule".
      scanner = Scanner(item);
      const std::string_view whole = take_header_value(scanner);
      if (key != "h" && key != "v" && header.unknown.empty()) header.unknown = whole;
    }
  }
  if (!width || !height) lines.fail(kAdvice);
  header.size = Point{*width, *height};
}

void add_header_notes(const RleHeader& header, std::vector<std::string>& notes) {
  if (!header.unknown.empty()) {
    notes.push_back(fmt::format("skipped '{}' in the header", excerpt(header.unknown)));
  }
  if (header.rule.empty() || header.commented_rule.empty() ||
      spell_one_rule(header.rule, header.commented_rule)) {
    return;
  }
  notes.push_back(fmt::format("the header gives the rule '{}', and a #r line '{}'; took {}",
                              excerpt(header.rule), excerpt(header.commented_rule),
                              header.is_comment_later
                                  ? "the latter, as Golly 3 does, though Golly 5 takes the header's"
                                  : "the header's"));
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

bool has_rle_header(RleLines lines, const RleExtent& extent) {
  for (int others = 0; const auto line = lines.next();) {
    if (line->data() < extent.begin || line->starts_with('#')) continue;
    if (is_rle_header(*line)) return line->data() < extent.end;
    if (line->find('$') != line->npos || ++others > 16) break;
  }
  return false;
}

}  // namespace

bool is_rle_header(std::string_view line) {
  const auto opens_with = [](std::string_view text, std::string_view key) {
    Scanner scanner(text);
    return scanner.take(key) && trim(scanner.rest().substr(0, 80)).starts_with('=');
  };
  if (line.empty() || std::string_view("xyrhv").find(to_lower(line[0])) == line.npos) return false;
  if (opens_with(line, "x")) return true;
  // The keys may come in any order, but "x" is always among them.
  if (std::ranges::none_of(std::array{"y", "rule", "h", "v"},
                           [&](const char* key) { return opens_with(line, key); })) {
    return false;
  }
  for (std::size_t at = 1; at < line.size() && line[at] != '$' && line[at] != '!'; ++at) {
    if (is_header_separator(line[at - 1]) && opens_with(line.substr(at), "x")) return true;
  }
  return false;
}

Reading read_rle(const LineReader& start, Choice& choice) {
  Reading reading;
  RleHeader header;
  const RleExtent extent = chosen_rle(start, choice);
  RleLines pieces(start);
  const LineReader& lines = pieces.reader();
  const bool has_header = has_rle_header(pieces, extent);
  RunDecoder decoder(has_header ? RunDecoder::Dialect::rle : RunDecoder::Dialect::bare_rle,
                     arena_for(lines.budget()));
  bool is_open = true;
  std::optional<LineReader> last_line;
  while (const auto piece = pieces.next()) {
    const std::string_view line = *piece;
    // The rule file at the end of a text serves all of its patterns.
    if (line.starts_with("@RULE")) {
      enclose_rule(line, reading, lines);
      break;
    }
    if (!is_open || line.data() < extent.begin || line.data() >= extent.end) continue;
    if (line[0] == '#') {
      read_rle_comment(line, header, reading, lines);
    } else if (is_rle_header(line)) {
      const auto [keys, cells] = split_rle_header(line);
      read_rle_header(keys, header, reading, lines);
      is_open = decoder.decode(cells, lines);
    } else if (has_header && !header.size) {
      reading.document.warnings.push_back(
          fmt::format("skipped line {}, before the header: '{}'", lines.line(), excerpt(line)));
    } else {
      is_open = decoder.decode(line, lines);
    }
    last_line = lines;
  }
  add_header_notes(header, reading.document.warnings);
  reading.highest_state_line = decoder.highest_state_line();
  const auto& [left, top] = header.corner;
  reading.document.pattern =
      std::move(decoder).finish(last_line.value_or(lines)).shifted(left, top);
  reading.drawn_from = Point{left, top};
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
