find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)

target_sources(gladder_life PRIVATE
  ash_bitmap.cpp ash_counter.cpp census.cpp census_job.cpp census_json.cpp census_report.cpp ranks.cpp
  shared_census.cpp soup_counter.cpp soup_fate.cpp soup_runner.cpp
  soup_universe.cpp soup_worker.cpp soups.cpp tally.cpp trail.cpp)
target_link_libraries(gladder_life PRIVATE OpenSSL::Crypto)
