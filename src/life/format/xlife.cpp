// Xlife's files. A section is a list of coordinates (#A, #R) or a picture (#P). Sections between
// "#B name" and #E form a block, which appears only where an #I line includes it:
//
//     #I :name x y turns flip delay
//
// That mirrors the block top to bottom if flip is -1, turns it clockwise, and moves it. A block
// with a delay is put down so many generations earlier than the rest, and all run together.

#include <fmt/format.h>

#include <map>
#include <utility>

#include "format/choice.h"
#include "format/comments.h"
#include "format/picture_row.h"
#include "gladder/error.h"
#include "gladder/life/simulation.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

// A few lines that each include a block twice can stand for any amount of work.
constexpr std::int64_t kMostIncludedCells = 10'000'000;
constexpr std::int64_t kLongestXlifeDelay = 20'000;
constexpr std::int64_t kMostDelayedCells = 500'000'000;
constexpr int kDeepestInclude = 64;

/// Takes (x, y) to origin + x * right + y * down.
struct XlifeFrame {
  Position origin;
  Position right = {1, 0};
  Position down = {0, 1};

  [[nodiscard]] Position turned(Position p) const {
    return {p.x * right.x + p.y * down.x, p.x * right.y + p.y * down.y};
  }
  [[nodiscard]] Position placed(Position p) const {
    return {origin.x + turned(p).x, origin.y + turned(p).y};
  }
};

struct XlifeInclude {
  std::string_view target;
  XlifeFrame frame;
  std::int64_t delay = 0;
  std::size_t line = 0;
};

/// A named block, or all that lies outside the blocks.
struct XlifeBlock {
  ListedPattern title;
  Pattern cells = {};
  std::vector<XlifeInclude> includes = {};
};

struct XlifeLine {
  std::string_view tag;
  std::string_view text;

  explicit XlifeLine(std::string_view line)
      : tag(line.substr(0, line.find_first_of(" \t"))), text(trim(line.substr(tag.size()))) {}

  /// Whether the text is nothing, or two numbers. "#R 23/3" is Life 1.05's rule, and no section.
  [[nodiscard]] bool opens_section() const {
    if (tag != "#A" && tag != "#R" && tag != "#P") return false;
    const auto words = split(text.substr(0, 100));
    return words.empty() || (words.size() == 2 && whole_number(words[0]) && whole_number(words[1]));
  }
  /// Whether it has the form of an include, and not of a comment that starts with "I".
  [[nodiscard]] bool includes() const {
    const auto words = split(text.substr(0, 200));
    return tag == "#I" && !words.empty() &&
           std::all_of(words.begin() + 1, words.end(), [](auto w) { return whole_number(w); });
  }
};

std::int64_t read_xlife_number(std::string_view word, const LineReader& lines) {
  constexpr std::int64_t kFarthest = std::int64_t{1} << 48;
  const auto number = whole_number(word);
  if (!number || *number < -kFarthest || *number > kFarthest) {
    lines.fail(fmt::format("expected a whole number of at most 2^48, not '{}'", excerpt(word)));
  }
  return *number;
}

Position read_xlife_position(std::string_view text, const LineReader& lines) {
  const auto words = split(text, " \t,;");
  if (words.size() != 2) {
    lines.fail(fmt::format("expected two numbers, x and y, not '{}'", excerpt(text)));
  }
  return {read_xlife_number(words[0], lines), read_xlife_number(words[1], lines)};
}

XlifeInclude read_xlife_include(std::string_view text, const LineReader& lines) {
  const auto words = split(text);
  if (words.empty() || words.size() > 6) lines.fail("write it like #I :name x y turns flip delay");
  const auto number = [&](std::size_t i) {
    return i < words.size() ? read_xlife_number(words[i], lines) : 0;
  };
  XlifeFrame frame{.origin = {number(1), number(2)}, .down = {0, number(4) == -1 ? -1 : 1}};
  for (std::int64_t turns = number(3) & 3; turns > 0; --turns) {
    frame.right = {-frame.right.y, frame.right.x};
    frame.down = {-frame.down.y, frame.down.x};
  }
  return {words[0], frame, std::max<std::int64_t>(number(5), 0), lines.line()};
}

