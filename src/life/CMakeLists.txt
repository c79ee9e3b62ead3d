gladder_add_part(gladder_life classic.cpp)
target_link_libraries(gladder_life PUBLIC gladder_support)

add_subdirectory(pattern)
add_subdirectory(rule)
add_subdirectory(format)
add_subdirectory(engine)
add_subdirectory(analysis)
add_subdirectory(census)
