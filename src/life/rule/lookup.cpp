#include <fmt/core.h>

#include "gladder/error.h"
#include "rule/registry.h"

namespace gladder::life {

Rule Rule::parse(std::string_view text, const std::vector<std::filesystem::path>&) {
  auto definition = parse_built_in_rule(text);
  if (!definition) throw InputError(fmt::format("unknown rule '{}'", text));
  return std::move(*definition).to_rule();
}

}  // namespace gladder::life
