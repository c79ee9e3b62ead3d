gladder_add_test(life_engine_tests PART life SOURCES pattern_test.cpp)
