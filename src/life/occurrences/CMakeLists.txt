target_sources(gladder_life PRIVATE components.cpp find.cpp leaf_pieces.cpp node_maker.cpp
  stamping.cpp)
