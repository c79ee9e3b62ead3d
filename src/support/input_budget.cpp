#include "input_budget.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "gladder/error.h"
#include "platform/memory.h"
#include "text_input.h"

namespace gladder {
namespace {

thread_local InputBudget* current_budget = nullptr;

}  // namespace

InputBudget::InputBudget(std::string_view name, std::size_t bound)
    : name_(name), bound_(bound), enclosing_(std::exchange(current_budget, this)) {
  if (bound_ == 0 && enclosing_ != nullptr) bound_ = enclosing_->bound_;
}

InputBudget::~InputBudget() {
  current_budget = enclosing_;
  // What was taken here is not in the enclosing one's account.
  if (enclosing_ != nullptr && has_measured_) enclosing_->credit_ = 0;
}

void InputBudget::measure(double wanted) {
  constexpr double kLeastCredit = 1 << 18;
  const auto bound = static_cast<double>(bound_ != 0 ? bound_ : usable_memory() / 4 * 3);
  const auto spare = [&] {
    return bound - static_cast<double>(resident_memory()) - wanted - 4 * kLeastCredit;
  };
  has_measured_ = true;
  double left = spare();
  if (left < 0) {
    release_freed_memory();
    left = spare();
  }
  if (left < 0) {
    throw LimitError(fmt::format(
        "{}: reading it needs more than the {} of memory allowed; {}", name_, describe_bytes(bound),
        bound_ != 0 ? "allow more with --memory" : "check the file, or try a larger machine"));
  }
  // Only a part, in case claims are too low.
  credit_ = std::max(left / 4, kLeastCredit);
}

void claim_memory(double bytes) {
  InputBudget* const budget = current_budget;
  if (budget == nullptr) return;
  budget->credit_ -= bytes;
  if (budget->credit_ < 0) budget->measure(bytes);
}

void require_modest_json(std::string_view text, std::string_view name) {
  constexpr int kDeepest = 64;
  constexpr double kBytesPerValue = 100;
  int depth = 0;
  double values = 0;
  for (LineReader lines(text, name); const auto line = lines.next_of_any_length();) {
    bool in_string = false;  // No string of JSON has a line end.
    for (std::size_t at = 0; at < line->size(); ++at) {
      const char c = (*line)[at];
      in_string ^= c == '"';
      if (in_string) {
        at += c == '\\' ? 1 : 0;
      } else if (c == '[' || c == '{') {
        if (++depth > kDeepest) lines.refuse("the JSON is nested more than 64 deep; flatten it");
        ++values;
      } else if (c == ']' || c == '}') {
        depth = std::max(depth - 1, 0);
      } else if (c == ',') {
        ++values;
      }
    }
  }
  const InputBudget budget(name);
  claim_memory(values * kBytesPerValue + 3 * static_cast<double>(text.size()));
}

}  // namespace gladder
