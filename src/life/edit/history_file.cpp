// The stored form of an EditHistory. In the terms of binary_file.h, it is "gladder history 1", the
// number of steps and that of the present one, from 0. Each step is then
//
//   its kind              a number: see Step::Kind
//   named texts           those of `texts_of` that differ from the step before
//   its pattern

#include <fmt/format.h>

#include <vector>

#include "edit/step.h"
#include "gladder/error.h"
#include "gladder/life/automaton.h"
#include "gladder/life/render.h"
#include "pattern/tree.h"
#include "pattern/within_grid.h"
#include "rule/definition.h"
#include "rule/lookup.h"
#include "rule/scanner.h"
#include "run/binary_file.h"

namespace gladder::life {
namespace {

constexpr BinaryKind kHistoryKind = {"history", 1, "the history of a pattern's edits"};

std::string text_of_box(const std::optional<Box>& box) {
  if (!box) return "";
  return fmt::format("{} {} {} {}", box->left.to_string(), box->top.to_string(),
                     box->right.to_string(), box->bottom.to_string());
}

NamedTexts texts_of(const std::string& action, const Draft& draft) {
  const Document& document = draft.document;
  const RuleDefinition& rule = RuleDefinition::of(document.rule);
  const Topology& grid = document.topology;
  std::string comments;
  for (const std::string& comment : document.comments) comments += comment + '\n';
  return {{"action", action},
          {"board", text_of_box(grid.is_literal() ? board_of(grid) : std::nullopt)},
          {"comments", comments},
          {"grid", grid.suffix()},
          {"name", document.name},
          {"rule", rule.name},
          {"rule file", rule.file_text},
          {"rule is enclosed", rule.is_enclosed ? "yes" : ""},
          {"selection", text_of_box(draft.selection)}};
}

/// A step as it was read, before the checksum has vouched for it.
struct StoredStep {
  std::uint64_t kind;
  NamedTexts changes;
  Pattern pattern;
};

/// Makes the drafts of stored steps, in their order.
class DraftRestorer {
 public:
  DraftRestorer(const BinaryReader& reader, const Context& context)
      : reader_(reader), context_(context) {}

  Draft restore(const StoredStep& step) {
    for (const auto& [name, text] : step.changes) texts_[name] = text;
    if (std::ranges::any_of(step.changes,
                            [](auto& text) { return text.first.starts_with("rule"); }))
      rule_ = rule();
    Document document{
        .pattern = step.pattern, .rule = rule_, .topology = grid(), .name = texts_["name"]};
    for (std::string_view rest = texts_["comments"]; !rest.empty();) {
      const std::size_t end = std::min(rest.find('\n'), rest.size() - 1);
      document.comments.emplace_back(rest.substr(0, end));
      rest.remove_prefix(end + 1);
    }
    const Automaton automaton(document.rule, document.topology);
    if (step.pattern.highest_state() >= automaton.states())
      reader_.refuse("a cell has no such state");
    require_within(step.pattern, document.topology);
    return Draft{std::move(document)}.with_selection(box("selection"));
  }

  [[nodiscard]] std::string action() { return texts_["action"]; }

 private:
  std::optional<Box> box(const std::string& name) {
    std::vector<BigInt> sides;
    for (const std::string_view side : split(texts_[name]))
      sides.push_back(reader_.number_in(std::string(side)));
    if (sides.empty()) return std::nullopt;
    if (sides.size() != 4) reader_.refuse("a box does not have four sides");
    return Box{sides[0], sides[1], sides[2], sides[3]};
  }

  Topology grid() {
    const std::string& suffix = texts_["grid"];
    const Topology shape = suffix.empty() ? Topology() : Topology::parse(suffix.substr(1));
    const std::optional<Box> board = box("board");
    return board ? Topology::board(*board, shape.edges()) : shape;
  }

  /// A rule's file may have changed or gone since. The stored text then stands in for it.
  Rule rule() {
    const std::string& name = texts_["rule"];
    const std::string& file = texts_["rule file"];
    RuleSources sources{{}, {}, context_};
    if (file.empty()) return find_rule(name, sources);
    if (texts_["rule is enclosed"].empty()) {
      try {
        Rule found = find_rule(name, sources);
        if (RuleDefinition::of(found).file_text == file) return found;
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it has gone.
      }
    }
    return Rule::from_file_text(file, name + ".rule");
  }

  const BinaryReader& reader_;
  const Context& context_;
  NamedTexts texts_;
  Rule rule_;
};

}  // namespace

void EditHistory::save(const std::filesystem::path& path) const {
  constexpr std::size_t kMostBytesAroundPresent = std::size_t{32} << 20;
  const EditHistory kept = trimmed(kMostBytesAroundPresent);
  // The writer looks for a square again only if it has several references.
  std::vector<NodePtr> roots;
  roots.reserve(kept.steps_.size());
  for (const auto& step : kept.steps_) roots.push_back(Tree::of(step->draft.document.pattern).root);

  BinaryWriter writer(path, kHistoryKind);
  writer.put_number(kept.steps_.size());
  writer.put_number(kept.present_);
  NamedTexts before;
  for (const auto& step : kept.steps_) {
    NamedTexts changes = texts_of(step->action, step->draft);
    std::erase_if(changes, [&](const auto& text) { return before[text.first] == text.second; });
    for (const auto& [name, text] : changes) before[name] = text;
    writer.put_number(static_cast<std::uint64_t>(step->kind));
    writer.put_texts(changes);
    writer.put_pattern(step->draft.document.pattern);
  }
  writer.finish();
}

EditHistory EditHistory::load(const std::filesystem::path& path, const Context& context) {
  constexpr std::uint64_t kMostStoredSteps = 1001;
  BinaryReader reader(path, kHistoryKind, context);
  const std::uint64_t count = reader.take_number();
  const std::uint64_t present = reader.take_number();
  if (present >= count || count > kMostStoredSteps) reader.refuse("its steps are miscounted");
  std::vector<StoredStep> stored;
  while (stored.size() < count)
    stored.push_back({reader.take_number(), reader.take_texts(), reader.take_pattern()});
  reader.finish();

  EditHistory history({}, context.memory);
  history.steps_.clear();
  DraftRestorer restorer(reader, context);
  for (const StoredStep& step : stored) {
    if (step.kind > static_cast<std::uint64_t>(Step::Kind::run))
      reader.refuse("a step is of no known kind");
    Draft draft = restorer.restore(step);
    history.push({static_cast<Step::Kind>(step.kind), restorer.action(), std::move(draft)});
  }
  history.present_ = present;
  return history;
}

}  // namespace gladder::life
