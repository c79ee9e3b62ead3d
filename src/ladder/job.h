#pragma once

#include <functional>

#include "gladder/context.h"
#include "gladder/error.h"

namespace gladder::ladder {

/// Called now and then by long work. It throws to stop the work.
using Report = std::function<void()>;

/// Reports progress, and throws Interrupted if the job is to stop.
inline void report_to(const Context& context, double done) {
  if (!context.keep_going(done)) throw Interrupted();
}

}  // namespace gladder::ladder
