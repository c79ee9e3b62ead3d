#pragma once

#include <fmt/format.h>

#include <chrono>
#include <map>
#include <memory>
#include <mutex>
#include <random>
#include <string>

#include "route.h"

namespace gladder::web {

/// Holds a bounded number of things for pages, each under an id that no other page can guess.
template <class T>
class IdTable {
 public:
  static constexpr std::size_t kCapacity = 32;

  /// Messages call one of the things `noun`.
  explicit IdTable(std::string noun) : noun_(std::move(noun)) {}

  [[nodiscard]] std::string add(std::shared_ptr<T> thing) {
    std::random_device random;
    std::string id =
        fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
    add_as(id, std::move(thing));
    return id;
  }

  /// For a thing that had this id before.
  void add_as(const std::string& id, std::shared_ptr<T> thing) {
    const std::scoped_lock lock(mutex_);
    // A tab that crashed never said goodbye. Its place is taken back only when it is needed.
    if (entries_.size() >= kCapacity) {
      const auto long_ago = Clock::now() - std::chrono::hours(1);
      std::erase_if(entries_, [&](const auto& entry) { return entry.second.used < long_ago; });
    }
    if (entries_.size() >= kCapacity) {
      throw Refusal(
          Status::kTooMany,
          fmt::format("{} {}s are open, which is the limit; close a tab", kCapacity, noun_));
    }
    entries_[id] = {std::move(thing), Clock::now()};
  }

  [[nodiscard]] bool contains(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    return entries_.contains(id);
  }

  [[nodiscard]] std::shared_ptr<T> find(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(id);
    if (found == entries_.end()) {
      throw Refusal(Status::kNotFound, fmt::format("that {} is not open; open it again", noun_));
    }
    found->second.used = Clock::now();
    return found->second.thing;
  }

  std::shared_ptr<T> remove(const std::string& id) {
    std::shared_ptr<T> thing = find(id);
    const std::scoped_lock lock(mutex_);
    entries_.erase(id);
    return thing;
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    std::shared_ptr<T> thing;
    Clock::time_point used;
  };

  std::string noun_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace gladder::web
