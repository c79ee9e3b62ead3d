target_sources(gladder_life PRIVATE reference.cpp)
