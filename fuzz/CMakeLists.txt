# One program holds every target, and $GLADDER_FUZZ_TARGET picks one. The fuzz preset adds the
# coverage that guides a campaign; without it the program can still replay inputs, as the tests do.

set(targets command container engines pattern rule stored viewer words)

# The command's own objects, so that nothing is compiled twice.
set_source_files_properties(${PROJECT_SOURCE_DIR}/cli/main.cpp TARGET_DIRECTORY gladder_cli
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

list(TRANSFORM targets APPEND .cpp OUTPUT_VARIABLE sources)
add_executable(gladder_fuzz main.cpp harness.cpp ${sources}
  $<FILTER:$<TARGET_OBJECTS:gladder_cli>,EXCLUDE,main\\.cpp>)
target_include_directories(gladder_fuzz PRIVATE ../cli ../src/life ../src/support ../tests)
target_compile_options(gladder_fuzz PRIVATE $<$<NOT:$<BOOL:${GLADDER_FUZZ}>>:-O0>)
target_link_options(gladder_fuzz PRIVATE -fsanitize=fuzzer)
find_package(ZLIB REQUIRED)
target_link_libraries(gladder_fuzz PRIVATE gladder::gladder gladder_web fmt::fmt ZLIB::ZLIB
  PkgConfig::UTF8PROC ${CMAKE_DL_LIBS})
gladder_set_warnings(gladder_fuzz)

foreach(target IN LISTS targets)
  file(GLOB inputs CONFIGURE_DEPENDS seeds/${target}/* findings/${target}/*)
  add_test(NAME fuzz_${target} COMMAND gladder_fuzz -timeout=120 ${inputs})
  set_tests_properties(fuzz_${target} PROPERTIES ENVIRONMENT GLADDER_FUZZ_TARGET=${target})
endforeach()
