#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "gladder/context.h"
#include "gladder/error.h"

namespace gladder::ladder {

/// Called now and then by long work. It throws to stop the work.
using Report = std::function<void()>;

/// Reports progress, and throws Interrupted if the job is to stop.
inline void report_to(const Context& context, double done) {
  if (!context.keep_going(done)) throw Interrupted();
}

/// For a job of several steps, not all of which know how far it has come. `job` must outlive it.
[[nodiscard]] inline Context with_rising_progress(const Context& job) {
  Context context = job;
  context.progress = [&job, most = std::make_shared<double>()](double done) {
    *most = std::max(*most, done);
    return !job.progress || job.progress(*most);
  };
  return context;
}

}  // namespace gladder::ladder
