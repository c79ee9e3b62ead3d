find_package(Threads REQUIRED)
# Debian splits cpp-httplib into a header and a library. Elsewhere the header is all of it.
pkg_check_modules(HTTPLIB QUIET IMPORTED_TARGET cpp-httplib)

file(GLOB page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
# The page draws and pans as the library's own pages do.
foreach(module IN ITEMS camera gestures painter)
  list(APPEND page_files ${PROJECT_SOURCE_DIR}/src/life/replay/player/${module}.js)
endforeach()
add_custom_command(OUTPUT page_files.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page_files}" -DOUTPUT=page_files.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${page_files} embed.cmake
  VERBATIM)

add_library(gladder_web STATIC
  collection_routes.cpp connection.cpp edit_routes.cpp fields.cpp ladder_routes.cpp life_answers.cpp
  life_routes.cpp picture_routes.cpp server.cpp session.cpp shelf.cpp study_routes.cpp workspace.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
target_include_directories(gladder_web PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# Apart, because the plug-in that is made of these objects links to them and not to Gladder.
add_library(gladder_web_libraries INTERFACE)
target_link_libraries(gladder_web_libraries INTERFACE
  fmt::fmt nlohmann_json::nlohmann_json $<TARGET_NAME_IF_EXISTS:PkgConfig::HTTPLIB>
  Threads::Threads)
target_link_libraries(gladder_web PRIVATE gladder::gladder gladder_web_libraries)
if(NOT HTTPLIB_FOUND)
  # Debian's library has this built in: a request's body may be compressed.
  find_package(ZLIB REQUIRED)
  target_compile_definitions(gladder_web PRIVATE CPPHTTPLIB_ZLIB_SUPPORT)
  target_link_libraries(gladder_web_libraries INTERFACE ZLIB::ZLIB)
endif()
gladder_set_warnings(gladder_web)
gladder_skip_optimising_if_sanitized(gladder_web)
# It does not exist until the build, and the linter reads the unity files before that.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
