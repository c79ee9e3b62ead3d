#pragma once

namespace gladder {

/// Lets `count` more calls of operator new, mmap and mremap succeed, and makes the next one fail.
void fail_allocation_after(long count);
/// Calls that off, and returns whether the failure came.
bool stop_failing_allocations();

}  // namespace gladder
