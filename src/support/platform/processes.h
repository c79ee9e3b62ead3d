#pragma once

namespace gladder {

/// The cores that this process may use: those that it may run on, within its container's quota.
[[nodiscard]] int available_cores();

/// Unlike getpid(), it costs no call to the system.
[[nodiscard]] int process_id();

}  // namespace gladder
