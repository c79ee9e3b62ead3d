find_package(Iconv REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
find_library(GLADDER_CSV_LIBRARY csv REQUIRED)
find_path(GLADDER_CSV_HEADERS csv.h REQUIRED)

gladder_add_part(gladder_support
  big_int.cpp csv_row.cpp decode_text.cpp inflater.cpp input_file.cpp line_stream.cpp
  memory_budget.cpp output_file.cpp
  read_budget.cpp record.cpp text_input.cpp threads.cpp utf8.cpp version.cpp
  platform/control_group.cpp platform/executable_code.cpp platform/files.cpp platform/memory.cpp
  platform/pages.cpp platform/processes.cpp)
target_compile_definitions(gladder_support PRIVATE GLADDER_VERSION="${PROJECT_VERSION}")
if(GLADDER_SANITIZE STREQUAL "thread")
  target_compile_definitions(gladder_support PRIVATE GLADDER_PLAIN_THREADS)
endif()
target_include_directories(gladder_support SYSTEM PRIVATE ${GLADDER_CSV_HEADERS})
target_link_libraries(gladder_support PRIVATE PkgConfig::GMP TBB::tbb Threads::Threads
  nlohmann_json::nlohmann_json PkgConfig::UTF8PROC Iconv::Iconv ZLIB::ZLIB ${GLADDER_CSV_LIBRARY})
