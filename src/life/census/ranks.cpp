// A rank asks for as many soups as it can count in a few seconds, and sends their census with its
// next request. Rank 0 counts too, and answers in between.
//
//   request:  WANTED, a line end, and a census in JSON unless it is the first
//   answer:   FIRST END LIFESPAN_TO_BEAT, with an empty range for "no more"

#include "census/ranks.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <sstream>
#include <thread>

#include "gladder/error.h"
#include "stopwatch.h"

namespace gladder::life {
namespace {

constexpr double kSecondsInRequest = 5;
constexpr std::int64_t kFirstRequest = 256;
constexpr std::chrono::microseconds kPauseForMessages(200);

}  // namespace

Coordinator::Coordinator(CensusNetwork& network, SharedCensus& census)
    : network_(network), census_(census), working_(network.ranks() - 1) {}

void Coordinator::answer_requests() {
  while (const auto request = network_.receive()) {
    const std::string_view result =
        std::string_view(request->text).substr(request->text.find('\n') + 1);
    if (!result.empty()) {
      const Census part = Census::from_json(result, fmt::format("rank {}", request->from));
      census_.add(part);
      census_.note_run(part.soups());
    }
    // Shares shrink toward the end, so that the ranks finish together.
    const std::int64_t share = std::max(kFirstRequest, census_.untaken() / (2 * network_.ranks()));
    const auto [first, end] =
        census_.take(std::min<std::int64_t>(std::stoll(request->text), share));
    network_.send(request->from, fmt::format("{} {} {}", first, end, census_.lifespan_to_beat()));
    if (first == end) --working_;
  }
}

void Coordinator::wait_for_ranks(const SoupCounter::Poll& poll) const {
  for (; working_ > 0; std::this_thread::sleep_for(kPauseForMessages)) {
    if (!poll()) throw Interrupted();
  }
}

void count_for_coordinator(CensusNetwork& network, SoupCounter& counter, const Context& context) {
  // Only rank 0 knows how much is done.
  const auto keep_going = [&] { return context.keep_going(0); };
  std::int64_t wanted = kFirstRequest;
  for (std::string result;;) {
    network.send(0, fmt::format("{}\n{}", wanted, result));
    std::optional<CensusNetwork::Message> answer;
    for (; !(answer = network.receive()); std::this_thread::sleep_for(kPauseForMessages)) {
      if (!keep_going()) throw Interrupted();
    }
    SoupRange soups;
    std::int64_t lifespan_to_beat = 0;
    std::istringstream(answer->text) >> soups.first >> soups.end >> lifespan_to_beat;
    if (soups.first == soups.end) return;

    const Stopwatch watch;
    Census part = counter.blank();
    SharedCensus shared(part, soups, lifespan_to_beat);
    counter.count(shared, context.threads, kSecondsInRequest, keep_going);
    const double rate = static_cast<double>(part.soups()) / watch.seconds();
    wanted = std::max<std::int64_t>(1, static_cast<std::int64_t>(rate * kSecondsInRequest));
    result = part.to_json();
  }
}

}  // namespace gladder::life
