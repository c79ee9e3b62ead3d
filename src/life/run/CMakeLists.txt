target_sources(gladder_life PRIVATE checkpoint.cpp checkpoint_file.cpp run.cpp run_identity.cpp
  space_time.cpp)
