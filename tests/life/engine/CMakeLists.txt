gladder_add_test(life_engine_tests PART life SOURCES
  agreement_test.cpp analysis_test.cpp automaton_test.cpp batch_test.cpp census_test.cpp
  circuit_test.cpp context_test.cpp escapees_test.cpp objects_test.cpp occurrences_test.cpp
  pattern_test.cpp record_table_test.cpp selector_test.cpp simulation_test.cpp sliced_test.cpp
  small_pattern_test.cpp space_time_test.cpp stream_test.cpp table_test.cpp)
if(GLADDER_SANITIZE STREQUAL "thread")
  # These take the longest there, so they start first. The one left out takes a minute on one thread.
  set_tests_properties(life_engine_tests PROPERTIES COST 200
                       ENVIRONMENT GTEST_FILTER=-ContextTest.HashLifeAnswersOrRefusesUnderAnyBudget)
endif()
if(can_replace_new)
  gladder_add_test(life_classic_tests PART life SOURCES classic_test.cpp)
endif()
