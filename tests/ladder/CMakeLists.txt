gladder_add_test(ladder_test PART ladder SOURCES
  brute_force.cpp cluster_test.cpp context_test.cpp language_test.cpp lexicon_test.cpp
  list_formats_test.cpp puzzle_test.cpp solve_test.cpp statistics_test.cpp)
