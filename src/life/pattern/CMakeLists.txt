target_sources(gladder_life PRIVATE node.cpp)
