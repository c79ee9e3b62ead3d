target_sources(gladder_life PRIVATE binary_file.cpp checkpoint.cpp checkpoint_file.cpp
  checkpoint_store.cpp run.cpp run_identity.cpp space_time.cpp)
