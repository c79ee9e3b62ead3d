// A rank asks for as many soups as it can count in a few seconds, and sends their census with its
// next request. Rank 0 counts too, and answers in between. Only whole results enter its census, so
// a checkpoint of that is right whichever ranks were lost.
//
//   request:  WANTED, a line end, and a census in JSON unless it is the first
//   answer:   FIRST END LIFESPAN_TO_BEAT, with an empty range for "no more"

#include "census/cluster.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <sstream>
#include <thread>

#include "gladder/error.h"

namespace gladder::cli {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr double kSecondsInBatch = 5;
constexpr std::int64_t kSmallestBatch = 256;
constexpr std::chrono::microseconds kPause(200);

double seconds_since(SteadyClock::time_point start) {
  return std::chrono::duration<double>(SteadyClock::now() - start).count();
}

/// Counts batches on this rank, and learns how large to make them.
class BatchCounter {
 public:
  BatchCounter(life::CensusTaker& taker, int threads) : taker_(taker), threads_(threads) {}

  [[nodiscard]] std::int64_t wanted() const { return wanted_; }

  life::Census count(life::SoupRange batch, std::int64_t lifespan_to_beat,
                     const Progress& progress) {
    const auto start = SteadyClock::now();
    life::Census census = taker_.blank();
    taker_.extend(census, batch, {.threads = threads_, .lifespan_to_beat = lifespan_to_beat},
                  progress);
    const double rate = static_cast<double>(census.soups()) / seconds_since(start);
    wanted_ = std::max<std::int64_t>(1, static_cast<std::int64_t>(rate * kSecondsInBatch));
    return census;
  }

 private:
  life::CensusTaker& taker_;
  int threads_;
  std::int64_t wanted_ = kSmallestBatch;
};

class Coordinator {
 public:
  Coordinator(Network& network, life::Census& census, life::SoupRange range)
      : network_(network),
        census_(census),
        gaps_(census.missing(range)),
        working_(network.ranks() - 1) {
    for (const life::SoupRange& gap : gaps_) unassigned_ += gap.end - gap.first;
  }

  [[nodiscard]] bool has_unassigned() const { return unassigned_ > 0; }
  [[nodiscard]] bool has_working_ranks() const { return working_ > 0; }

  /// Batches shrink toward the end, so that the ranks finish together.
  life::SoupRange assign(std::int64_t wanted) {
    if (gaps_.empty()) return {};
    life::SoupRange& gap = gaps_.front();
    const std::int64_t size =
        std::min({wanted, std::max(kSmallestBatch, unassigned_ / (2 * network_.ranks())),
                  gap.end - gap.first});
    const life::SoupRange batch{gap.first, gap.first + size};
    unassigned_ -= size;
    gap.first = batch.end;
    if (gap.first == gap.end) gaps_.erase(gaps_.begin());
    return batch;
  }

  void answer_requests() {
    while (const auto request = network_.receive()) {
      const std::string_view result =
          std::string_view(request->text).substr(request->text.find('\n') + 1);
      if (!result.empty())
        census_.merge(life::Census::from_json(result, fmt::format("rank {}", request->from)));
      const auto [first, end] = assign(std::stoll(request->text));
      network_.send(request->from, fmt::format("{} {} {}", first, end, census_.lifespan_to_beat()));
      if (first == end) --working_;
    }
  }

 private:
  Network& network_;
  life::Census& census_;
  std::vector<life::SoupRange> gaps_;
  std::int64_t unassigned_ = 0;
  int working_;
};

}  // namespace

void coordinate_census(Network& network, life::CensusTaker& taker, life::Census& census,
                       life::SoupRange range, const life::CensusOptions& options,
                       const Progress& progress) {
  Coordinator coordinator(network, census, range);
  auto last_checkpoint = SteadyClock::now();
  const auto attend = [&](double /*done*/) {
    coordinator.answer_requests();
    if (options.checkpoint &&
        seconds_since(last_checkpoint) >= options.seconds_between_checkpoints) {
      options.checkpoint(census);
      last_checkpoint = SteadyClock::now();
    }
    return progress(static_cast<double>(census.soups()) /
                    static_cast<double>(range.end - range.first));
  };
  try {
    BatchCounter counter(taker, options.threads);
    while (coordinator.has_unassigned())
      census.merge(
          counter.count(coordinator.assign(counter.wanted()), census.lifespan_to_beat(), attend));
    for (; coordinator.has_working_ranks(); std::this_thread::sleep_for(kPause)) {
      if (!attend(0)) throw Interrupted();
    }
  } catch (const Interrupted&) {
    if (options.checkpoint) options.checkpoint(census);
    throw;
  }
}

void serve_census(Network& network, life::CensusTaker& taker, int threads) {
  BatchCounter counter(taker, threads);
  for (std::string result;;) {
    network.send(0, fmt::format("{}\n{}", counter.wanted(), result));
    std::optional<Network::Message> answer;
    while (!(answer = network.receive())) std::this_thread::sleep_for(kPause);
    life::SoupRange batch;
    std::int64_t lifespan_to_beat = 0;
    std::istringstream(answer->text) >> batch.first >> batch.end >> lifespan_to_beat;
    if (batch.first == batch.end) return;
    result = counter.count(batch, lifespan_to_beat, {}).to_json();
  }
}

}  // namespace gladder::cli
