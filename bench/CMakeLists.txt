add_subdirectory(ladder)
