#include "engine/setup.h"

#include <fmt/core.h>

#include <algorithm>

#include "gladder/error.h"
#include "process_memory.h"

namespace gladder::life {
namespace {

/// For stacks, code that is not yet paged in, buffers for output, and half-used huge pages.
constexpr std::size_t kReserve = std::size_t{4} << 20;

}  // namespace

std::size_t MemoryBound::bytes() const { return bytes_ != 0 ? bytes_ : usable_memory() / 4 * 3; }

std::size_t MemoryBound::headroom(std::size_t own) const {
  const std::size_t resident = resident_memory();
  const std::size_t taken = resident - std::min(own, resident) + kReserve;
  return bytes() - std::min(taken, bytes());
}

bool MemoryBound::allows(double more) const {
  // Small jobs under the default bound never pay for asking the system.
  if (bytes_ == 0 && more < static_cast<double>(kReserve) / 4) return true;
  if (more <= static_cast<double>(headroom())) return true;
  release_freed_memory();
  return more <= static_cast<double>(headroom());
}

void MemoryBound::refuse(std::string_view what) const {
  throw LimitError(fmt::format("{} needs more than the {} of memory allowed; {}", what,
                               describe_bytes(static_cast<double>(bytes())),
                               bytes_ != 0
                                   ? "allow more with --memory"
                                   : "try a larger machine, or set the bound with --memory"));
}

}  // namespace gladder::life
