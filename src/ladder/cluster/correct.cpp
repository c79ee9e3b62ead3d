// Correction against a whitelist. Both lists are sorted, so one merge finds the exact matches. The
// rest are searched for at distance 1, and only those that are still unmatched at 2, and so on.

#include <algorithm>
#include <atomic>

#include "cluster/assignments.h"
#include "cluster/near_search.h"
#include "job.h"
#include "lexicon/packed_words.h"

namespace gladder::ladder {
namespace {

constexpr WordId kSeveralWords = kNoWord - 1;

void note_match(WordId& target, WordId listed) {
  const std::atomic_ref place(target);
  WordId seen = kNoWord;
  if (!place.compare_exchange_strong(seen, listed, std::memory_order_relaxed) && seen != listed) {
    place.store(kSeveralWords, std::memory_order_relaxed);
  }
}

/// The words of one length, in the alphabet that both lists share.
struct SharedGroup {
  SharedGroup(const WordTable& table, const WordGroup& own, const Alphabet& shared,
              const Context& context)
      : group(own) {
    if (shared.letters().size() == table.alphabet.letters().size()) return;
    ReadBudget budget("the sequences", context);
    storage = repack(group, table.alphabet, shared, budget);
  }

  WordGroup group;
  std::optional<PackedWords> storage;
};

/// Sets the targets of the reads that are listed, and returns the others.
LargeVector<WordId> match_exactly(const WordGroup& reads, const WordGroup& listed,
                                  std::span<WordId> targets) {
  LargeVector<WordId> others;
  others.reserve(reads.count);
  WordId next = listed.first;
  for (WordId id = reads.first; id < reads.end(); ++id) {
    std::strong_ordering order = std::strong_ordering::greater;
    for (; next < listed.end(); ++next) {
      order = compare_packed(listed.limbs_of(next), reads.limbs_of(id), reads.stride);
      if (order >= 0) break;
    }
    if (order == 0) {
      targets[id] = next++;
    } else {
      others.push_back(id);
    }
  }
  return others;
}

}  // namespace

Corrections correct(const Lexicon& reads, const Lexicon& whitelist, std::size_t distance,
                    const Context& context) {
  const Context job = with_rising_progress(context);
  NearSearch::require_distance(distance);
  const WordTable& table = table_of(reads);
  const WordTable& list = table_of(whitelist);
  if (table.alphabet.has_graphemes() != list.alphabet.has_graphemes()) {
    throw InputError("only one of the reads and the whitelist has graphemes; read both alike");
  }
  const Alphabet alphabet = table.alphabet.joined_with(list.alphabet);
  const auto assignments = std::make_shared<Assignments>(reads, whitelist, job);
  const std::span<WordId> targets = assignments->target_of_word;
  std::ranges::fill(targets, kNoWord);
  const NearSearch::Visitor note_matches{
      [&](std::span<const NearSearch::Pair> pairs) {
        for (const auto [id, listed] : pairs) note_match(targets[id], listed);
      },
      [&](std::span<const WordId> ids, std::span<const WordId> listed) {
        for (const WordId id : ids) {
          note_match(targets[id], listed.front());
          note_match(targets[id], listed.back());
        }
      }};

  Corrections result{AssignedReads(assignments)};
  result.exact = assignments->total_reads;
  NearSearch search(table.size() + list.size(), job);
  for (const WordGroup& group : table.groups) {
    Reservation memory(job.memory);
    memory.resize(static_cast<double>(group.count * sizeof(WordId)), "correcting the reads");
    const WordGroup* const same_length = list.group_with_length(group.length);
    const SharedGroup own(table, group, alphabet, job);
    const SharedGroup listed(list, same_length ? *same_length : WordGroup{group.length}, alphabet,
                             job);
    LargeVector<WordId> open = match_exactly(own.group, listed.group, targets);

    KeyedWords keyed_list(alphabet, listed.group, job);
    for (std::size_t step = 1; step <= distance; ++step) {
      KeyedWords keyed_reads(alphabet, own.group, job, open);
      search.expect_share(static_cast<double>(group.count) / table.size() /
                          static_cast<double>(distance));
      search.across(keyed_reads.all(), keyed_list.all(), step, note_matches);
      std::erase_if(open, [&](WordId id) {
        if (targets[id] == kNoWord) return false;
        (targets[id] == kSeveralWords ? result.ambiguous : result.corrected) += group.count_of(id);
        if (targets[id] == kSeveralWords) targets[id] = kNoWord;
        return true;
      });
    }
    for (const WordId id : open) result.unmatched += group.count_of(id);
  }
  result.exact -= result.corrected + result.ambiguous + result.unmatched;
  return result;
}

Record Corrections::fields() const {
  return {{"exact", exact},
          {"corrected", corrected},
          {"ambiguous", ambiguous},
          {"unmatched", unmatched}};
}

}  // namespace gladder::ladder
