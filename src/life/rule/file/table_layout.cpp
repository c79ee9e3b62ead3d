#include "rule/file/table_layout.h"

#include <fmt/format.h>

#include "rule/scanner.h"
#include "rule/transition.h"

namespace gladder::life {
namespace {

struct TableNeighbourhood {
  std::string_view name;
  /// Where the diagram's neighbours come in the table's clockwise ring; -1 for those it lacks.
  std::vector<int> ring_places;
  std::string_view symmetries;
};

}  // namespace

TableLayout table_layout(std::string_view neighbourhood, std::string_view symmetry,
                         const LineReader& lines) {
  const std::vector<TableNeighbourhood> known = {
      {"vonneumann", {0, 3, 1, 2}, "none permute rotate4 rotate4reflect reflect_horizontal"},
      {"moore",
       {7, 1, 5, 3, 0, 6, 2, 4},
       "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"},
      {"hexagonal",
       {5, -1, -1, 2, 0, 4, 1, 3},
       "none permute rotate2 rotate3 rotate6 rotate6reflect"},
      {"onedimensional", {-1, 0, 1, -1}, "none permute reflect"},
  };
  const auto shape = std::find_if(known.begin(), known.end(), [&](const auto& candidate) {
    return candidate.name == lower_case(neighbourhood);
  });
  if (shape == known.end()) {
    lines.fail(
        fmt::format("neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional, not '{}'",
                    excerpt(neighbourhood)));
  }
  const std::string name = lower_case(symmetry);
  if (const auto names = split(shape->symmetries);
      std::find(names.begin(), names.end(), name) == names.end()) {
    lines.fail(fmt::format("symmetries '{}' do not exist for this neighborhood; it has: {}",
                           excerpt(symmetry), shape->symmetries));
  }

  TableLayout layout;
  layout.symmetry.in_any_order = name == "permute";
  std::vector<int> places;
  TreeTransition diagram;
  diagram.neighbours = static_cast<int>(shape->ring_places.size());
  for (int i = 0; i < diagram.neighbours; ++i) {
    if (shape->ring_places[i] < 0) continue;
    places.push_back(shape->ring_places[i]);
    layout.places.push_back(diagram.order()[i]);
  }
  const int ring = static_cast<int>(places.size());
  // In a ring of two, to reflect is to turn by half.
  const int turns = name.starts_with("rotate") ? name[6] - '0' : name == "reflect" ? 2 : 1;
  const int sides = ring > 2 && name.find("reflect") != name.npos ? 2 : 1;
  for (int side = 0; side < sides; ++side) {
    for (int turn = 0; turn < turns; ++turn) {
      auto& form = layout.symmetry.forms.emplace_back();
      for (const int place : places) {
        form.push_back(((side == 0 ? place : ring - place) + turn * ring / turns) % ring);
      }
    }
  }
  return layout;
}

}  // namespace gladder::life
