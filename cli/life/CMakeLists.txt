target_sources(gladder_cli PRIVATE
  commands.cpp grid_game.cpp info.cpp options.cpp reporter.cpp rules.cpp run.cpp)
