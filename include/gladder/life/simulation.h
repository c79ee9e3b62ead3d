#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "gladder/big_int.h"
#include "gladder/context.h"
#include "gladder/life/automaton.h"
#include "gladder/life/pattern.h"
#include "gladder/life/render.h"
#include "gladder/life/rule.h"
#include "gladder/life/topology.h"
#include "gladder/progress.h"

namespace gladder::life {

/// All engines give the same cells. `automatic` moves the pattern to whichever is fastest on the
/// CPU. `gpu` runs on the device of the job's Context.
enum class Engine { automatic, reference, dense, sparse, hash, stream, gpu };

[[nodiscard]] std::vector<Engine> all_engines();
/// As spelled above, but "auto" for `automatic`.
[[nodiscard]] std::string_view name_of(Engine engine);
/// The engine of this name, in any case. Throws InputError, listing them all.
[[nodiscard]] Engine engine_named(std::string_view name);

/// The vector instructions in use, such as "AVX2". $GLADDER_SIMD can name a lesser set.
[[nodiscard]] std::string_view simd_name();

struct SimulationOptions {
  Engine engine = Engine::automatic;
  /// 0 means one for each core.
  int threads = 0;
  /// The limit of a `MemoryBudget`.
  std::size_t memory = 0;
};

/// A pattern that runs under a rule on a grid. Use one from one thread at a time.
class Simulation {
 public:
  /// Throws InputError if the pattern has cells outside the grid or states that the rule lacks, or
  /// if the engine asked for cannot run this rule on this grid, or has no device.
  Simulation(Automaton automaton, Pattern pattern, const Context& context,
             Engine engine = Engine::automatic);
  /// The same with a budget of its own. It also throws as Automaton does.
  explicit Simulation(Pattern pattern, Rule rule = {}, Topology topology = {},
                      const SimulationOptions& options = {});
  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  /// Runs `generations` more generations. Without `progress`, it reports to its context.
  ///
  /// Throws Interrupted if it is asked to stop, and LimitError if the pattern outgrows the
  /// memory budget. Either way the simulation stays at the last whole generation that it reached,
  /// and `pattern` and `advance` go on working. So it does after a DeviceError, unless a device
  /// fails while it holds the cells.
  void advance(const BigInt& generations, const Progress& progress = {});

  /// The cells now, with their generation.
  [[nodiscard]] Pattern pattern() const;
  [[nodiscard]] BigInt generation() const;
  /// That of `pattern`, and often quicker to get.
  [[nodiscard]] BigInt population() const;
  /// Likewise.
  [[nodiscard]] std::optional<Box> bounds() const;
  /// What `sample_in_colour` gives for `pattern`, and often much quicker to get.
  [[nodiscard]] std::vector<std::uint8_t> sample(const Viewport& viewport) const;
  [[nodiscard]] const Rule& rule() const;
  [[nodiscard]] const Topology& topology() const;
  [[nodiscard]] const Automaton& automaton() const;
  [[nodiscard]] const Context& context() const;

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
