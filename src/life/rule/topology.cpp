#include "gladder/life/topology.h"

#include <fmt/format.h>

#include "gladder/error.h"
#include "rule/scanner.h"
#include "text_input.h"

namespace gladder::life {
namespace {

constexpr std::int64_t kLongestGridSide = 2'000'000'000;
constexpr std::string_view kGridLetters = " PTKCS";  // In the order of Edges.

/// One side of a suffix, such as "30*+1".
struct GridSide {
  std::int64_t length = 0;
  bool twisted = false;
  std::int64_t shift = 0;
};

[[noreturn]] void refuse_grid(std::string_view suffix, std::string_view cause) {
  throw InputError(fmt::format("grid ':{}': {}", excerpt(suffix), cause));
}

GridSide take_grid_side(Scanner& scanner, std::string_view suffix) {
  const auto take_number = [&] {
    const auto number = is_digit(scanner.peek()) ? scanner.number() : 0;  // As in Golly.
    if (!number || *number > kLongestGridSide) {
      refuse_grid(suffix, "sides and shifts are numbers up to 2,000,000,000, as in :T30,20");
    }
    return *number;
  };
  GridSide side{.length = take_number()};
  side.twisted = scanner.take("*");
  if (scanner.take("+")) {
    side.shift = take_number();
  } else if (scanner.take("-")) {
    side.shift = -take_number();
  }
  side.twisted |= scanner.take("*");
  return side;
}

/// Why these sides make no grid, or nothing if they do.
std::string_view fault_in_sides(Edges edges, const GridSide& x, const GridSide& y) {
  const bool infinite = x.length == 0 || y.length == 0;
  const bool shifted = x.shift != 0 || y.shift != 0;
  const bool klein = edges == Edges::klein_bottle;
  if (infinite && edges != Edges::dead && edges != Edges::torus) {
    return "only P and T can have an infinite side";
  }
  if (edges == Edges::sphere && x.length != y.length) return "a sphere has one size, as in :S30";
  if ((x.twisted || y.twisted) && !klein) return "only a Klein bottle (K) takes a '*'";
  if (x.twisted && y.twisted) return "a Klein bottle has one twisted side; for two, use C";
  if (shifted && !klein && edges != Edges::torus) return "only T and K can have a shift";
  if (shifted && infinite) return "a grid with an infinite side cannot have a shift";
  if (x.shift != 0 && y.shift != 0) return "only one side can have a shift";
  if (klein && (x.twisted ? y : x).shift != 0) return "the shift must be on the twisted side";
  return {};
}

}  // namespace

Topology Topology::board(const Box& box, Edges edges) {
  if (edges != Edges::dead && edges != Edges::torus) {
    throw InputError("a board has dead edges or is a torus; other grids come from a suffix");
  }
  for (const BigInt& side : {box.width(), box.height()}) {
    if (side < 1 || side > kLongestGridSide) {
      throw InputError(fmt::format("a board's sides are from 1 to 2,000,000,000 cells, not {}",
                                   excerpt(side.to_string())));
    }
  }
  Topology board;
  board.edges_ = edges;
  board.width_ = *box.width().to_int64();
  board.height_ = *box.height().to_int64();
  board.corner_ = {box.left, box.top};
  board.literal_ = true;
  return board;
}

Topology Topology::parse(std::string_view suffix) {
  std::string compact(suffix);
  std::erase(compact, ' ');
  Scanner scanner(compact);
  Topology grid;
  for (std::size_t kind = 1; kind < kGridLetters.size() && grid.edges_ == Edges::plane; ++kind) {
    if (scanner.take(kGridLetters.substr(kind, 1))) grid.edges_ = static_cast<Edges>(kind);
  }
  if (scanner.done()) return {};
  if (grid.edges_ == Edges::plane) {
    refuse_grid(suffix, "it must start with P, T, K, C or S, as in :T30,20");
  }
  const GridSide x = take_grid_side(scanner, suffix);
  const bool has_height = scanner.take(",") && !scanner.done();
  const GridSide y = has_height ? take_grid_side(scanner, suffix) : GridSide{x.length};
  if (!scanner.done()) refuse_grid(suffix, "write the width, a comma and the height: :T30,20");
  if (const auto fault = fault_in_sides(grid.edges_, x, y); !fault.empty()) {
    refuse_grid(suffix, fault);
  }
  if (x.length == 0 && y.length == 0) return {};

  grid.width_ = x.length;
  grid.height_ = y.length;
  grid.corner_ = {-(x.length / 2), -(y.length / 2)};
  const bool klein = grid.edges_ == Edges::klein_bottle;
  grid.mirrors_x_ = grid.edges_ == Edges::cross_surface || x.twisted;
  grid.mirrors_y_ = grid.edges_ == Edges::cross_surface || (klein && !x.twisted);
  const auto effective_shift = [&](const GridSide& side) -> std::int64_t {
    if (side.shift == 0 || side.shift % side.length == 0) return 0;
    return klein ? 1 - side.length % 2 : side.shift % side.length;
  };
  grid.shift_x_ = effective_shift(x);
  grid.shift_y_ = effective_shift(y);
  return grid;
}

std::string Topology::suffix() const {
  if (edges_ == Edges::plane) return "";
  if (edges_ == Edges::sphere) return fmt::format(":S{}", width_);
  const auto side = [&](std::int64_t length, bool mirrors, std::int64_t shift) {
    return fmt::format("{}{}{}", length, mirrors && edges_ == Edges::klein_bottle ? "*" : "",
                       shift == 0 ? "" : fmt::format("{:+}", shift));
  };
  return fmt::format(":{}{},{}", kGridLetters[static_cast<std::size_t>(edges_)],
                     side(width_, mirrors_x_, shift_x_), side(height_, mirrors_y_, shift_y_));
}

}  // namespace gladder::life
