#pragma once

// Finding the other ranks of a job that mpirun, srun or the like started. Only a plug-in links to
// MPI, and it is loaded only under a launcher, so that the program starts where MPI is not
// installed.

#include <memory>

#include "gladder/life/census.h"

namespace gladder::cli {

/// Null if this process works alone. Throws if it is one of several and cannot reach the others,
/// since each would then count the same soups.
[[nodiscard]] std::unique_ptr<life::CensusNetwork> join_launched_job();

}  // namespace gladder::cli

/// The plug-in's one function.
extern "C" gladder::life::CensusNetwork* gladder_join_network();
