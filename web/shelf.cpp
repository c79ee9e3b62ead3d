#include "shelf.h"

#include <algorithm>

#include "gladder/error.h"

namespace gladder::web {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kHistoryExtension = ".history";

/// An id becomes a file's name, so nothing else may pass for one.
bool is_id(std::string_view text) {
  return text.size() == 32 && text.find_first_not_of("0123456789abcdef") == text.npos;
}

}  // namespace

fs::path Shelf::file_of(const std::string& id) const {
  return folder_ / (id + std::string(kHistoryExtension));
}

void Shelf::keep(const std::string& id, const std::shared_ptr<Session>& session) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(kept_, [](const auto& entry) { return entry.second.session.expired(); });
  kept_.try_emplace(id, Kept{session});
}

std::optional<std::string> Shelf::trouble_with(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = kept_.find(id);
  return found != kept_.end() ? found->second.trouble : std::nullopt;
}

std::map<std::string, Shelf::Kept> Shelf::all_kept() const {
  const std::scoped_lock lock(mutex_);
  return kept_;
}

void Shelf::save(const std::string& id, Kept kept) {
  constexpr std::size_t kMostItems = 100;
  const std::shared_ptr<Session> session = kept.session.lock();
  const std::shared_ptr<const Desk> desk = session ? session->published_desk() : nullptr;
  if (!desk || desk->revision == kept.saved_revision) return;
  try {
    if (fs::create_directories(folder_)) fs::permissions(folder_, fs::perms::owner_all);
    desk->history.save(file_of(id));
    kept = {session, desk->revision};
    for (std::vector<Item> all = items(); all.size() > kMostItems; all.pop_back())
      fs::remove(file_of(all.back().id));
  } catch (const std::exception& error) {
    kept.trouble = error.what();
  }
  const std::scoped_lock lock(mutex_);
  kept_[id] = std::move(kept);
}

void Shelf::save_if_due() {
  const std::scoped_lock turn(saving_);
  const auto start = std::chrono::steady_clock::now();
  if (start < next_save_) return;
  for (const auto& [id, kept] : all_kept()) save(id, kept);
  const auto taken = std::chrono::steady_clock::now() - start;
  next_save_ =
      start + std::max<decltype(next_save_)::duration>(std::chrono::seconds(1), 20 * taken);
}

void Shelf::put_all_away() {
  for (const auto& [id, kept] : all_kept()) put_away(id);
}

void Shelf::put_away(const std::string& id) {
  const std::scoped_lock turn(saving_);
  const auto all = all_kept();
  if (!all.contains(id)) return;
  if (const std::shared_ptr<Session> session = all.at(id).session.lock()) session->close();
  save(id, all.at(id));
  const std::scoped_lock lock(mutex_);
  kept_.erase(id);
}

std::vector<Shelf::Item> Shelf::items() const {
  std::vector<Item> items;
  std::error_code error;
  for (fs::directory_iterator at(folder_, error); at != fs::end(at); at.increment(error)) {
    const fs::path& file = at->path();
    if (file.extension() != kHistoryExtension || !is_id(file.stem().string())) continue;
    const auto saved = std::chrono::file_clock::to_sys(at->last_write_time(error));
    if (!error) items.push_back({file.stem().string(), saved});
  }
  std::ranges::sort(items, std::greater(), &Item::saved);
  return items;
}

std::optional<life::EditHistory> Shelf::load(const std::string& id, const Context& context) const {
  if (std::error_code error; !is_id(id) || !fs::exists(file_of(id), error)) return std::nullopt;
  return life::EditHistory::load(file_of(id), context);
}

}  // namespace gladder::web
