#pragma once

// A small file can stand for more than fits in memory. Readers therefore claim memory before they
// take it, so that they stop with a message before the system stops them.

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "gladder/context.h"

namespace gladder {

/// The reading of one input, as a part of a job. All claims are given back when it is destroyed.
class ReadBudget {
 public:
  /// Messages call the input `name`.
  explicit ReadBudget(std::string_view name, const Context& context = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  void rename(std::string name) { name_ = std::move(name); }
  [[nodiscard]] const Context& context() const { return context_; }
  /// What a refusal says needs the memory.
  [[nodiscard]] std::string subject() const { return name_ + ": reading it"; }

  /// For memory that is held until the reading ends. Throws LimitError if there is no room.
  void claim(double bytes);
  /// Gives back a claim early.
  void release(double bytes);
  /// For memory that is soon freed again. Throws LimitError if there is no room.
  void require_room(double bytes) const;

  /// Claims what a vector or a string needs for `count` more elements.
  template <class Vector>
  void claim_append(const Vector& items, std::size_t count = 1) {
    if (items.size() + count <= items.capacity()) return;
    // For a moment the old block and one of twice its size are both held.
    const auto held = static_cast<double>(items.size() * sizeof(items[0]));
    claim(2 * held + static_cast<double>(count * sizeof(items[0])));
    release(held);
  }

  /// To be called for each line or block. Throws Interrupted if the job is to stop.
  void note_progress(std::size_t bytes_read) {
    unreported_ += bytes_read;
    if (unreported_ >= kBytesBetweenReports) report();
  }

  /// The same at once.
  void report();
  /// For a reader that knows how far it has come, from 0 to 1.
  void set_share_read(double share) { share_read_ = share; }

 private:
  static constexpr std::size_t kBytesBetweenReports = 1 << 20;

  Context context_;
  std::string name_;
  Reservation claims_;
  double claimed_ = 0;
  double share_read_ = 0;
  std::size_t unreported_ = 0;
};

/// To be called before a JSON text is parsed into a tree. Claims the tree's memory, and throws
/// LimitError, with the line, if it is nested more than 64 deep.
void require_json_within_limits(std::string_view text, ReadBudget& budget);

}  // namespace gladder
