#pragma once

#include <cstddef>
#include <string>

namespace gladder {

/// The bytes that this process may have: the least of the machine's memory, its container's limit
/// and its own resource limits.
[[nodiscard]] std::size_t usable_memory();

/// The bytes that this process has in memory now.
[[nodiscard]] std::size_t resident_memory();

/// Hands freed heap memory back to the system, so that `resident_memory` stops counting it.
void release_freed_memory();

/// Has the allocator give each large block back to the system when it is freed, for the rest of the
/// process's life. By default it comes to keep blocks of up to 32 MiB.
void return_large_blocks_promptly();

/// Unmaps the pages of the program and its libraries that are mere copies of their files. Most were
/// needed only to start, and the others come back when they are touched.
void release_code_pages();

/// "512 MiB", "1.5 GiB".
[[nodiscard]] std::string describe_bytes(double bytes);

}  // namespace gladder
