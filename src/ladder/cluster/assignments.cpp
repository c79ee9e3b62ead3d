#include "cluster/assignments.h"

#include <algorithm>
#include <numeric>

#include "job.h"
#include "read_budget.h"

namespace gladder::ladder {
namespace {

/// All ids, in the code-point order of the words as they are shown.
LargeVector<WordId> in_code_point_order(const WordTable& table, const Context& context) {
  LargeVector<WordId> ids(table.size());
  std::iota(ids.begin(), ids.end(), 0);
  const bool groups_are_in_order = table.spellings == nullptr && table.alphabet.is_ascii();
  if (groups_are_in_order && table.groups.size() <= 1) return ids;

  ReadBudget budget("the rows", context);
  budget.claim(static_cast<double>(ids.size() * (sizeof(std::size_t) + sizeof(WordId))));
  std::string text;
  LargeVector<std::size_t> starts(ids.size() + 1, 0);
  for (const WordId id : ids) {
    const std::string word = table.shown(id);
    budget.claim_append(text, word.size());
    budget.note_progress(word.size());
    starts[id + 1] = (text += word).size();
  }
  // A merge sort, as each length is in order already, or nearly.
  std::ranges::stable_sort(ids, {}, [&](WordId id) {
    budget.note_progress(1);
    return std::string_view(text).substr(starts[id], starts[id + 1] - starts[id]);
  });
  return ids;
}

/// A stable sort. Nearly all counts are small, and each of those has a bin of its own.
LargeVector<WordId> by_falling_count(const WordTable& table, const LargeVector<WordId>& ids) {
  const std::uint64_t large = ids.size() / 16;
  const auto bin_of = [&](WordId id) { return large - std::min(table.count_of(id), large); };
  std::vector<WordId> next(large + 1);
  for (const WordId id : ids) ++next[bin_of(id)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), WordId{0});
  LargeVector<WordId> sorted(ids.size());
  for (const WordId id : ids) sorted[next[bin_of(id)]++] = id;
  std::ranges::stable_sort(std::span(sorted).first(next[0]), std::greater(),
                           [&](WordId id) { return table.count_of(id); });
  return sorted;
}

}  // namespace

Assignments::Assignments(Lexicon listed, Lexicon aimed_at, const Context& context)
    : reads(std::move(listed)), targets(std::move(aimed_at)), memory(context.memory) {
  report_to(context, 0);
  const WordTable& table = table_of(reads);
  std::uint64_t total = 0;
  for (const WordGroup& group : table.groups) {
    for (WordId id = group.first; id < group.end(); ++id) {
      total += group.count_of(id);
      if (total >= kTooManyReads)
        throw LimitError("the counts add up to 2^53 or more; check their column");
    }
  }
  total_reads = total;
  memory.resize(static_cast<double>(2 * sizeof(WordId) * table.size()), "sorting the rows");
  word_in_row = by_falling_count(table, in_code_point_order(table, context));
  target_of_word.resize(table.size());
}

}  // namespace gladder::ladder
