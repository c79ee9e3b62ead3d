target_sources(gladder_cli PRIVATE
  commands.cpp grid_game.cpp options.cpp reporter.cpp rules.cpp run.cpp)