/// Takes in a line that says something about the pattern, and holds no cells.
void read_xlife_remark(std::string_view line, Reading& reading, const LineReader& lines) {
  const auto [tag, text] = XlifeLine(line);
  const bool is_life = text == "life" || text == "life.r";
  if (tag == "#M" || (tag == "#U" && !is_life && text.find('/') == text.npos)) {
    lines.fail(fmt::format("Xlife's {} are not supported; save the pattern as RLE",
                           tag == "#M" ? "#M sections" : "own rule files"));
  }
  if (tag == "#R" || tag == "#U") {
    reading.rule = is_life ? "" : text;
    reading.rule_line = lines.line();
  } else if (tag == "#N" && reading.document.name.empty()) {
    reading.document.name = text;
  } else if (tag == "#O") {
    read_comment(fmt::format("Author: {}", text), reading, lines);
  } else {
    read_comment(line.substr(tag.size() <= 2 ? tag.size() : 1), reading, lines);
  }
}

/// The first is what lies outside the named blocks.
std::vector<XlifeBlock> read_xlife_blocks(LineReader lines, Reading& reading) {
  ReadBudget& budget = lines.budget();
  std::vector<XlifeBlock> blocks(1);
  PictureRows rows(lines);
  Canvas outside(arena_for(budget));
  std::optional<Canvas> inside;
  const auto close_block = [&] {
    if (inside) blocks.back().cells = std::move(*inside).finish();
    inside.reset();
  };
  Position offset;
  bool has_rows = false;
  while (const auto whole = lines.next()) {
    const std::string_view line = trim(*whole);
    Canvas& canvas = inside ? *inside : outside;
    if (line.empty()) {
      if (has_rows) ++offset.y;
    } else if (line[0] != '#' && line.find_first_of(".*OoXx") != line.npos) {
      rows.paint(canvas, offset, *whole, lines);
      has_rows = true;
      ++offset.y;
      reading.document.format = Format::life_105;
    } else if (line[0] != '#') {
      const Position cell = read_xlife_position(line, lines);
      canvas.paint_bits(offset.x + cell.x, offset.y + cell.y, 1);
    } else if (const XlifeLine key(line); key.opens_section() || key.tag == "#P") {
      offset = key.text.empty() ? Position() : read_xlife_position(key.text, lines);
      has_rows = false;
    } else if (key.tag == "#B" || key.tag == "#E") {
      close_block();
      offset = {};
      has_rows = false;
      if (key.tag == "#E") continue;
      budget.claim_append(blocks);
      blocks.push_back({{key.text, lines.line()}});
      inside.emplace(arena_for(budget));
    } else if (key.tag == "#I") {
      auto& includes = (inside ? blocks.back() : blocks.front()).includes;
      budget.claim_append(includes);
      includes.push_back(read_xlife_include(key.text, lines));
    } else {
      read_xlife_remark(line, reading, lines);
    }
  }
  if (inside) lines.fail("the last #B has no #E, so the file is cut off");
  blocks.front().cells = std::move(outside).finish();
  rows.add_notes(reading.document.warnings);
  return blocks;
}

/// Puts a block together with all that it includes.
class XlifeAssembly {
 public:
  XlifeAssembly(std::span<const XlifeBlock> blocks, ReadBudget& budget) : budget_(budget) {
    constexpr double kBytesOfEntry = 80;
    budget.claim(kBytesOfEntry * static_cast<double>(blocks.size()));
    // Of two blocks with one name, the first counts.
    for (const XlifeBlock& block : blocks) named_.insert({block.title.name, {&block, false}});
  }

  /// `rule` is the file's own.
  Pattern assemble(const XlifeBlock& block, std::string_view rule) {
    if (block.includes.empty()) return block.cells;
    place(block, {"", {}, 0, block.title.line}, 0);
    Pattern cells;
    std::optional<Automaton> automaton;
    for (auto stage = stages_.begin(); stage != stages_.end();) {
      const std::int64_t delay = stage->first;
      cells = cells | std::move(stage->second).finish();
      stage = stages_.erase(stage);
      const std::int64_t generations = delay - (stage == stages_.end() ? 0 : stage->first);
      if (generations == 0) break;
      if (!automaton) automaton.emplace(rule.empty() ? Rule() : Rule::parse(rule));
      cells = delayed(std::move(cells), *automaton, generations);
    }
    return cells;
  }

  /// Whether `assemble` has included every block that has a name.
  [[nodiscard]] bool has_used_all() const {
    return std::ranges::all_of(
        named_, [](const auto& entry) { return entry.first.empty() || entry.second.is_used; });
  }

 private:
  struct Named {
    const XlifeBlock* block;
    bool is_used;
  };

  Pattern delayed(Pattern cells, const Automaton& automaton, std::int64_t generations) {
    constexpr std::int64_t kStride = 64;
    Simulation simulation(automaton, std::move(cells), budget_.context());
    for (; generations > 0; generations -= kStride) {
      const std::int64_t steps = std::min(generations, kStride);
      delayed_cells_ += simulation.population() * steps;
      if (delayed_cells_ > kMostDelayedCells || automaton.reach() > 1) {
        throw LimitError(fmt::format(
            "{}: the delays would take too long to run; have Xlife save the pattern as plain cells",
            budget_.name()));
      }
      simulation.advance(steps);
    }
    return simulation.pattern();
  }

