gladder_add_test(life_format_test PART life
  SOURCES family_test.cpp names_test.cpp odd_files_test.cpp phase_test.cpp range_test.cpp
          reading_test.cpp reference_test.cpp rule_test.cpp writing_test.cpp)
