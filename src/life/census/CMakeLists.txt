find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)

target_sources(gladder_life PRIVATE
  ash_counter.cpp bestiary.cpp census.cpp census_json.cpp census_report.cpp census_taker.cpp
  common_names.cpp culture.cpp dish.cpp object_splitter.cpp soup_worker.cpp soups.cpp)
target_link_libraries(gladder_life PRIVATE OpenSSL::Crypto)
