target_sources(gladder_life PRIVATE
  analysis.cpp description.cpp envelope.cpp far_future.cpp fate.cpp growth.cpp growth_codes.cpp
  known_period.cpp marks.cpp mechanism.cpp rule_range.cpp tips.cpp)
