#pragma once

// Only ICU's C functions are called, and each is listed in cli/loading/delay_load.cpp, so that a
// command loads ICU only when it is given a language or graphemes.

#include <fmt/format.h>
#include <unicode/utypes.h>

#include <memory>
#include <new>

#include "gladder/error.h"

namespace gladder::ladder {

template <class Object>
using IcuPointer = std::unique_ptr<Object, void (*)(Object*)>;

inline void require_success(UErrorCode status) {
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
  if (status <= U_ZERO_ERROR) return;
  throw Error(fmt::format("the Unicode library failed ({}); reinstall ICU", u_errorName(status)));
}

}  // namespace gladder::ladder
