#include "gladder/life/collection.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "gladder/error.h"
#include "rule/digest.h"
#include "rule/lookup.h"
#include "rule/scanner.h"

namespace gladder::life {

namespace fs = std::filesystem;

struct CollectedPattern {
  PatternCollection::Entry entry;
  /// Empty for a built-in pattern.
  fs::path file;
  /// The name, the group and some comments, in lower case.
  std::string text;
};

namespace {

CollectedPattern collected(std::string name, std::string group, fs::path file,
                           std::string_view comments) {
  const std::string key = file.empty() ? name : file.string();
  std::string id = fmt::format("{:016x}{:016x}", digest_with(1, key), digest_with(2, key));
  std::string text = lower_case(fmt::format("{}\n{}\n{}", name, group, comments));
  return {{std::move(id), std::move(name), std::move(group)}, std::move(file), std::move(text)};
}

bool has_pattern_extension(const fs::path& file) {
  constexpr auto kExtensions =
      std::to_array<std::string_view>({".rle", ".mc", ".cells", ".lif", ".life", ".mcl", ".zip"});
  fs::path name = lower_case(file.filename().string());
  if (name.extension() == ".gz") name = name.stem();
  return std::ranges::count(kExtensions, name.extension().string()) > 0;
}

/// Only for searching, so it does not matter how they are encoded.
std::string first_comments(const fs::path& file) {
  std::array<char, 512> start{};
  std::ifstream in(file, std::ios::binary);
  in.read(start.data(), start.size());
  std::string comments;
  for (const std::string_view line :
       split({start.data(), static_cast<std::size_t>(in.gcount())}, "\r\n")) {
    if (line.starts_with('#') || line.starts_with('!')) comments += line;
  }
  return comments;
}

bool lies_within(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path relative = fs::canonical(file, error).lexically_relative(folder);
  return !error && !relative.empty() && *relative.begin() != "..";
}

}  // namespace

struct PatternCollection::Index {
  void add_folder(const fs::path& folder, const std::string& title, const Context& context) {
    constexpr std::size_t kMostPatterns = 100'000;
    constexpr double kBytesOfPattern = 1500;
    const std::size_t first = patterns.size();
    std::error_code error;
    fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied,
                                        error);
    for (; at != fs::end(at) && patterns.size() < kMostPatterns; at.increment(error)) {
      if (!context.keep_going(0)) throw Interrupted();
      const fs::path& file = at->path();
      if (file.filename().string().starts_with('.')) {
        at.disable_recursion_pending();
      } else if (has_pattern_extension(file) && at->is_regular_file(error) &&
                 lies_within(file, folder)) {
        memory.resize(static_cast<double>(patterns.size() + 1) * kBytesOfPattern,
                      "the list of patterns");
        const fs::path group = (title / file.lexically_relative(folder)).parent_path();
        patterns.push_back(
            collected(file.filename().string(), group.string(), file, first_comments(file)));
      }
    }
    std::ranges::sort(std::span(patterns).subspan(first), {}, [](const CollectedPattern& pattern) {
      return std::pair(lower_case(pattern.entry.group), lower_case(pattern.entry.name));
    });
  }

  Reservation memory;
  std::vector<CollectedPattern> patterns = {};
};

PatternCollection::PatternCollection(const std::vector<fs::path>& folders, const Context& context) {
  auto index = std::make_shared<Index>(Index{Reservation(context.memory)});
  for (const fs::path& folder : folders) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (error || !fs::is_directory(real, error))
      throw FileError(fmt::format("{}: there is no such folder of patterns", folder.string()));
    index->add_folder(real, real.filename().string(), context);
  }
  for (const std::string_view name : built_in_patterns())
    index->patterns.push_back(collected(std::string(name), "Built in", {}, ""));
  for (const fs::path& golly : folders_of_golly()) {
    std::error_code error;
    const fs::path real = fs::canonical(golly / "Patterns", error);
    if (!error) index->add_folder(real, "Golly", context);
  }
  index_ = std::move(index);
}

std::vector<PatternCollection::Entry> PatternCollection::search(std::string_view words) const {
  const std::string wanted = lower_case(words);
  const std::vector<std::string_view> parts = split(wanted);
  const auto has_all = [&](std::string_view text) {
    return std::ranges::all_of(parts, [&](auto part) { return text.find(part) != text.npos; });
  };
  std::vector<Entry> found;
  for (const CollectedPattern& pattern : index_->patterns) {
    if (has_all(pattern.text)) found.push_back(pattern.entry);
  }
  std::ranges::stable_partition(
      found, [&](const Entry& entry) { return has_all(lower_case(entry.name)); });
  return found;
}

std::optional<Document> PatternCollection::open(std::string_view id, const Context& context) const {
  const auto found = std::ranges::find_if(
      index_->patterns, [&](const auto& pattern) { return pattern.entry.id == id; });
  if (found == index_->patterns.end()) return std::nullopt;
  Document document = found->file.empty() ? built_in_document(found->entry.name)
                                          : load_document_within(found->file, {}, context);
  if (document.name.empty()) document.name = found->entry.name;
  return document;
}

}  // namespace gladder::life
