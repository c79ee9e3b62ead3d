#include "engine/circuit/unroll.h"

#include <algorithm>
#include <utility>

namespace gladder::life {
namespace {

/// Each pair brings the rows above the first vector of a window out of the last, and those below
/// the last out of the first.
struct alignas(64) LaneOrders {
  std::uint32_t of_four_vectors[2][8] = {{7, 0, 1, 2, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 6, 7, 0}};
  std::uint32_t of_two_vectors[2][16] = {{15, 8, 9, 10, 11, 12, 13, 14, 0, 1, 2, 3, 4, 5, 6, 7},
                                         {8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 0}};
};
/// Only ever read.
constinit LaneOrders lane_orders;

class Unroller {
 public:
  enum class Shape { row, span, window, block };

  Unroller(const Circuit& circuit, Shape shape, int vector_bytes, int length, int rows = 1)
      : circuit_(circuit),
        shape_(shape),
        length_(length),
        rows_(rows),
        program_{vector_bytes, vector_bytes, {}},
        values_(circuit.nodes.size() * (rows + 2) * length, kUnknown) {}

  Program unroll() && {
    const std::vector<int> own_nodes = nodes_of_own_cell();
    const int margin = shape_ == Shape::span ? kCellsBeforeSpan : 0;
    for (int place = margin; place < length_ - margin; ++place) {
      for (int row = 0; row < rows_; ++row) {
        // The circuit's own order keeps its values short-lived.
        for (const int node : own_nodes) value(node, row, place);
        store_outputs(row, place);
      }
    }
    return std::move(program_);
  }

  Program edges() && {
    const auto across = std::ranges::find(circuit_.nodes, Kind::across, &Circuit::Node::kind);
    const int seen = across != circuit_.nodes.end() ? across->gate.operands[0] : 0;
    for (int index = 0; index < 2 * length_; ++index) {
      const Value edge = value(seen, index < length_ ? 0 : rows_ - 1, index % length_);
      emit({Op::store, {1, 0, {edge}}, Program::kOutput, index});
    }
    return std::move(program_);
  }

 private:
  using Kind = Circuit::Node::Kind;
  using Op = Program::Instruction::Op;
  using Value = std::uint16_t;
  static constexpr Value kUnknown = 0xffff;

  /// The gates that every cell needs at its own place.
  [[nodiscard]] std::vector<int> nodes_of_own_cell() const {
    std::vector<bool> is_needed(circuit_.nodes.size());
    for (const Circuit::Output& output : circuit_.outputs) is_needed[output.node] = true;
    std::vector<int> nodes;
    for (auto index = static_cast<int>(is_needed.size()) - 1; index > 0; --index) {
      const Circuit::Node& node = circuit_.nodes[index];
      if (!is_needed[index] || node.kind != Kind::gate) continue;
      for (int i = 0; i < node.gate.arity; ++i) is_needed[node.gate.operands[i]] = true;
      nodes.push_back(index);
    }
    return {nodes.rbegin(), nodes.rend()};
  }

  void store_outputs(int row, int place) {
    std::vector<Value> results;
    for (const auto [node, negated] : circuit_.outputs) {
      const Value result = value(node, row, place);
      results.push_back(
          negated ? emit({Op::gate, {2, kJustOne, {result, emit({Op::gate, {0, 1}})}}}) : result);
    }
    const int reach = shape_ == Shape::row ? 1 : 0;
    for (int node = 1; node <= planes(); ++node) {
      for (int step = -reach; step <= reach; ++step) value(node, row + step, place);
    }
    for (int plane = 0; plane < planes(); ++plane)
      emit({Op::store, {1, 0, {results[plane]}}, Program::kOutput, index_of(plane, row, place)});
  }

  [[nodiscard]] int planes() const { return static_cast<int>(circuit_.outputs.size()); }

  [[nodiscard]] int index_of(int plane, int row, int place) const {
    if (shape_ == Shape::span) return place * planes() + plane;
    if (shape_ == Shape::block) return (row * planes() + plane) * length_ + place;
    const bool has_even_rows_first = shape_ == Shape::window && length_ == 4;
    return plane * length_ + (has_even_rows_first ? place % 2 * 2 + place / 2 : place);
  }

