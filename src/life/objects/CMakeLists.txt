target_sources(gladder_life PRIVATE
  cell_list.cpp islands.cpp naming.cpp objects.cpp recurrence.cpp runner.cpp
  settling.cpp splitter.cpp)
