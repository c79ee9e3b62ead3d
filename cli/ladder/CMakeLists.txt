target_sources(gladder_cli PRIVATE
  batch.cpp check.cpp commands.cpp hint.cpp play.cpp puzzle.cpp shared_options.cpp solve.cpp
  stats.cpp wording.cpp)
