#include "census/ash_counter.h"

#include <algorithm>
#include <bit>

namespace gladder::life {
namespace {

// A word is a square of 8×8 cells, so the 5×5 square around a cell lies in four words.
constexpr int kWordsAcross = SoupUniverse::kSide / 8 + 2;

std::size_t word_of(PackedCell cell) {
  return ((cell >> 19) + 1) * kWordsAcross + ((cell & 0xffff) >> 3) + 1;
}
std::uint64_t bit_of(PackedCell cell) {
  return std::uint64_t{1} << ((cell >> 13 & 56) | (cell & 7));
}

}  // namespace

AshCounter::Bitmap::Bitmap() : words_(kWordsAcross * kWordsAcross) {}
void AshCounter::Bitmap::flip(PackedCell cell) { words_[word_of(cell)] ^= bit_of(cell); }
void AshCounter::Bitmap::set(PackedCell cell) { words_[word_of(cell)] |= bit_of(cell); }
bool AshCounter::Bitmap::has(PackedCell cell) const {
  return (words_[word_of(cell)] & bit_of(cell)) != 0;
}

void AshCounter::Bitmap::take_around(PackedCell cell, std::vector<PackedCell>& found) {
  // Counted from the word before the universe, so that nothing is negative.
  const unsigned left = (cell & 0xffff) + 6;
  const unsigned top = (cell >> 16) + 6;
  const std::uint64_t columns = 0x1fU << left % 8;
  const auto rows = static_cast<__uint128_t>(0xffffffffff) << top % 8 * 8;
#pragma GCC unroll 4
  for (unsigned i = 0; i < 4; ++i) {
    std::uint64_t& word = words_[(top / 8 + i / 2) * kWordsAcross + left / 8 + i % 2];
    std::uint64_t taken = word & (columns >> i % 2 * 8 & 0xff) * 0x0101010101010101 &
                          static_cast<std::uint64_t>(rows >> i / 2 * 64);
    word ^= taken;
    for (; taken != 0; taken &= taken - 1) {
      const unsigned bit = std::countr_zero(taken);
      found.push_back(
          pack((left / 8 + i % 2 - 1) * 8 + bit % 8, (top / 8 + i / 2 - 1) * 8 + bit / 8));
    }
  }
}

AshCounter::AshCounter(PatternRunner& runner, ShapeFinder& shapes)
    : runner_(runner), shapes_(shapes) {}

void AshCounter::add_to_envelope(SoupUniverse& universe, std::vector<PackedCell>& phase,
                                 std::vector<State>& states) {
  phase.clear();
  universe.list_cells(SoupUniverse::kAllTiles, phase);
  for (const PackedCell cell : phase) envelope_.set(cell);
  if (universe.has_two_states()) return;
  states.clear();
  for (const PackedCell cell : phase) states.push_back(universe.state_of(cell));
}

bool AshCounter::trace_envelope(SoupUniverse& universe, std::int64_t period) {
  add_to_envelope(universe, first_phase_, first_states_);
  universe.restart();
  // The two copies list their cells in different orders, so only even generations are compared.
  for (std::int64_t time = 0; time < period; time += 2) {
    if (time > 0) runner_.check_in();
    universe.run_round({1, false});
    add_to_envelope(universe, phase_, states_);
    universe.run_round({1, true});
    if (time == 0 && universe.is_asleep()) return true;
    add_to_envelope(universe, phase_, states_);
    if (phase_ == first_phase_ && states_ == first_states_) return true;
  }
  envelope_ = {};
  return false;
}

bool AshCounter::count(SoupUniverse& universe, std::int64_t period,
                       std::vector<std::uint32_t>& objects) {
  if (!trace_envelope(universe, period)) return false;
  for (const PackedCell cell : first_phase_) in_first_phase_.set(cell);
  for (const PackedCell seed : first_phase_) {
    if (!in_first_phase_.has(seed)) continue;
    cluster_.clear();
    open_.assign(1, seed);
    envelope_.flip(seed);
    while (!open_.empty()) {
      const PackedCell cell = open_.back();
      open_.pop_back();
      envelope_.take_around(cell, open_);
      if (!in_first_phase_.has(cell)) continue;
      in_first_phase_.flip(cell);
      cluster_.push_back(cell);
    }
    for (const Shape::Member& member : shapes_.identify(universe, cluster_, period).members)
      objects.push_back(member.object);
  }
  return true;
}

}  // namespace gladder::life
