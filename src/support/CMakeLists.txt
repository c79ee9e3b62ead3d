find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)

gladder_add_part(gladder_support big_int.cpp process_memory.cpp file_input.cpp output_file.cpp text_input.cpp utf8.cpp
  threads.cpp version.cpp)
target_compile_definitions(gladder_support PRIVATE
  GLADDER_VERSION="${PROJECT_VERSION}"
  $<$<STREQUAL:${GLADDER_SANITIZE},thread>:GLADDER_PLAIN_THREADS>)
target_link_libraries(gladder_support PRIVATE PkgConfig::GMP TBB::tbb Threads::Threads
  PkgConfig::UTF8PROC ZLIB::ZLIB)
