target_sources(gladder_cli PRIVATE
  batch.cpp check.cpp cluster.cpp commands.cpp hint.cpp list_options.cpp neighbours.cpp play.cpp
  puzzle.cpp puzzle_options.cpp shared_options.cpp solve.cpp stats.cpp wording.cpp)
