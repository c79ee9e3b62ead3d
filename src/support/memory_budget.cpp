#include "gladder/memory_budget.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <string>
#include <utility>

#include "gladder/error.h"
#include "platform/memory.h"

namespace gladder {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;
/// Below this, the code that only starting and reading needed is a share of a bound worth having.
constexpr std::size_t kSmallBound = 128 * kMebibyte;

}  // namespace

struct MemoryBudget::Account {
  [[nodiscard]] std::size_t limit() const { return bytes != 0 ? bytes : usable_memory() / 4 * 3; }

  [[nodiscard]] bool has_room_for(double total) const {
    // Finding the default limit reads several files, which a small job need not wait for.
    return (bytes == 0 && total < 4 * kMebibyte) || total <= static_cast<double>(limit());
  }

  /// What was given back may still lie in the heap, where it counts for the process. Only a program
  /// that asked to have its process bounded has its heap trimmed.
  void trim_heap_if_needed() {
    if (process_bytes == 0 || freed < process_bytes / 64 || used + freed <= bytes) return;
    freed = 0;
    release_freed_memory();
  }

  /// Once, as the budget first gets tight.
  void release_code_if_needed() {
    if (process_bytes == 0 || process_bytes >= kSmallBound || used < bytes / 4 * 3) return;
    if (!has_released_code.exchange(true)) release_code_pages();
  }

  /// 0 for the default.
  std::size_t bytes = 0;
  /// What `for_process` was given, which is the figure that its user knows.
  std::size_t process_bytes = 0;
  std::atomic<std::size_t> used = 0;
  std::atomic<std::size_t> freed = 0;
  std::atomic<bool> has_released_code = false;
};

MemoryBudget::MemoryBudget(std::size_t limit) : account_(std::make_shared<Account>()) {
  account_->bytes = limit;
}

MemoryBudget MemoryBudget::for_process(std::size_t bytes) {
  // For what no budget counts: code that is yet to be paged in, stacks, and small allocations.
  constexpr std::size_t kUncounted = 15 * kMebibyte / 4;
  if (bytes == 0) return {};
  return_large_blocks_promptly();
  if (bytes < kSmallBound) release_code_pages();
  const std::size_t taken = resident_memory() + kUncounted + bytes / 256;
  // Even a bound that starting has passed already lets a small job run.
  MemoryBudget budget(std::max(bytes, taken + kMebibyte) - taken);
  budget.account_->process_bytes = bytes;
  return budget;
}

std::size_t MemoryBudget::limit() const { return account_->limit(); }

std::size_t MemoryBudget::used() const { return account_->used; }

std::size_t MemoryBudget::left() const { return limit() - std::min(used(), limit()); }

bool MemoryBudget::allows(double bytes) const {
  return account_->has_room_for(static_cast<double>(used()) + bytes);
}

void MemoryBudget::refuse(std::string_view what) const {
  const std::size_t stated = account_->process_bytes != 0 ? account_->process_bytes : limit();
  const std::string problem = fmt::format("{} needs more than the {} of memory allowed", what,
                                          describe_bytes(static_cast<double>(stated)));
  if (account_->bytes == 0) throw LimitError(problem + "; try a larger machine");
  throw LimitError(problem + "; allow more", Remedy::more_memory);
}

Reservation::Reservation(MemoryBudget budget) : budget_(std::move(budget)) {}

// The budget is copied, so that a reservation which was moved from is still an empty one.
Reservation::Reservation(Reservation&& other) noexcept
    // NOLINTNEXTLINE(performance-move-constructor-init)
    : budget_(other.budget()), size_(std::exchange(other.size_, 0)) {}

Reservation& Reservation::operator=(Reservation&& other) noexcept {
  std::swap(budget_, other.budget_);
  std::swap(size_, other.size_);
  return *this;
}

Reservation::~Reservation() { assign(0); }

bool Reservation::try_resize(double bytes) {
  if (bytes <= static_cast<double>(size_)) {
    assign(static_cast<std::size_t>(std::max(bytes, 0.0)));
    return true;
  }
  MemoryBudget::Account& account = *budget_.account_;
  std::size_t used = account.used;
  do {
    if (!account.has_room_for(static_cast<double>(used - size_) + bytes)) return false;
  } while (
      !account.used.compare_exchange_weak(used, used - size_ + static_cast<std::size_t>(bytes)));
  size_ = static_cast<std::size_t>(bytes);
  account.trim_heap_if_needed();
  account.release_code_if_needed();
  return true;
}

void Reservation::resize(double bytes, std::string_view what) {
  if (!try_resize(bytes)) budget_.refuse(what);
}

void Reservation::assign(std::size_t bytes) noexcept {
  MemoryBudget::Account& account = *budget_.account_;
  if (bytes > size_) {
    account.used += bytes - size_;
    account.trim_heap_if_needed();
  } else if (bytes < size_) {
    account.used -= size_ - bytes;
    account.freed += size_ - bytes;
  }
  size_ = bytes;
}

}  // namespace gladder
