// Follows Gosper's gun, or the pattern named on the command line, to generation 10^30.

#include <gladder/error.h>
#include <gladder/life/document.h>
#include <gladder/life/simulation.h>

#include <iostream>

int main(int argc, char** argv) try {
  namespace life = gladder::life;
  const life::Document start = life::open_document(argc > 1 ? argv[1] : "gosper-gun");
  life::Simulation simulation(start.pattern, start.rule, start.topology);
  for (const char* const goal : {"30", "1e6", "1e30"}) {
    simulation.advance(gladder::BigInt::parse(goal) - simulation.generation());
    std::cout << "generation " << goal << ": " << simulation.pattern().population() << " cells\n";
  }
} catch (const gladder::Error& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
