#pragma once

#include <memory>
#include <span>
#include <variant>

#include "engine/circuit/cell_rule.h"
#include "engine/circuit/interpreter.h"
#include "engine/kernel/simd.h"
#include "platform/executable_code.h"

namespace gladder::life {

/// One step of a rule, ready to run on rows, spans or windows: machine code where the CPU and the
/// system allow it, and otherwise interpreted.
///
/// Making one takes a few milliseconds, and an analysis or a census starts many engines under one
/// rule. So each thread remembers the last few.
class Routine {
 public:
  using Shared = std::shared_ptr<const Routine>;

  /// unroll.h says what these three run on.
  [[nodiscard]] static Shared for_rows(const CellRule& rule, Simd simd, int vector_bytes,
                                       int columns);
  [[nodiscard]] static Shared for_spans(const CellRule& rule, Simd simd, int vector_bytes,
                                        int cells);
  [[nodiscard]] static Shared for_windows(const CellRule& rule, Simd simd);
  /// The instructions that each column adds to a routine for rows.
  [[nodiscard]] static int column_length(const CellRule& rule, Simd simd);

  Routine(const Program& program, bool as_machine_code);

  void run(std::span<const Arrays> runs) const;

 private:
  using Form = std::variant<ExecutableCode, Interpreter>;

  Form form_;
};

}  // namespace gladder::life
