#pragma once

#include <cstdint>

#include "engine/stepper.h"
#include "pattern/node_arena.h"

namespace gladder::life {

/// An engine that works through the generations a few at a time.
class CountedStepper : public Stepper {
 public:
  explicit CountedStepper(const MemoryBudget& memory) : room_for_pattern_(memory) {}

  void load(const Pattern& pattern) final {
    generation_ = pattern.generation();
    load_cells(pattern);
  }

  void advance(const BigInt& generations, const KeepGoing& keep_going) final {
    const BigInt goal = generation_ + generations;
    make_room_to_run();
    double run = 0;
    const std::function<bool()> go_on = [&] { return keep_going(run); };
    while (generation_ < goal) {
      const BigInt left = goal - generation_;
      if (is_repeating()) {
        generation_ += left - left % kRepeat;
        if (generation_ == goal) return;
      }
      const std::int64_t done =
          run_some((goal - generation_).to_int64().value_or(INT64_MAX), go_on);
      generation_ += done;
      run += static_cast<double>(done);
      if (done == 0 || !go_on()) return;
    }
  }

  [[nodiscard]] BigInt generation() const final { return generation_; }
  [[nodiscard]] Pattern pattern() final {
    room_for_pattern_.assign(0);
    return cells(NodeArena::prepaid(room_for_pattern_.budget())).with_generation(generation_);
  }

 protected:
  static constexpr int kRepeat = 8;

  virtual void load_cells(const Pattern& pattern) = 0;
  [[nodiscard]] virtual Pattern cells(NodeArena arena) = 0;
  /// Sizes `room_for_pattern_`, and reserves whatever else running needs. Throws LimitError.
  virtual void make_room_to_run() = 0;
  /// Runs from 1 to `most` generations and returns how many. Returns 0 if `go_on` said no in the
  /// middle; if it throws, it has run none either.
  virtual std::int64_t run_some(std::int64_t most, const std::function<bool()>& go_on) = 0;
  /// Whether everything is known to recur every kRepeat generations.
  [[nodiscard]] virtual bool is_repeating() const { return false; }

  [[nodiscard]] bool generation_is_odd() const { return generation_.bit(0); }

  /// Empty until the engine runs, and again once its cells have taken the room.
  Reservation room_for_pattern_;

 private:
  BigInt generation_;
};

}  // namespace gladder::life
