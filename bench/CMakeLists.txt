add_subdirectory(ladder)
add_subdirectory(life)
