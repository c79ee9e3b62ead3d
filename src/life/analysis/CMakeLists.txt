target_sources(gladder_life PRIVATE analysis.cpp fate.cpp growth.cpp lab.cpp naming.cpp settling.cpp)
