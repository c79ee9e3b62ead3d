#include "gladder/life/edit_history.h"

#include <unordered_set>
#include <utility>

#include "edit/step.h"
#include "pattern/tree.h"

namespace gladder::life {
namespace {

constexpr std::size_t kMostSteps = 1000;

std::size_t bytes_of_text(const Document& document) {
  std::size_t bytes = sizeof(Document) + document.name.size();
  for (const std::string& comment : document.comments)
    bytes += sizeof(std::string) + comment.size();
  return bytes;
}

/// Weighs one draft after another, each without the squares that it shares with those before.
class DraftScale {
 public:
  std::size_t weigh(const Draft& draft) {
    // Patterns may share a root that has no other reference.
    const NodePtr root = Tree::of(draft.document.pattern).root;
    return bytes_of_text(draft.document) + weigh(root);
  }

 private:
  std::size_t weigh(const NodePtr& node) {
    if (!node || (node->is_shared() && !met_.insert(node.get()).second)) return 0;
    if (node->is_leaf()) return sizeof(Node) + node->planes().size_bytes();
    std::size_t bytes = sizeof(Node) + sizeof(Quadrants);
    for (const NodePtr& quadrant : node->quadrants()) bytes += weigh(quadrant);
    return bytes;
  }

  std::unordered_set<const Node*> met_;
};

}  // namespace

EditHistory::EditHistory(Draft first, MemoryBudget memory) : memory_(std::move(memory)) {
  push({Step::Kind::edit, "", std::move(first)});
}

const Draft& EditHistory::present() const { return steps_[present_]->draft; }

const Pattern& EditHistory::earliest() const {
  const Pattern* earliest = &present().document.pattern;
  for (std::size_t at = present_; at > 0 && steps_[at]->kind != Step::Kind::edit; --at) {
    const Pattern& before = steps_[at - 1]->draft.document.pattern;
    if (before.generation() < earliest->generation()) earliest = &before;
  }
  return *earliest;
}

void EditHistory::push(Step step) {
  step.draft.document.warnings.clear();
  step.text_memory.emplace(memory_).assign(bytes_of_text(step.draft.document));
  auto added = std::make_shared<const Step>(std::move(step));
  steps_.reserve(present_ + 2);
  if (!steps_.empty()) steps_.resize(present_ + 1);
  if (steps_.size() > kMostSteps) steps_.erase(steps_.begin());
  steps_.push_back(std::move(added));
  present_ = steps_.size() - 1;
}

EditHistory EditHistory::trimmed(std::size_t bytes) const {
  DraftScale scale;
  scale.weigh(present());
  std::size_t held = 0;
  const auto fits = [&](std::size_t at) {
    return (held += scale.weigh(steps_[at]->draft)) <= bytes;
  };
  std::size_t first = present_;
  std::size_t last = present_;
  while (first > 0 && fits(first - 1)) --first;
  while (last + 1 < steps_.size() && fits(last + 1)) ++last;
  EditHistory kept = *this;
  kept.steps_.assign(&steps_[first], &steps_[last] + 1);
  kept.present_ = present_ - first;
  return kept;
}

void EditHistory::record_edit(std::string action, Draft draft) {
  make_room();
  push({Step::Kind::edit, std::move(action), std::move(draft)});
}

void EditHistory::record_selection(const std::optional<Box>& box) {
  Draft draft = present().with_selection(box);
  if (draft.selection != present().selection)
    push({Step::Kind::selection, "select", std::move(draft)});
}

void EditHistory::record_run(Pattern pattern, bool joins_last) {
  Draft draft = present();
  draft.document.pattern = std::move(pattern);
  if (joins_last && present_ > 0 && present_ + 1 == steps_.size() &&
      steps_[present_]->kind == Step::Kind::run) {
    --present_;
  } else {
    make_room();
  }
  push({Step::Kind::run, "run", std::move(draft)});
}

void EditHistory::make_room() {
  if (present_ > 0 && memory_.used() > memory_.left()) *this = trimmed(memory_.limit() / 4);
}

std::optional<std::string> EditHistory::undo_action() const {
  return present_ > 0 ? std::optional(steps_[present_]->action) : std::nullopt;
}

std::optional<std::string> EditHistory::redo_action() const {
  return present_ + 1 < steps_.size() ? std::optional(steps_[present_ + 1]->action) : std::nullopt;
}

bool EditHistory::undo() {
  if (present_ == 0) return false;
  --present_;
  return true;
}

bool EditHistory::redo() {
  if (present_ + 1 == steps_.size()) return false;
  ++present_;
  return true;
}

}  // namespace gladder::life
