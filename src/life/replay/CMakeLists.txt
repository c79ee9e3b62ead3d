find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)

target_sources(gladder_life PRIVATE film.cpp recording.cpp replay.cpp)
target_link_libraries(gladder_life PRIVATE OpenSSL::Crypto ZLIB::ZLIB)

# A page that is opened as a file cannot import modules, so they are joined, each after those that
# it imports. The page becomes a string literal while configuring, since the linter needs it too.
set(script "")
foreach(module IN ITEMS camera painter gestures film player)
  file(READ player/${module}.js text)
  string(REGEX REPLACE "\nimport [^\n]*" "" text "\n${text}")
  string(REPLACE "\nexport " "\n" text "${text}")
  string(APPEND script "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS player/${module}.js)
endforeach()
file(READ player/player.html page)
string(REPLACE "@SCRIPT@" "${script}" page "${page}")
file(CONFIGURE OUTPUT player.html.inc CONTENT "R\"player(@page@)player\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS player/player.html)
target_include_directories(gladder_life PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
