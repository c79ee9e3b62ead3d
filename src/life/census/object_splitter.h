#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/lab.h"
#include "analysis/naming.h"
#include "rule/transition.h"

namespace gladder::life {

/// In reading order, each once.
using Cells = std::vector<Position>;

/// Cells that recur, in each generation of their period.
struct Cycle {
  std::vector<Cells> phases;
  Recurrence motion;
};

/// The rule as a table over the 3×3 square, if it has one. It has two states.
[[nodiscard]] std::optional<SquareTransition> as_square_transition(const Rule& rule);

/// Splits settled cells into the smallest objects that would do the same on their own.
class ObjectSplitter {
 public:
  explicit ObjectSplitter(Lab& lab);

  /// Nullopt unless the cells recur within `most` generations.
  [[nodiscard]] std::optional<Cycle> find_cycle(const Cells& cells, std::int64_t most);
  /// An apgcode for each object.
  [[nodiscard]] std::vector<std::string> split(const Cycle& cycle);

 private:
  [[nodiscard]] Cells next(const Cells& cells);
  [[nodiscard]] bool runs_alone(const Cycle& part);
  void split_group(std::vector<Cycle> islands, std::vector<std::string>& apgcodes);
  [[nodiscard]] std::string apgcode_of(const Cycle& object) const;

  Lab& lab_;
  std::optional<SquareTransition> square_;
  std::vector<Orientation> orientations_;
  /// The places of the 3×3 square that are no neighbours, as two are on a hexagonal grid.
  std::array<bool, 9> ignores_{};
};

}  // namespace gladder::life
