// The program is a reduced decision diagram with a gate for each node. A gate's table absorbs any
// negation, so a function and its complement share one. The size depends much on the order of the
// inputs, which is improved by exchanging them in pairs.

#include "engine/kernel/gate_program.h"

#include <array>
#include <numeric>
#include <unordered_map>
#include <utility>

namespace gladder::life {
namespace {

using InputOrder = std::array<std::uint8_t, GateProgram::kInputs>;

/// A slot or its negation, or else a constant.
struct Signal {
  static constexpr std::uint8_t kZero = 255;

  std::uint8_t slot = kZero;
  bool negated = false;

  [[nodiscard]] bool value(bool in_slot) const { return (slot != kZero && in_slot) != negated; }
  [[nodiscard]] std::uint8_t operand() const { return slot == kZero ? 0 : slot; }
  friend bool operator==(const Signal&, const Signal&) = default;
};

class DiagramBuilder {
 public:
  DiagramBuilder(const std::bitset<512>& function, const InputOrder& order)
      : function_(function), order_(order) {}

  GateProgram build() && {
    const Signal result = decide(0, 0);
    if (result.slot == Signal::kZero) return {{{.table = result.negated ? kAllOnes : kAllZeros}}};
    if (result.negated) program_.gates.back().table ^= kAllOnes;
    return std::move(program_);
  }

 private:
  static constexpr std::uint8_t kAllZeros = 0;
  static constexpr std::uint8_t kAllOnes = 0xff;

  [[nodiscard]] unsigned bit_at(int depth) const { return 256U >> order_[depth]; }

  /// The function that is left once the first `depth` inputs are fixed as in `fixed`.
  Signal decide(int depth, unsigned fixed) {
    unsigned table = 0;
    if (depth == 6) {
      for (unsigned row = 0; row < 8; ++row) {
        const unsigned rest =
            (row >> 2) * bit_at(6) + (row >> 1 & 1) * bit_at(7) + (row & 1) * bit_at(8);
        table |= static_cast<unsigned>(function_[fixed | rest]) << row;
      }
      return emit(table, order_[6], order_[7], order_[8]);
    }
    const Signal low = decide(depth + 1, fixed);
    const Signal high = decide(depth + 1, fixed | bit_at(depth));
    if (low == high) return low;
    for (unsigned row = 0; row < 8; ++row) {
      const bool out = row >= 4 ? high.value((row & 2) != 0) : low.value((row & 1) != 0);
      table |= static_cast<unsigned>(out) << row;
    }
    return emit(table, order_[depth], high.operand(), low.operand());
  }

  Signal emit(unsigned table, std::uint8_t a, std::uint8_t b, std::uint8_t c) {
    const bool negated = (table & 1) != 0;
    if (negated) table ^= kAllOnes;
    if (table == kAllZeros) return {Signal::kZero, negated};
    const auto slot = static_cast<std::uint8_t>(GateProgram::kInputs + program_.gates.size());
    const auto [known, is_new] = slots_.try_emplace(table << 24 | a << 16 | b << 8 | c, slot);
    if (is_new) program_.gates.push_back({static_cast<std::uint8_t>(table), a, b, c});
    return {known->second, negated};
  }

  const std::bitset<512>& function_;
  const InputOrder& order_;
  GateProgram program_;
  std::unordered_map<unsigned, std::uint8_t> slots_;
};

void chain_through_registers(std::vector<GateProgram::Gate>& gates) {
  const auto store = [&](int slot) {
    if (slot >= GateProgram::kInputs) gates[slot - GateProgram::kInputs].is_stored = true;
  };
  for (std::size_t i = 1; i < gates.size(); ++i) {
    GateProgram::Gate& gate = gates[i];
    const std::size_t previous = GateProgram::kInputs + i - 1;
    if (gate.c == previous) {
      std::swap(gate.b, gate.c);
      gate.table = (gate.table & 0x99) | (gate.table & 0x22) << 1 | (gate.table & 0x44) >> 1;
    }
    gate.b_is_previous = gate.b == previous;
    if (!gate.b_is_previous) store(gate.b);
    store(gate.c);
  }
  gates.back().is_stored = true;
}

}  // namespace

GateProgram GateProgram::compile(const std::bitset<512>& function) {
  InputOrder order;
  std::iota(order.begin(), order.end(), 0);
  GateProgram best = DiagramBuilder(function, order).build();
  for (bool improved = true; std::exchange(improved, false);) {
    for (std::size_t i = 0; i < 6; ++i) {
      for (std::size_t j = i + 1; j < order.size(); ++j) {
        std::swap(order[i], order[j]);
        GateProgram other = DiagramBuilder(function, order).build();
        if (other.gates.size() < best.gates.size()) {
          best = std::move(other);
          improved = true;
        } else {
          std::swap(order[i], order[j]);
        }
      }
    }
  }
  chain_through_registers(best.gates);
  return best;
}

}  // namespace gladder::life
