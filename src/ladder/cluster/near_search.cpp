#include "cluster/near_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "cluster/sieve.h"
#include "job.h"

namespace gladder::ladder {
namespace {

constexpr std::size_t kFewestWordsToShare = 1 << 13;

/// The bits in which some key differs from `first`.
std::uint64_t varying_bits(std::span<const std::uint64_t> keys, std::uint64_t first) {
  std::uint64_t bits = 0;
  for (const std::uint64_t key : keys) bits |= key ^ first;
  return bits;
}

}  // namespace

/// The pairs of two runs, or of one with itself, that agree on some bits.
struct NearSearch::Task {
  /// A part that comes before the one being searched. Its own search had the pairs that agree on
  /// it.
  struct EarlierPart {
    std::uint64_t bits;
    const EarlierPart* next;
  };

  Run left;
  Run right;
  bool is_one_run;
  std::uint64_t agreed = 0;
  const EarlierPart* earlier = nullptr;
  double share = 0;  // Of the job.

  [[nodiscard]] bool touches_each_earlier_part(std::uint64_t difference) const {
    bool touches = true;
    for (const EarlierPart* part = earlier; part != nullptr; part = part->next) {
      touches &= (difference & part->bits) != 0;
    }
    return touches;
  }
  [[nodiscard]] std::size_t words() const { return left.size + (is_one_run ? 0 : right.size); }
  /// The words on the smaller side, or half of them if each is compared only with those before.
  [[nodiscard]] std::size_t fewer_words() const {
    return is_one_run ? left.size / 2 : std::min(left.size, right.size);
  }
};

NearSearch::NearSearch(std::size_t words, const Context& context)
    : context_(context),
      threads_(words < kFewestWordsToShare && context.threads == 0 ? 1 : context.threads),
      workers_(threads_.count()) {}

void NearSearch::require_distance(std::size_t distance) {
  if (distance <= kMostDistance) return;
  throw InputError(
      fmt::format("the distance is {}; give one from 0 to {}", distance, kMostDistance));
}

void NearSearch::across(Run left, Run right, std::size_t distance, const Visitor& visitor) {
  report_to(context_, done_);
  distance_ = distance;
  visitor_ = &visitor;
  const bool is_one_run =
      left.words == right.words && left.start == right.start && left.size == right.size;
  const Task task{.left = left, .right = right, .is_one_run = is_one_run, .share = share_};
  const double done_after = done_ + share_;
  search(task, 0);
  for (Worker& worker : workers_) pass_on(task, worker);
  done_ = done_after;
}

void NearSearch::search(const Task& task, int worker) {
  if (task.fewer_words() == 0) return;
  note_work(task.words(), worker);
  const std::uint64_t first = task.left.keys().front();
  const std::uint64_t varying = varying_bits(task.left.keys(), first) |
                                (task.is_one_run ? 0 : varying_bits(task.right.keys(), first));
  if (!task.touches_each_earlier_part(varying)) return;
  const KeyedWords& words = *task.left.words;
  const std::uint64_t marks = words.fields().marks(varying);
  if (task.fewer_words() <= Sieve::kKeys) return compare(task, marks, worker);
  if ((varying & task.agreed) != 0) return sort_into_runs(task, varying & task.agreed, worker);

  const auto fields = static_cast<std::size_t>(std::popcount(marks));
  if (fields <= distance_ && !words.has_sketches() && visitor_->clique) {
    return visitor_->clique(task.left.ids(), task.right.ids());
  }
  // Each part takes a pass, so it must have enough bits to leave far fewer pairs than all do.
  const std::size_t parts = distance_ + 1;
  const bool pays = fields >= parts && task.fewer_words() > parts * Sieve::kKeys &&
                    std::popcount(varying) / parts > std::bit_width(distance_);
  pays ? cut_into_parts(task, marks, worker) : compare(task, marks, worker);
}

void NearSearch::cut_into_parts(Task task, std::uint64_t marks, int worker) {
  const std::uint64_t agreed = task.agreed;
  task.share /= static_cast<double>(distance_ + 1);
  std::array<Task::EarlierPart, kMostDistance + 1> parts{};
  for (std::size_t part = 0; part <= distance_; ++part) {
    const std::uint64_t before = marks;
    const std::size_t fields = std::popcount(marks) / (distance_ + 1 - part);
    for (std::size_t field = 0; field < fields; ++field) marks &= marks - 1;
    parts[part] = {task.left.words->fields().filled(before ^ marks), task.earlier};
    task.agreed = agreed | parts[part].bits;
    search(task, worker);
    task.earlier = &parts[part];
  }
}

/// Sorts by the highest of `bits`: by as many as leave runs that fill about half a sieve.
void NearSearch::sort_into_runs(const Task& task, std::uint64_t bits, int worker) {
  constexpr unsigned kWidestDigit = 12;
  const unsigned end = std::bit_width(bits);
  const unsigned width =
      std::min<unsigned>({end - std::countr_zero(bits), kWidestDigit,
                          static_cast<unsigned>(std::bit_width(2 * task.words() / Sieve::kKeys))});
  const std::vector<std::uint32_t> lefts = task.left.sort_by_digit(end - width, width);
  const std::vector<std::uint32_t> rights =
      task.is_one_run ? lefts : task.right.sort_by_digit(end - width, width);
  const std::size_t digits = lefts.size() - 1;
  const auto task_of = [&](std::size_t digit) {
    Task run = task;
    run.left = {task.left.words, task.left.start + lefts[digit], lefts[digit + 1] - lefts[digit]};
    run.right = {task.right.words, task.right.start + rights[digit],
                 rights[digit + 1] - rights[digit]};
    run.share *= static_cast<double>(run.words()) / static_cast<double>(task.words());
    return run;
  };
  if (task.words() < kFewestWordsToShare) {
    for (std::size_t digit = 0; digit < digits; ++digit) search(task_of(digit), worker);
    return;
  }
  // Only the job's own thread gets long runs, and shares out the short ones within them.
  threads_.for_each(digits, [&](std::size_t digit, int helper) {
    const Task run = task_of(digit);
    if (run.words() >= kFewestWordsToShare) return;
    search(run, helper);
    done_ += run.share;
  });
  for (std::size_t digit = 0; digit < digits; ++digit) {
    if (const Task run = task_of(digit); run.words() >= kFewestWordsToShare) search(run, worker);
  }
}

void NearSearch::compare(const Task& task, std::uint64_t marks, int worker) {
  if (distance_ <= 1) return sift<1>(task, marks, worker);
  if (distance_ <= 2) return sift<2>(task, marks, worker);
  if (distance_ <= 4) return sift<4>(task, marks, worker);
  sift<kMostDistance>(task, marks, worker);
}

/// `kDistance` may be more than is asked, as what passes the sieve is checked.
template <std::size_t kDistance>
[[gnu::flatten]] void NearSearch::sift(const Task& task, std::uint64_t marks, int worker) {
  const bool loads_left = task.left.size <= task.right.size;
  const Run& loaded = loads_left ? task.left : task.right;
  const Run& probes = loads_left ? task.right : task.left;
  const std::span<const std::uint64_t> loaded_keys = loaded.keys();
  const std::span<const std::uint64_t> probe_keys = probes.keys();
  const std::span<const WordId> loaded_ids = loaded.ids();
  const std::span<const WordId> probe_ids = probes.ids();
  const KeyFields fields = loaded.words->fields();
  Worker& own = workers_[worker];
  const auto check = [&](std::size_t at, std::size_t probe) {
    const std::uint64_t difference = loaded_keys[at] ^ probe_keys[probe];
    std::uint64_t beyond = fields.marks(difference);
    for (std::size_t allowed = 0; allowed < distance_; ++allowed) beyond &= beyond - 1;
    if ((beyond | (difference & task.agreed)) != 0 || !task.touches_each_earlier_part(difference))
      return;
    const WordId one = loaded_ids[at];
    const WordId other = probe_ids[probe];
    own.pairs.push_back(loads_left ? Pair{one, other} : Pair{other, one});
    if (own.pairs.size() == kPairsInABatch) pass_on(task, own);
  };

  constexpr std::size_t kProbesAtOnce = 64;
  std::array<Sieve::Bits, kProbesAtOnce> passed;
  Sieve sieve(fields, marks, kDistance);
  for (std::size_t start = 0; start < loaded.size; start += Sieve::kKeys) {
    const std::size_t count = std::min(loaded.size - start, Sieve::kKeys);
    sieve.load(loaded_keys.subspan(start, count));
    for (std::size_t first = task.is_one_run ? start + 1 : 0; first < probes.size;
         first += kProbesAtOnce) {
      const std::size_t size = std::min(probes.size - first, kProbesAtOnce);
      note_work(size, worker);
      // Few keys pass, and unpredictably, so they are noted without a branch and checked
      // afterwards.
      std::uint64_t hits = 0;
      for (std::size_t at = size; at-- > 0;) {
        const std::size_t rivals = task.is_one_run ? std::min(count, first + at - start) : count;
        passed[at] = sieve.near<kDistance>(probe_keys[first + at], rivals);
        hits = 2 * hits + ((passed[at][0] | passed[at][1]) != 0 ? 1 : 0);
      }
      // A key from each probe in turn, until none has any left.
      for (std::uint64_t left = 0; hits != 0; hits = std::exchange(left, 0)) {
        for (; hits != 0; hits &= hits - 1) {
          const int at = std::countr_zero(hits);
          check(start + Sieve::take_first(passed[at]), first + at);
          left |= std::uint64_t{(passed[at][0] | passed[at][1]) != 0} << at;
        }
      }
    }
  }
}

[[gnu::noinline]] void NearSearch::pass_on(const Task& task, Worker& worker) const {
  if (const KeyedWords& left = *task.left.words; left.has_sketches()) {
    std::erase_if(worker.pairs, [&](Pair pair) {
      return letters_between(left.group().limbs_of(pair.left),
                             task.right.words->group().limbs_of(pair.right), left.group().stride,
                             left.letters(), distance_) > distance_;
    });
  }
  visitor_->pairs(worker.pairs);
  worker.pairs.clear();
}

void NearSearch::note_work(std::size_t words, int worker) {
  constexpr std::size_t kWordsBetweenReports = 1 << 15;
  std::size_t& unreported = workers_[worker].unreported;
  unreported += words;
  if (worker != 0 || unreported < kWordsBetweenReports) return;
  unreported = 0;
  report_to(context_, std::min<double>(done_, 1));
}

}  // namespace gladder::ladder
