# Every folder here is a rule family, so a new one needs no line in this file.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(gladder_life PRIVATE ${sources})
