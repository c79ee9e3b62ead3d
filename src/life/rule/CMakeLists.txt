# Every folder here is a rule family, so a new one needs no line in this file.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
target_sources(gladder_life PRIVATE ${sources})
set_source_files_properties(${sources} TARGET_DIRECTORY gladder_life PROPERTIES UNITY_GROUP rules)
