#include "read_budget.h"

#include <algorithm>

#include "gladder/error.h"
#include "text_input.h"

namespace gladder {

ReadBudget::ReadBudget(std::string_view name, const Context& context)
    : context_(context), name_(name), claims_(context.memory) {}

void ReadBudget::claim(double bytes) {
  // Most claims are tiny, so the shared account is asked for some more than is needed.
  constexpr double kAhead = 1 << 16;
  if (claimed_ + bytes > static_cast<double>(claims_.size())) {
    claims_.resize(claimed_ + bytes + kAhead, subject());
  }
  claimed_ += bytes;
}

void ReadBudget::release(double bytes) {
  claimed_ = std::max(claimed_ - bytes, 0.0);
  claims_.assign(static_cast<std::size_t>(claimed_));
}

void ReadBudget::require_room(double bytes) const {
  if (!context_.memory.allows(bytes)) context_.memory.refuse(subject());
}

void ReadBudget::report() {
  unreported_ = 0;
  if (!context_.keep_going(share_read_)) throw Interrupted();
}

void require_json_within_limits(std::string_view text, ReadBudget& budget) {
  constexpr int kDeepest = 64;
  constexpr double kBytesPerValue = 100;
  int depth = 0;
  double values = 0;
  for (LineReader lines(text, budget); const auto line = lines.next_of_any_length();) {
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
  budget.claim(values * kBytesPerValue + 3 * static_cast<double>(text.size()));
}

}  // namespace gladder
