# What every target of the project shares.

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-i18n icu-uc)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

if(GLADDER_SANITIZE)
  add_compile_options(-fsanitize=${GLADDER_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${GLADDER_SANITIZE})
endif()

# For code that only calls the library. Under ASan and UBSan, optimising it takes five times as long
# as compiling it, and far longer than it would save.
function(gladder_skip_optimising_if_sanitized target)
  if(GLADDER_SANITIZE MATCHES undefined AND NOT GLADDER_FUZZ)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

function(gladder_set_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow
                         # g++ 12 reports impossible overlaps inside std::string.
                         $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -fno-semantic-interposition>
                         # clang 19 reports one inside libstdc++ 12's std::stable_sort.
                         $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
                         $<$<BOOL:${GLADDER_WERROR}>:-Werror>)
endfunction()

# A part of the library. It sees the public headers, its own folder and src/support, and no other
# part: that is what keeps Life and ladders from including each other.
function(gladder_add_part name)
  add_library(${name} STATIC ${ARGN})
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_include_directories(${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src/support)
  target_link_libraries(${name} PRIVATE fmt::fmt)
  gladder_set_warnings(${name})
endfunction()

# Compiles each folder of a target as one unit. Most of a small file's time goes on the headers that
# it shares with its neighbours, so this halves a cold build, and an edit recompiles one folder. The
# price: two files in a folder cannot give one name to different private things.
# A source may name another UNITY_GROUP, or stand alone with SKIP_UNITY_BUILD_INCLUSION.
function(gladder_compile_by_folder target)
  get_target_property(home ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${home})
    get_source_file_property(group ${source} TARGET_DIRECTORY ${target} UNITY_GROUP)
    if(NOT group)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()