  const XlifeBlock& target_of(const XlifeInclude& include) {
    const std::string_view target = include.target;
    const auto found = target.starts_with(':') ? named_.find(target.substr(1)) : named_.end();
    if (found == named_.end() || found->first.empty()) {
      fail_at(budget_.name(), include.line,
              fmt::format("'{}' is no block of this file, and no other file is read; copy its "
                          "cells here, between '#B name' and '#E', and include ':name'",
                          excerpt(target)));
    }
    found->second.is_used = true;
    return *found->second.block;
  }

  /// `where` has the frame and the delay that all the includes up to here add up to.
  void place(const XlifeBlock& block, const XlifeInclude& where, int depth) {
    const auto refuse = [&](std::string_view problem) {
      throw LimitError(fmt::format("{}:{}: {}; have Xlife save the pattern as plain cells",
                                   budget_.name(), where.line, problem));
    };
    if (depth > kDeepestInclude) {
      fail_at(budget_.name(), where.line,
              "a block includes itself, or blocks are included over 64 deep; remove this line");
    }
    if (where.delay > kLongestXlifeDelay) refuse("the delays add up to over 20,000 generations");
    work_ += 1 + *block.cells.population().to_int64();
    if (work_ > kMostIncludedCells) refuse("the includes add up to over 10,000,000 cells");
    budget_.note_progress(1);

    const XlifeFrame& frame = where.frame;
    for (const Cell& cell : block.cells.cells()) {
      const Position at = frame.placed({*cell.x.to_int64(), *cell.y.to_int64()});
      stages_.try_emplace(where.delay, arena_for(budget_)).first->second.paint_bits(at.x, at.y, 1);
      budget_.note_progress(1);
    }
    for (const XlifeInclude& include : block.includes) {
      const auto& [origin, right, down] = include.frame;
      const XlifeFrame inner{frame.placed(origin), frame.turned(right), frame.turned(down)};
      place(target_of(include), {"", inner, where.delay + include.delay, include.line}, depth + 1);
    }
  }

  ReadBudget& budget_;
  std::map<std::string_view, Named> named_;
  /// The cells by their delay, the longest first.
  std::map<std::int64_t, Canvas, std::greater<>> stages_;
  std::int64_t work_ = 0;
  /// The population, summed over the generations that delays have run.
  BigInt delayed_cells_;
};

}  // namespace

bool is_xlife(LineReader lines) {
  // What opens with #P is Life 1.05 without its first line, unless it has what only Xlife has.
  bool may_be_life_105 = false;
  bool has_section = false;
  bool has_include = false;
  for (bool is_first = true; const auto whole = lines.next_of_any_length();) {
    const std::string_view line = trim(*whole);
    if (line.empty()) continue;
    if (std::exchange(is_first, false)) {
      may_be_life_105 = line.starts_with("#P") || line.starts_with("#Life");
    }
    if (line[0] != '#') {
      if (may_be_life_105) continue;
      return has_section && line[0] != '!';
    }
    const XlifeLine key(line);
    if (key.includes() && key.text.find(':') != line.npos) return true;
    has_include |= key.includes();
    has_section |= key.opens_section();
    const bool is_own = key.tag == "#E" ? key.text.empty() : key.opens_section() && key.tag != "#P";
    if (may_be_life_105 && (is_own || has_include || key.tag == "#U")) return true;
  }
  return has_include;
}

Reading read_xlife(const LineReader& lines, Choice& choice) {
  Reading reading;
  reading.document.format = Format::life_106;
  reading.is_positioned = true;
  ReadBudget& budget = lines.budget();
  const std::vector<XlifeBlock> all = read_xlife_blocks(lines, reading);
  const bool has_main = all.size() == 1 || !all[0].cells.empty() || !all[0].includes.empty();
  const auto blocks = std::span(all).subspan(has_main ? 0 : 1);

  const std::string name = reading.document.name;
  std::vector<ListedPattern> patterns;
  budget.claim_append(patterns, blocks.size());
  for (const XlifeBlock& block : blocks) patterns.push_back(block.title);
  if (has_main) patterns[0].name = name;
  const std::size_t index = choice.pick(patterns, budget);

  XlifeAssembly assembly(all, budget);
  reading.document.pattern = assembly.assemble(blocks[index], reading.rule);
  reading.document.name = patterns[index].name;
  if (assembly.has_used_all()) choice.drop_note();
  return reading;
}

}  // namespace gladder::life
