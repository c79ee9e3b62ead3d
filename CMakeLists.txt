cmake_minimum_required(VERSION 3.22)
project(gladder VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact, fast engines for cellular automata and word ladders")

option(GLADDER_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GLADDER_BENCHMARKS "Build the programs that scripts/bench runs" OFF)
option(GLADDER_WERROR "Treat compiler warnings as errors" OFF)
set(GLADDER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/targets.cmake)

add_subdirectory(src/support)
add_subdirectory(src/life)
add_subdirectory(src/ladder)

add_library(gladder INTERFACE)
add_library(gladder::gladder ALIAS gladder)
target_link_libraries(gladder INTERFACE gladder_life gladder_ladder)

add_subdirectory(cli)

if(GLADDER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GLADDER_BENCHMARKS)
  add_subdirectory(bench)
endif()
