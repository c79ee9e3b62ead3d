#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

namespace gladder {

/// The memory that a job may allocate, and how much of it is in use.
///
/// It counts what engines and readers hold, and the large patterns that they make for as long as
/// those live. What else the process holds plays no part. Copies share one account, so several jobs
/// can be held to one total. Any thread may use it.
class MemoryBudget {
 public:
  /// In bytes. 0 means three quarters of what the machine or container has.
  MemoryBudget(std::size_t limit = 0);

  /// For a program that wants its whole process kept within `bytes`: that, less what the process
  /// holds already. It also tells the allocator to return large blocks to the system.
  [[nodiscard]] static MemoryBudget for_process(std::size_t bytes);

  [[nodiscard]] std::size_t limit() const;
  [[nodiscard]] std::size_t used() const;
  [[nodiscard]] std::size_t left() const;
  /// Whether `bytes` more would be within the limit. A double, since estimates can be vast.
  [[nodiscard]] bool allows(double bytes) const;
  /// Throws LimitError: "`what` needs more than the 50 MiB of memory allowed".
  [[noreturn]] void refuse(std::string_view what) const;

 private:
  friend class Reservation;
  struct Account;

  std::shared_ptr<Account> account_;
};

/// A part of a budget, which is given back when this is destroyed. Take it before allocating.
class Reservation {
 public:
  explicit Reservation(MemoryBudget budget);
  Reservation(Reservation&& other) noexcept;
  Reservation& operator=(Reservation&& other) noexcept;
  ~Reservation();

  [[nodiscard]] const MemoryBudget& budget() const { return budget_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Returns false, changing nothing, if the budget has no room. Shrinking always succeeds.
  [[nodiscard]] bool try_resize(double bytes);
  /// The same, but refuses `what` if there is no room.
  void resize(double bytes, std::string_view what);
  /// Counts `bytes` even if that passes the limit, for memory that the job cannot do without.
  void assign(std::size_t bytes) noexcept;

 private:
  MemoryBudget budget_;
  std::size_t size_ = 0;
};

}  // namespace gladder
