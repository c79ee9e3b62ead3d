#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "session.h"

namespace gladder::web {

/// Keeps the work of sessions in a folder, a file for each, so that it outlives a tab and the
/// server. The folder holds the 100 files that were saved last. Any thread may use it.
class Shelf {
 public:
  struct Item {
    std::string id;
    std::chrono::system_clock::time_point saved;
  };

  explicit Shelf(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// From now on the session is saved, if it has changed since it was made.
  void keep(const std::string& id, const std::shared_ptr<Session>& session);
  /// Why the session could not be saved last time, if it could not.
  [[nodiscard]] std::optional<std::string> trouble_with(const std::string& id) const;

  /// Saves what has changed: once a second, or less often if that takes over a twentieth of the
  /// time.
  void save_if_due();
  /// Ends the session's work, saves it one last time, and lets go of it. Does nothing unless it is
  /// kept.
  void put_away(const std::string& id);
  void put_all_away();

  /// The latest first.
  [[nodiscard]] std::vector<Item> items() const;
  /// Nullopt if there is no such work. Throws as `EditHistory::load` does.
  [[nodiscard]] std::optional<life::EditHistory> load(const std::string& id,
                                                      const Context& context) const;

 private:
  struct Kept {
    std::weak_ptr<Session> session;
    std::uint64_t saved_revision = 0;
    std::optional<std::string> trouble = {};
  };

  [[nodiscard]] std::filesystem::path file_of(const std::string& id) const;
  [[nodiscard]] std::map<std::string, Kept> all_kept() const;
  void save(const std::string& id, Kept kept);

  const std::filesystem::path folder_;
  mutable std::mutex mutex_;  // Guards `kept_`, and is never held for long.
  std::map<std::string, Kept> kept_;
  std::mutex saving_;  // Guards the folder and `next_save_`.
  std::chrono::steady_clock::time_point next_save_;
};

}  // namespace gladder::web
