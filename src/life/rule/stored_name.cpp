#include "rule/stored_name.h"

#include "gladder/error.h"
#include "rule/map/map.h"
#include "rule/names.h"
#include "rule/registry.h"

namespace gladder::life {

std::string present_name_of(std::string_view stored) {
  // A built-in rule is stored by its spelling, so a well-known name here is that of a file.
  if (!rules_named(stored).empty()) return std::string(stored);
  try {
    const auto rule = parse_built_in_rule(stored);
    return rule && !rule->yields_to_file ? rule->name : std::string(stored);
  } catch (const InputError&) {
    return std::string(stored);
  }
}

std::optional<std::string> mirror_image_of_map(std::string_view name) {
  const auto map = read_map(name);
  if (!map || map->cells != kHexagonalCells) return std::nullopt;
  if (mirrored_hexagon(map->lives) == map->lives) return std::nullopt;
  return define_square_rule(map->lives).name;
}

}  // namespace gladder::life
