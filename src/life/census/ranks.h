#pragma once

// A census shared among processes, which are called ranks, as in MPI.

#include "census/soup_counter.h"
#include "gladder/context.h"

namespace gladder::life {

/// Rank 0's side: it hands out soups, and takes in their results.
class Coordinator {
 public:
  Coordinator(CensusNetwork& network, SharedCensus& census);

  /// Answers the requests that have come. Does not wait for more.
  void answer_requests();
  /// Polls until every rank has been told that there are no more soups. `poll` is to answer the
  /// requests; if it returns false, Interrupted is thrown.
  void wait_for_ranks(const SoupCounter::Poll& poll) const;

 private:
  CensusNetwork& network_;
  SharedCensus& census_;
  int working_;
};

/// The other ranks' side: counts what rank 0 hands out until there is no more.
void count_for_coordinator(CensusNetwork& network, SoupCounter& counter, const Context& context);

}  // namespace gladder::life
