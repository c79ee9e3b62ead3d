#include "gladder/life/edit_history.h"

#include <algorithm>
#include <numeric>
#include <tuple>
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

/// Weighs one draft after another, each without the squares that it shares with those it took.
class DraftScale {
 public:
  /// What the draft adds; or nullopt if that is over `most`, and then it is not taken.
  std::optional<std::size_t> take(const Draft& draft, std::size_t most = SIZE_MAX) {
    // Patterns may share a root that has no other reference.
    const NodePtr root = Tree::of(draft.document.pattern).root;
    bytes_ = bytes_of_text(draft.document);
    newly_met_.clear();
    weigh(root, most);
    if (bytes_ <= most) return bytes_;
    for (const Node* const node : newly_met_) met_.erase(node);
    return std::nullopt;
  }

 private:
  void weigh(const NodePtr& node, std::size_t most) {
    if (!node || bytes_ > most) return;
    if (node->is_shared()) {
      if (!met_.insert(node.get()).second) return;
      newly_met_.push_back(node.get());
    }
    bytes_ += sizeof(Node) + (node->is_leaf() ? node->planes().size_bytes() : sizeof(Quadrants));
    if (node->is_leaf()) return;
    for (const NodePtr& quadrant : node->quadrants()) weigh(quadrant, most);
  }

  std::unordered_set<const Node*> met_;
  std::vector<const Node*> newly_met_;
  std::size_t bytes_ = 0;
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

std::shared_ptr<const EditHistory::Step> EditHistory::stored(Step step) const {
  step.draft.document.warnings.clear();
  step.text_memory.emplace(memory_).assign(bytes_of_text(step.draft.document));
  return std::make_shared<const Step>(std::move(step));
}

void EditHistory::push(Step step) {
  auto added = stored(std::move(step));
  steps_.reserve(present_ + 2);
  if (!steps_.empty()) steps_.resize(present_ + 1);
  if (steps_.size() > kMostSteps) {
    // An old run can be made again, and an edit cannot.
    const auto older_end = steps_.begin() + (kMostSteps / 2);
    const auto spare = std::find_if(steps_.begin() + 1, older_end,
                                    [](const auto& old) { return old->kind != Step::Kind::edit; });
    steps_.erase(spare != older_end ? spare : steps_.begin());
  }
  steps_.push_back(std::move(added));
  present_ = steps_.size() - 1;
}

EditHistory EditHistory::trimmed(std::size_t bytes) const {
  std::vector<std::size_t> by_worth(steps_.size());
  std::iota(by_worth.begin(), by_worth.end(), 0);
  std::erase(by_worth, present_);
  std::ranges::sort(by_worth, {}, [&](std::size_t at) {
    return std::tuple(at > 0 && steps_[at]->kind != Step::Kind::edit,
                      std::max(at, present_) - std::min(at, present_), at);
  });
  DraftScale scale;
  scale.take(present());
  std::vector<bool> stays(steps_.size());
  stays[present_] = true;
  int misfits = 0;
  for (const std::size_t at : by_worth) {
    // To weigh many large steps in vain would be slow, so after a few only small ones are sought.
    const auto weight = scale.take(steps_[at]->draft, bytes >> (misfits < 8 ? 0 : 6));
    stays[at] = weight.has_value();
    misfits += weight ? 0 : 1;
    bytes -= weight.value_or(0);
  }

  EditHistory kept = *this;
  kept.steps_.clear();
  bool has_lost_edit = false;
  for (std::size_t at = 0; at < steps_.size(); ++at) {
    const Step& step = *steps_[at];
    if (!stays[at]) {
      has_lost_edit |= step.kind == Step::Kind::edit;
      continue;
    }
    if (at == present_) kept.present_ = kept.steps_.size();
    // Its cells no longer follow from those of the step before.
    kept.steps_.push_back(std::exchange(has_lost_edit, false)
                              ? stored({Step::Kind::edit, step.action, step.draft})
                              : steps_[at]);
  }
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
