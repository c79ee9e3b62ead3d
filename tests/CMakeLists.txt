find_package(GTest REQUIRED)

# One test program. Tests may reach into the private headers of the part that they test.
function(gladder_add_test name)
  cmake_parse_arguments(ARG "" "PART" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests
                             ${PROJECT_SOURCE_DIR}/src/support ${PROJECT_SOURCE_DIR}/src/${ARG_PART})
  target_compile_definitions(${name} PRIVATE GLADDER_TEST_CASES="${PROJECT_SOURCE_DIR}/tests/cases")
  target_compile_options(${name} PRIVATE -O1)
  gladder_skip_optimising_if_sanitized(${name})
  target_link_libraries(${name} PRIVATE gladder_${ARG_PART} ${ARG_LIBRARIES} fmt::fmt
                        GTest::gmock GTest::gtest_main)
  gladder_set_warnings(${name})
  gladder_compile_by_folder(${name})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

# ThreadSanitizer brings an operator new that a test cannot replace.
string(COMPARE NOTEQUAL "${GLADDER_SANITIZE}" thread can_replace_new)

# PoCL takes seconds to compile a kernel. So it does that once for all group sizes and all presets.
set(opencl_environment
    POCL_WORK_GROUP_SPECIALIZATION=0 POCL_CACHE_DIR=${PROJECT_SOURCE_DIR}/build/pocl-cache
    LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/life/gpu/pocl.supp)

add_subdirectory(support)
add_subdirectory(life)
add_subdirectory(ladder)
if(can_replace_new)
  add_subdirectory(allocation)
endif()
add_subdirectory(cli)
add_subdirectory(browser)
