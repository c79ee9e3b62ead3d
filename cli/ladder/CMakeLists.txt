target_sources(gladder_cli PRIVATE commands.cpp)
