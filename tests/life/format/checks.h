#pragma once

#include <gmock/gmock.h>

#include <string>

#include "gladder/error.h"
#include "gladder/life/document.h"
#include "gladder/life/simulation.h"

namespace gladder::life {

/// The message of the Error that `call` throws.
inline std::string refusal_of(const auto& call) {
  try {
    (void)call();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

inline Pattern cells_of(const std::string& text) { return read_document(text).pattern; }

inline Pattern after_reference_steps(const Document& document, int generations) {
  Simulation simulation(document.pattern, document.rule, document.topology, {Engine::reference});
  simulation.advance(generations);
  return simulation.pattern();
}

}  // namespace gladder::life
