#include "read_budget.h"

#include <algorithm>

#include "gladder/error.h"

namespace gladder {

ReadBudget::ReadBudget(std::string_view name, const Context& context)
    : context_(context), subject_(std::string(name) + ": reading it"), claims_(context.memory) {}

void ReadBudget::claim(double bytes) {
  // Most claims are tiny, so the shared account is asked for some more than is needed.
  constexpr double kAhead = 1 << 16;
  if (claimed_ + bytes > static_cast<double>(claims_.size())) {
    claims_.resize(claimed_ + bytes + kAhead, subject_);
  }
  claimed_ += bytes;
}

void ReadBudget::release(double bytes) {
  claimed_ = std::max(claimed_ - bytes, 0.0);
  claims_.assign(static_cast<std::size_t>(claimed_));
}

void ReadBudget::require_room(double bytes) const {
  if (!memory().allows(bytes)) memory().refuse(subject_);
}

void ReadBudget::report() {
  unreported_ = 0;
  if (!context_.keep_going(0)) throw Interrupted();
}

}  // namespace gladder
