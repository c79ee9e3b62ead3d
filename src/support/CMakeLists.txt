find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)

gladder_add_part(gladder_support big_int.cpp decode_text.cpp
  file_input.cpp input_budget.cpp output_file.cpp
  process_memory.cpp text_input.cpp threads.cpp utf8.cpp version.cpp)
target_compile_definitions(gladder_support PRIVATE GLADDER_VERSION="${PROJECT_VERSION}")
if(GLADDER_SANITIZE STREQUAL "thread")
  target_compile_definitions(gladder_support PRIVATE GLADDER_PLAIN_THREADS)
endif()
target_link_libraries(gladder_support PRIVATE PkgConfig::GMP TBB::tbb Threads::Threads
  PkgConfig::UTF8PROC ZLIB::ZLIB)
