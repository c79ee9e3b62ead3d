target_sources(gladder_life PRIVATE collection.cpp draft.cpp edit_history.cpp history_file.cpp)
