#pragma once

#include <functional>

namespace gladder {

/// Receives the share of a long call that is done, from 0 to 1, on the calling thread and at least
/// a few times a second. Return false to stop: the call then throws `Interrupted`. May be empty.
using Progress = std::function<bool(double done)>;

}  // namespace gladder
