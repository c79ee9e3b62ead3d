#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "gladder/big_int.h"
#include "gladder/life/pattern.h"
#include "gladder/life/rule.h"
#include "gladder/life/topology.h"
#include "gladder/progress.h"

namespace gladder::life {

/// All engines give the same cells. `automatic` moves the pattern to whichever is fastest.
enum class Engine { automatic, reference, dense, sparse, hash };

/// "auto", "reference", "dense", "sparse" or "hash".
[[nodiscard]] std::string_view name_of(Engine engine);

/// The vector instructions in use, such as "AVX2". $GLADDER_SIMD can name a lesser set.
[[nodiscard]] std::string_view simd_name();

struct SimulationOptions {
  Engine engine = Engine::automatic;
  /// 0 means one for each core.
  int threads = 0;
  /// A bound, in bytes, on the resident memory of the whole process. 0 means most of what the
  /// machine or container has.
  std::size_t memory = 0;
};

/// A pattern that runs under a rule on a grid. Use one from one thread at a time.
class Simulation {
 public:
  /// Throws InputError if the pattern has cells outside the grid or states that the rule lacks, or
  /// if the engine asked for cannot run this rule on this grid.
  explicit Simulation(Pattern pattern, Rule rule = {}, Topology topology = {},
                      const SimulationOptions& options = {});
  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  /// Runs `generations` more generations.
  ///
  /// Throws Interrupted if `progress` asks to stop, and LimitError if the pattern outgrows the
  /// memory bound. Either way the simulation stays at the last whole generation that it reached,
  /// and `pattern` and `advance` go on working.
  void advance(const BigInt& generations, const Progress& progress = {});

  /// The cells now, with their generation.
  [[nodiscard]] Pattern pattern() const;
  [[nodiscard]] BigInt generation() const;
  /// That of `pattern`, and often quicker to get.
  [[nodiscard]] BigInt population() const;
  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const Topology& topology() const;

  /// The engine that holds the pattern now; never `automatic`.
  [[nodiscard]] Engine engine() const;
  /// Changes the engine for later calls. Throws InputError as the constructor does.
  void set_engine(Engine engine);
  /// The most threads that it will use.
  [[nodiscard]] int threads() const;

 private:
  class Driver;
  std::unique_ptr<Driver> driver_;
};

}  // namespace gladder::life
