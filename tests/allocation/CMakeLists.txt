# A program of its own, because it replaces operator new and wraps the calls behind `Pages`.
add_executable(allocation_test failing_allocator.cpp jobs.cpp)
target_compile_options(allocation_test PRIVATE -O0)
target_link_libraries(allocation_test PRIVATE gladder::gladder)
target_link_options(allocation_test PRIVATE LINKER:--wrap=mmap,--wrap=mremap)
set_target_properties(allocation_test PROPERTIES UNITY_BUILD ON)
gladder_set_warnings(allocation_test)
add_test(NAME allocation_test COMMAND allocation_test)
