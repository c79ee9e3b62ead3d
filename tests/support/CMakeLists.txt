gladder_add_test(support_test PART support SOURCES
  big_int_test.cpp memory_budget_test.cpp output_file_test.cpp platform_test.cpp record_test.cpp
  text_input_test.cpp threads_test.cpp)
