target_sources(gladder_life PRIVATE builder.cpp cell_range.cpp combine.cpp node.cpp pattern.cpp
               transform.cpp tree.cpp)
