target_sources(gladder_life PRIVATE reference.cpp table_lines.cpp)
