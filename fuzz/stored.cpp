// Gladder's own stored formats. Each input is tried as it is, and again with a right checksum.

#include <fmt/format.h>

#include <sstream>

#include "gladder/life/census.h"
#include "gladder/life/edit_history.h"
#include "harness.h"
#include "run/checkpoint_file.h"
#include "search/question.h"
#include "search/rows/row_finder.h"
#include "targets.h"

namespace gladder::fuzz {
namespace {

void try_checkpoint(std::string_view bytes) {
  const MemoryFile file(bytes);
  const auto run = unless_refused([&] { return life::read_checkpoint_file(file.path(), {}); });
  if (!run) return;
  require(run->pattern.generation() >= 0, "the generation is not negative");
  const auto box = run->pattern.bounds();
  require(!box || run->pattern.cropped(*box) == run->pattern, "the tree is well formed");
}

void try_history(std::string_view bytes) {
  const MemoryFile file(bytes);
  auto history = unless_refused([&] { return life::EditHistory::load(file.path()); });
  if (!history) return;
  do {
    require(history->earliest().generation() <= history->present().document.pattern.generation(),
            "no generation is before the earliest");
  } while (history->undo());
}

/// The state of a search by rows, as a checkpoint's notes hold it.
void try_search_state(std::string_view bytes) {
  const auto finder =
      life::row_finder(life::cycle_problem({.period = 4, .dx = 2, .height = 5}, {}), life::Aim::any,
                       {.memory = 1 << 24, .threads = 1}, {.first_queue = 8});
  std::ignore = unless_refused([&] {
    std::vector<life::Cells> finds;
    bool goes_on = finder->restore(bytes);
    for (int spell = 0; spell < 8 && goes_on; ++spell)
      goes_on = finder->advance([] { return true; }, finds);
    return finder->longest_partial();
  });
}

void try_census(std::string_view text) {
  const auto census = unless_refused([&] { return life::Census::from_json(text); });
  if (!census) return;
  require(life::Census::from_json(census->to_json()) == *census, "the census comes back");
  require(census->soups() >= 0, "the number of soups is not negative");
  std::ostringstream out;
  std::ignore = unless_refused([&] {
    census->write_table(out);
    census->write_csv(out);
    census->write_html(out);
    life::Census twice = *census;
    twice.ranges.clear();
    twice.merge(*census);
    return twice;
  });
}

}  // namespace

void fuzz_stored(std::string_view input) {
  const std::uint64_t checksum = crc_of(input);
  if (input.starts_with('{')) {
    try_census(input);
    // It is right as long as the input has no blanks and its keys are in order.
    try_census(fmt::format(R"({{"checksum":"{:08x}",{})", checksum, input.substr(1)));
  } else if (input.starts_with('\2')) {
    try_search_state(input);
  } else {
    const auto try_file = input.starts_with("gladder history") ? try_history : try_checkpoint;
    try_file(input);
    try_file(std::string(input).append(reinterpret_cast<const char*>(&checksum), sizeof checksum));
  }
}

}  // namespace gladder::fuzz
