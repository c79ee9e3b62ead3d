#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gladder/context.h"
#include "gladder/life/draft.h"

namespace gladder::life {

/// The drafts that a piece of work has gone through, for undo and redo. Copies are cheap.
///
///     EditHistory history(draft);
///     history.record_edit("clear", history.present().cleared());
///     history.undo();
///
/// It keeps 1,000 steps. While over half of its budget is in use, it keeps only what fits in a
/// quarter, and the last step. Edits stay rather than runs, and new steps rather than old ones.
class EditHistory {
 public:
  explicit EditHistory(Draft first = {}, MemoryBudget memory = {});

  [[nodiscard]] const Draft& present() const;
  /// The lowest generation that is known since the last edit. The present follows from it.
  [[nodiscard]] const Pattern& earliest() const;

  // Each of these is a step, and drops the steps that were undone.

  /// `action` says in a word or two what was done.
  void record_edit(std::string action, Draft draft);
  /// Called "select". It is no step if the same is selected already.
  void record_selection(const std::optional<Box>& box);
  /// Called "run": another generation of the same cells, from `earliest` on. It can join a run that
  /// came just before, so that one undo takes back both.
  void record_run(Pattern pattern, bool joins_last = false);

  /// The actions that `undo` and `redo` would take back and repeat, if any.
  [[nodiscard]] std::optional<std::string> undo_action() const;
  [[nodiscard]] std::optional<std::string> redo_action() const;
  /// These return false if there is no such step.
  bool undo();
  bool redo();

  /// Replaces the file, whole or not at all, with the present and as many other steps as take
  /// 32 MiB more. A rule's own file is stored too. Throws FileError.
  void save(const std::filesystem::path& path) const;
  /// Throws FileError, LimitError, or InputError if the file is damaged or of a later version.
  [[nodiscard]] static EditHistory load(const std::filesystem::path& path,
                                        const Context& context = {});

 private:
  struct Step;

  [[nodiscard]] std::shared_ptr<const Step> stored(Step step) const;
  void push(Step step);
  void make_room();
  /// Only the present, and steps that hold `bytes` more than it does.
  [[nodiscard]] EditHistory trimmed(std::size_t bytes) const;

  MemoryBudget memory_;
  std::vector<std::shared_ptr<const Step>> steps_;
  std::size_t present_ = 0;
};

}  // namespace gladder::life
