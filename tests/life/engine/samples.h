#pragma once

// Seeded rules, grids and patterns for the engine tests.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <initializer_list>
#include <ostream>
#include <random>
#include <string>
#include <vector>

#include "gladder/life/pattern.h"
#include "gladder/life/rule.h"
#include "gladder/life/topology.h"

namespace gladder::life {

inline void PrintTo(const Pattern& pattern, std::ostream* out) {
  *out << pattern.population() << " cells at generation " << pattern.generation();
  if (const auto box = pattern.bounds()) {
    *out << " in " << box->left << "," << box->top << " to " << box->right << "," << box->bottom;
  }
}

/// Rows of '.' and 'O', with the first cell at (0, 0).
inline Pattern drawn(std::initializer_list<std::string_view> rows) {
  std::vector<Cell> cells;
  int y = 0;
  for (const std::string_view row : rows) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      if (row[x] == 'O') cells.push_back({x, y});
    }
    ++y;
  }
  return Pattern::from_cells(cells);
}

inline Pattern glider() { return drawn({".O.", "..O", "OOO"}); }
inline Pattern r_pentomino() { return drawn({".OO", "OO.", ".O."}); }

class Samples {
 public:
  explicit Samples(unsigned seed) : random_(seed) {}

  int between(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }
  bool one_in(int n) { return between(1, n) == 1; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
  }

  Pattern soup(std::int64_t width, std::int64_t height, int states = 2) {
    std::vector<State> cells(width * height);
    for (State& cell : cells) {
      const auto bits = random_();
      cell = bits % 8 == 0 ? (bits >> 8) % states : bits >> 3 & 1;
    }
    return Pattern::from_window(cells, width);
  }

  /// Any B/S rule, B0 included.
  Rule totalistic_rule() {
    if (one_in(4)) return {};
    const std::string birth = counts(one_in(3) ? 0 : 1);
    return Rule::parse(fmt::format("B{}/S{}", birth, counts(0)));
  }

  /// A rule of any kind on a 3×3 square.
  Rule square_rule() {
    const int states = one_of({3, 4, 5, 8, 24, 255, 256});
    const std::string birth = counts(2);
    switch (between(0, 6)) {
      case 0:
        return Rule::parse(fmt::format("{}/{}/{}", counts(0), birth, states));
      case 1:
        return Rule::parse("MAP" + base64(85) + "A");
      case 2:
        return Rule::parse(fmt::format("MAPA{}A/{}", base64(84), states));
      case 3:
        return Rule::parse(
            one_of({"B3-cnqy/S23-a4itz", "B2/S34H", "B13/S012V", "W22", "B2-a/S12", "B0134/S04V"}));
      default:
        return totalistic_rule();
    }
  }

  Rule range_rule(int range) {
    const char shape = one_of({'M', 'N', 'C'});
    const int most = shape == 'N' ? 2 * range * (range + 1) : 3 * range * range;
    const int low = between(most / 4, most / 2) + 1;
    const int states = one_of({0, 0, 3, 256});
    const int middle = between(0, 1);
    return Rule::parse(fmt::format("R{},C{},M{},S{}..{},B{}..{},N{}", range, states, middle,
                                   low - 1, std::min(most, low + most / 3), low,
                                   std::min(most, low + most / 6), shape));
  }

  /// A random decision tree under which empty space stays empty.
  Rule tree_rule() {
    constexpr int kNodesAtEachDepth = 4;
    const int states = between(2, 5);
    const int depth = one_of({5, 9});
    std::string text =
        fmt::format("@RULE Random\n@TREE\nnum_states={}\nnum_neighbors={}\nnum_nodes={}\n", states,
                    depth - 1, kNodesAtEachDepth * (depth - 1) + 1);
    for (int level = 1; level <= depth; ++level) {
      for (int node = 0; node < (level < depth ? kNodesAtEachDepth : 1); ++node) {
        text += std::to_string(level);
        for (int state = 0; state < states; ++state) {
          const int choice =
              node + state == 0 ? 0 : between(0, (level == 1 ? states : kNodesAtEachDepth) - 1);
          text += fmt::format(" {}", choice + (level == 1 ? 0 : kNodesAtEachDepth * (level - 2)));
        }
        text += '\n';
      }
    }
    return Rule::from_file_text(text);
  }

  Rule any_rule() {
    if (one_in(6)) return range_rule(between(1, 4));
    return one_in(5) ? tree_rule() : square_rule();
  }

  /// Dead edges or a torus: a literal board, or one of Golly's grids.
  Topology plain_grid(int width, int height) {
    const bool wraps = one_in(2);
    if (one_in(2)) return Topology::parse(fmt::format("{}{},{}", wraps ? 'T' : 'P', width, height));
    const int left = between(-50, 50);
    return Topology::board({left, 7, left + width - 1, height + 6},
                           wraps ? Edges::torus : Edges::dead);
  }

  Topology twisted_grid(int width, int height) {
    const int shift = between(-9, 9);
    const char* const shape = one_of({"T{0}{2:+},{1}", "T{0},{1}{2:+}", "K{0}*,{1}", "K{0},{1}*",
                                      "K{0}*+1,{1}", "K{0},{1}*+1", "C{0},{1}", "S{0}"});
    return Topology::parse(fmt::format(fmt::runtime(shape), width, height, shift));
  }

 private:
  std::string counts(int lowest) {
    std::string digits = lowest == 0 && one_in(2) ? "0" : "";
    for (int count = std::max(lowest, 1); count <= 8; ++count) {
      if (one_in(count == 1 ? 6 : 2)) digits += std::to_string(count);
    }
    return digits;
  }

  std::string base64(int length) {
    std::string text;
    while (length-- > 0)
      text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[between(0, 63)];
    return text;
  }

  std::mt19937 random_;
};

}  // namespace gladder::life
