# scripts/test installs Playwright there. The sanitizers see the server through tests/cli instead.
set(python ${PROJECT_SOURCE_DIR}/build/browser-tools/bin/python)
if(EXISTS ${python} AND NOT GLADDER_SANITIZE)
  add_test(NAME browser COMMAND ${python} -B -m pytest -q -p no:cacheprovider
           ${CMAKE_CURRENT_SOURCE_DIR})
  # It takes long, so it starts first.
  set_tests_properties(browser PROPERTIES COST 100
    ENVIRONMENT "GLADDER=$<TARGET_FILE:gladder_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endif()
