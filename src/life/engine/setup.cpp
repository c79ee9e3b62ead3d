#include "engine/setup.h"

#include <fmt/format.h>

#include <algorithm>

#include "gladder/error.h"
#include "platform/memory.h"

namespace gladder::life {
namespace {

/// For code that is not yet paged in and buffers for output, and for each stack and scratch space.
constexpr std::size_t kReserve = std::size_t{2} << 20;
constexpr std::size_t kReserveForThread = std::size_t{1} << 20;
constexpr double kTriflingBytes = 1 << 20;

}  // namespace

int MemoryBound::affordable_threads(std::size_t bytes, int wanted) {
  const int count = Threads(wanted).count();
  if (bytes == 0) return count;
  return static_cast<int>(std::clamp<std::size_t>(bytes / (8 * kReserveForThread), 1, count));
}

std::size_t MemoryBound::bytes() const { return bytes_ != 0 ? bytes_ : usable_memory() / 4 * 3; }

std::size_t MemoryBound::headroom(std::size_t own) const {
  const std::size_t resident = resident_memory();
  const std::size_t taken =
      resident - std::min(own, resident) + kReserve + threads_ * kReserveForThread;
  return bytes() - std::min(taken, bytes());
}

bool MemoryBound::allows(double more) const {
  // Small jobs under the default bound never pay for asking the system.
  if (bytes_ == 0 && more < kTriflingBytes) return true;
  if (more <= static_cast<double>(headroom())) return true;
  release_freed_memory();
  return more <= static_cast<double>(headroom());
}

void MemoryBound::make_the_most_of_it() const {
  constexpr std::size_t kSmallBound = std::size_t{128} << 20;
  if (bytes() < kSmallBound) release_code_pages();
}

void MemoryBound::refuse(std::string_view what) const {
  throw LimitError(fmt::format("{} needs more than the {} of memory allowed; {}", what,
                               describe_bytes(static_cast<double>(bytes())),
                               bytes_ != 0
                                   ? "allow more with --memory"
                                   : "try a larger machine, or set the bound with --memory"));
}

}  // namespace gladder::life
