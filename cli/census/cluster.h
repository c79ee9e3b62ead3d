#pragma once

#include "census/network.h"
#include "gladder/life/census.h"

namespace gladder::cli {

/// For rank 0: as CensusTaker::extend, with the help of all other ranks.
void coordinate_census(Network& network, life::CensusTaker& taker, life::Census& census,
                       life::SoupRange range, const life::CensusOptions& options,
                       const Progress& progress);

/// For the other ranks: counts what rank 0 hands out until there is no more.
void serve_census(Network& network, life::CensusTaker& taker, int threads);

}  // namespace gladder::cli
