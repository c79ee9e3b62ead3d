# The Python package. pyproject.toml drives this build; `pip install .` starts it.
find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "The Python package needs Python's headers: apt-get install python3-dev")
endif()
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_SUPPRESS_WARNINGS
  native/batch.cpp native/census.cpp native/conversions.cpp native/ladder.cpp native/life.cpp
  native/module.cpp native/objects.cpp native/occurrences.cpp native/render.cpp
  native/run.cpp native/search.cpp native/sequences.cpp native/series.cpp native/word_lists.cpp)
target_link_libraries(_core PRIVATE gladder::gladder)
# Each file would otherwise parse nanobind again.
set_target_properties(_core PROPERTIES UNITY_BUILD ON)
gladder_set_warnings(_core)

install(TARGETS _core DESTINATION gladder)
install(TARGETS gladder_cli gladder_viewer DESTINATION gladder/bin)
