# A project of its own, as a user of the installed library would write it.
cmake_minimum_required(VERSION 3.22)
project(gladder_examples LANGUAGES CXX)

if(NOT TARGET gladder::gladder)
  find_package(gladder REQUIRED)
endif()

foreach(example IN ITEMS classic glider_gun word_ladders)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE gladder::gladder)
endforeach()
