find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)

target_sources(gladder_life PRIVATE
  cell_list.cpp clusters.cpp common_names.cpp gallery.cpp islands.cpp naming.cpp object_cache.cpp
  object_list.cpp objects.cpp recurrence.cpp runner.cpp settling.cpp splitter.cpp survey.cpp)
target_link_libraries(gladder_life PRIVATE OpenSSL::Crypto)
