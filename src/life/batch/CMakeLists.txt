target_sources(gladder_life PRIVATE batch.cpp lane_boards.cpp lane_layout.cpp on_engines.cpp
  on_lanes.cpp)
