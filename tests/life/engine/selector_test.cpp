#include <gtest/gtest.h>

#include "engine/engine_selector.h"
#include "life/engine/samples.h"

namespace gladder::life {
namespace {

/// The engine that does most of a long run, if each goes at its given generations a second.
Engine main_engine(std::string_view rule, const Pattern& pattern, std::map<Engine, double> rates) {
  Threads threads(1);
  const life::Setup setup{Automaton::parse(rule), Simd::baseline, threads};
  double to_go = 1e6;
  EngineSelector selector(setup, pattern, to_go);
  std::map<Engine, double> done;
  while (to_go > 0) {
    const Engine engine = selector.current();
    const EngineSelector::Run slice{std::min(to_go, rates.at(engine) * 1e-3), 1e-3};
    done[engine] += slice.generations;
    to_go -= slice.generations;
    selector.record(slice, to_go, [&] { return pattern; });
  }
  return std::ranges::max_element(done, {}, [](const auto& entry) { return entry.second; })->first;
}

TEST(EngineSelectorTest, TheFastestEngineDoesMostOfTheWork) {
  using enum Engine;
  const Pattern soup = Samples(1).soup(1000, 1000).shifted(-500, -500);
  EXPECT_EQ(main_engine("Life", soup, {{sparse, 1e5}, {hash, 1e3}}), sparse);
  EXPECT_EQ(main_engine("Life", soup, {{sparse, 1e5}, {hash, 1e7}}), hash);
  EXPECT_EQ(main_engine("Life:T1000,1000", soup, {{dense, 1e5}, {sparse, 1e4}, {hash, 1e2}}),
            dense);
  EXPECT_EQ(main_engine("Life:T1000,1000", soup, {{dense, 1e5}, {sparse, 1e6}, {hash, 1e2}}),
            sparse);
  EXPECT_EQ(main_engine("Bugs", soup, {{sparse, 1e5}}), sparse);
}

}  // namespace
}  // namespace gladder::life
