#include "workspace.h"

namespace gladder::web {
namespace {

std::optional<std::string> mark_of(const std::optional<life::Document>& document) {
  if (!document) return std::nullopt;
  return fmt::format("{:x} {} {}", document->pattern.hash(),
                     document->pattern.generation().to_string(), automaton_of(*document).name());
}

}  // namespace

Workspace::Workspace(const Context& shared, const ServerOptions& options)
    : context{.memory = shared.memory, .threads = shared.threads, .stop = closing_.get_token()},
      first_pattern(options.pattern),
      first_mark(mark_of(first_pattern)),
      shelf(options.work_folder),
      pattern_folders_(options.pattern_folders) {
  for (const std::filesystem::path& folder : pattern_folders_) {
    if (std::error_code error; !std::filesystem::is_directory(folder, error))
      throw FileError(fmt::format("{}: there is no such folder of patterns", folder.string()));
  }
}

void Workspace::require_free_memory() const {
  constexpr double kForAnyRequest = 2 << 20;
  if (!context.memory.allows(kForAnyRequest))
    context.memory.refuse("all that is open in the viewer");
}

life::PatternCollection Workspace::collection(bool rescans) {
  const std::scoped_lock lock(collection_mutex_);
  if (rescans || !collection_) collection_ = life::PatternCollection(pattern_folders_, context);
  return *collection_;
}

std::vector<Route> all_routes() {
  std::vector<Route> all;
  for (const auto& routes : {life_routes(), edit_routes(), study_routes(), picture_routes(),
                             collection_routes(), ladder_routes()})
    all.insert(all.end(), routes.begin(), routes.end());
  return all;
}

}  // namespace gladder::web
