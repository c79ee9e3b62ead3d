add_executable(ladder_bench driver.cpp textbook.cpp)
set_target_properties(ladder_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
target_link_libraries(ladder_bench PRIVATE gladder_ladder fmt::fmt)
gladder_set_warnings(ladder_bench)
