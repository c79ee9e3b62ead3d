target_sources(gladder_life PRIVATE
  block_sums.cpp builder.cpp cell_range.cpp combine.cpp edit.cpp node.cpp node_arena.cpp pattern.cpp
  realignment.cpp transform.cpp tree.cpp within_grid.cpp)
