gladder_add_test(life_edit_tests PART life SOURCES
  collection_test.cpp draft_test.cpp history_test.cpp sample_test.cpp)
