#include <array>

#include "format/reading.h"
#include "rule/scanner.h"

namespace gladder::life {
namespace {

struct BuiltInPattern {
  std::string_view name;
  std::string_view body;
};

constexpr auto kBuiltInPatterns = std::to_array<BuiltInPattern>({
    {"block", "2o$2o!"},
    {"beehive", "b2o$o2bo$b2o!"},
    {"loaf", "b2o$o2bo$bobo$2bo!"},
    {"boat", "2o$obo$bo!"},
    {"eater", "2o$obo$2bo$2b2o!"},
    {"blinker", "3o!"},
    {"toad", "b3o$3o!"},
    {"beacon", "2o$2o$2b2o$2b2o!"},
    {"pulsar",
     "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$"
     "2b3o3b3o!"},
    {"pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"},
    {"glider", "bo$2bo$3o!"},
    {"lwss", "bo2bo$o$o3bo$4o!"},
    {"mwss", "3bo$bo3bo$o$o4bo$5o!"},
    {"hwss", "3b2o$bo4bo$o$o5bo$6o!"},
    {"copperhead", "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"},
    {"r-pentomino", "b2o$2o$bo!"},
    {"pi-heptomino", "3o$obo$obo!"},
    {"acorn", "bo$3bo$2o2b3o!"},
    {"diehard", "6bo$2o$bo3b3o!"},
    {"rabbits", "o3b3o$3o2bo$bo!"},
    {"gosper-gun",
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$"
     "12b2o!"},
    {"infinite-growth", "3obo$o$3b2o$b2obo$obobo!"},
});

}  // namespace

std::vector<std::string_view> built_in_patterns() {
  std::vector<std::string_view> names;
  names.reserve(kBuiltInPatterns.size());
  for (const BuiltInPattern& pattern : kBuiltInPatterns) names.push_back(pattern.name);
  return names;
}

std::optional<std::string_view> built_in_pattern(std::string_view name) {
  std::string wanted = lower_case(name);
  std::replace_if(wanted.begin(), wanted.end(), [](char c) { return c == ' ' || c == '_'; }, '-');
  for (const BuiltInPattern& pattern : kBuiltInPatterns) {
    if (pattern.name == wanted) return pattern.body;
  }
  return std::nullopt;
}

}  // namespace gladder::life
