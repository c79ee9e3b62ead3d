#pragma once

#include <cstdint>

#include "gladder/ladder/cluster.h"
#include "large_vector.h"
#include "lexicon/word_table.h"

namespace gladder::ladder {

/// What `AssignedReads` shows. Making one puts the rows in order, and leaves their targets unset.
struct Assignments {
  /// Throws LimitError if the counts add up to `kTooManyReads`.
  Assignments(Lexicon listed, Lexicon aimed_at, const Context& context);

  Lexicon reads;
  Lexicon targets;
  Reservation memory;
  std::uint64_t total_reads = 0;
  LargeVector<WordId> word_in_row;
  LargeVector<WordId> target_of_word;  // `kNoWord` for none.
};

}  // namespace gladder::ladder
