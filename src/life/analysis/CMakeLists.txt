target_sources(gladder_life PRIVATE analysis.cpp fate.cpp growth.cpp)
