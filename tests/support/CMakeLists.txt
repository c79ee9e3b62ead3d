gladder_add_test(support_test PART support SOURCES
  big_int_test.cpp output_file_test.cpp process_memory_test.cpp text_input_test.cpp threads_test.cpp)