  /// Of any shape but a window: 0 above it, 1 within it and 2 below it.
  [[nodiscard]] int array_of(int row) const { return row < 0 ? 0 : row < rows_ ? 1 : 2; }

  Value value(int node, int row, int place) {
    Value& known = values_[(node * (rows_ + 2) + row + 1) * length_ + place];
    if (known != kUnknown) return known;
    const bool is_given = shape_ == Shape::block && array_of(row) != 1;
    return known = is_given ? emit({Op::load, {}, array_of(row), place})
                            : compute(circuit_.nodes[node], row, place);
  }

  Value compute(const Circuit::Node& node, int row, int place) {
    Gate gate = node.gate;
    const int step = node.argument;
    const bool is_window = shape_ == Shape::window;
    switch (node.kind) {
      case Kind::plane:
        return emit(
            {Op::load, {}, is_window ? 0 : array_of(row), index_of(node.argument, row, place)});
      case Kind::by_parity:
        return value(gate.operands[place % 2], row, place);
      case Kind::across:
        if (!is_window) return value(gate.operands[0], row + step, place);
        return shifted(value(gate.operands[0], row, place), step);
      case Kind::along: {
        const int other = (place + step + length_) % length_;
        const Value moved = value(gate.operands[0], row, other);
        if (other == place + step) return moved;
        return is_window ? permuted(moved, step) : shifted(moved, step);
      }
      case Kind::gate:
        break;
    }
    for (int i = 0; i < gate.arity; ++i) gate.operands[i] = value(gate.operands[i], row, place);
    return emit({Op::gate, gate});
  }

  Value shifted(Value bits, int step) {
    return emit({step < 0 ? Op::shift_left : Op::shift_right, {1, 0, {bits}}});
  }

  Value permuted(Value rows, int step) {
    const int side = step < 0 ? 0 : 1;
    if (orders_[side] == kUnknown) orders_[side] = emit({Op::load, {}, length_ == 4 ? 1 : 2, side});
    return emit({Op::permute, {2, 0, {rows, orders_[side]}}});
  }

  Value emit(const Program::Instruction& instruction) {
    program_.instructions.push_back(instruction);
    return static_cast<Value>(program_.instructions.size() - 1);
  }

  const Circuit& circuit_;
  Shape shape_;
  /// The vectors in a plane, or in one row of it.
  int length_;
  int rows_;
  Program program_;
  /// By node, row and place along.
  std::vector<Value> values_;
  std::array<Value, 2> orders_ = {kUnknown, kUnknown};
};

}  // namespace

Program unroll_row(const Circuit& circuit, int vector_bytes, int columns) {
  return Unroller(circuit, Unroller::Shape::row, vector_bytes, columns).unroll();
}

Program row_as_one_vector(const Circuit& circuit, int column_bytes, int columns) {
  Program program = unroll_row(circuit, column_bytes * columns, 1);
  program.column_bytes = column_bytes;
  return program;
}

Program unroll_span(const Circuit& circuit, int vector_bytes, int cells) {
  return Unroller(circuit, Unroller::Shape::span, vector_bytes, cells + 2 * kCellsBeforeSpan)
      .unroll();
}

Program unroll_window(const Circuit& circuit, int vector_bytes) {
  constexpr int kPlaneBytes = 32 * 32 / 8;
  return Unroller(circuit, Unroller::Shape::window, vector_bytes, kPlaneBytes / vector_bytes)
      .unroll();
}

BlockPrograms unroll_block(const Circuit& circuit, int rows, int columns) {
  const auto unroller = [&] { return Unroller(circuit, Unroller::Shape::block, 4, columns, rows); };
  return {unroller().edges(), unroller().unroll()};
}

Arrays arrays_of_window(void* planes) {
  return {planes, lane_orders.of_four_vectors, lane_orders.of_two_vectors, planes};
}

}  // namespace gladder::life
