#include "engine/circuit/routine.h"

#include <tuple>
#include <utility>

#include "engine/circuit/unroll.h"
#include "engine/circuit/x86_compiler.h"
#include "remembered.h"

namespace gladder::life {
namespace {

/// Each call in the source has a list of its own, since each `make` has its own type.
template <class Key, class Make>
auto remembered(const Key& key, const Make& make) {
  thread_local Remembered<Key, decltype(make())> recent;
  return recent.get(key, make);
}

/// The plain style is interpreted, and the others become AVX2 and AVX-512.
CircuitStyle style_for(Simd simd) {
  if (simd == Simd::baseline) return CircuitStyle::plain;
  static const bool is_allowed = ExecutableCode::is_allowed();
  if (!is_allowed) return CircuitStyle::plain;
  return simd == Simd::avx512 ? CircuitStyle::ternary : CircuitStyle::paired;
}

std::shared_ptr<const Circuit> circuit_for(const CellRule& rule, CircuitStyle style) {
  return remembered(std::pair(rule, style),
                    [&] { return std::make_shared<const Circuit>(circuit_of(rule, style)); });
}

}  // namespace

Routine::Shared Routine::for_rows(const CellRule& rule, Simd simd, int vector_bytes, int columns) {
  const CircuitStyle style = style_for(simd);
  return remembered(std::tuple(rule, style, vector_bytes, columns), [&] {
    const bool as_machine_code = style != CircuitStyle::plain;
    const auto lay_out = as_machine_code ? unroll_row : row_as_one_vector;
    return std::make_shared<const Routine>(
        lay_out(*circuit_for(rule.transposed(), style), vector_bytes, columns), as_machine_code);
  });
}

Routine::Shared Routine::for_spans(const CellRule& rule, Simd simd, int vector_bytes, int cells) {
  const CircuitStyle style = style_for(simd);
  return remembered(std::tuple(rule, style, vector_bytes, cells), [&] {
    return std::make_shared<const Routine>(
        unroll_span(*circuit_for(rule.transposed(), style), vector_bytes, cells),
        style != CircuitStyle::plain);
  });
}

Routine::Shared Routine::for_windows(const CellRule& rule, Simd simd) {
  const CircuitStyle style = style_for(simd);
  return remembered(std::pair(rule, style), [&] {
    return std::make_shared<const Routine>(
        unroll_window(*circuit_for(rule, style), style == CircuitStyle::ternary ? 64 : 32),
        style != CircuitStyle::plain);
  });
}

int Routine::column_length(const CellRule& rule, Simd simd) {
  const CircuitStyle style = style_for(simd);
  return remembered(std::pair(rule, style), [&] {
    // Even and odd columns may differ.
    const Program pair = unroll_row(*circuit_for(rule.transposed(), style), 0, 2);
    return static_cast<int>(pair.instructions.size() / 2);
  });
}

Routine::Routine(const Program& program, bool as_machine_code)
    : form_(as_machine_code ? Form(ExecutableCode(x86::compile(program)))
                            : Form(Interpreter(program))) {}

void Routine::run(std::span<const Arrays> runs) const {
  if (runs.empty()) return;
  if (const auto* const code = std::get_if<ExecutableCode>(&form_)) {
    code->as<x86::Function>()(runs.data(), runs.data() + runs.size());
  } else {
    std::get<Interpreter>(form_).run(runs);
  }
}

}  // namespace gladder::life
