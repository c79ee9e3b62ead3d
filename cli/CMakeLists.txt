find_package(CLI11 REQUIRED)

add_executable(gladder_cli
  arguments.cpp command_line.cpp completions.cpp harmless.cpp main.cpp manual.cpp
  output.cpp progress_bar.cpp serve.cpp terminal.cpp)
set_target_properties(gladder_cli PROPERTIES
  OUTPUT_NAME gladder RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(gladder_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ../web)
target_link_libraries(gladder_cli PRIVATE gladder::gladder
  CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::UTF8PROC)
gladder_set_warnings(gladder_cli)
gladder_skip_optimising_if_sanitized(gladder_cli)

add_subdirectory(loading)
add_subdirectory(census)
add_subdirectory(life)
add_subdirectory(ladder)
