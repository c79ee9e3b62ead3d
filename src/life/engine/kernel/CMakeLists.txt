# Only Highway's headers are used; simd.h says why.
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)
target_include_directories(gladder_life SYSTEM PRIVATE ${HWY_INCLUDE_DIR})

set(kernels byte_kernel.cpp lane_kernel.cpp sliced_kernel.cpp strip_kernel.cpp table_kernel.cpp
  window_kernel.cpp)
target_sources(gladder_life PRIVATE
  bit_rule.cpp byte_rule.cpp range_plan.cpp simd.cpp sliced_plan.cpp steps.cpp ${kernels})

# Highway's targets beyond the three in simd.h would only lengthen the build.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  set(unused_targets "~(HWY_AVX3|HWY_AVX2|HWY_EMU128|HWY_SCALAR)")
else()
  set(unused_targets "HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128")
endif()
set_source_files_properties(${kernels} TARGET_DIRECTORY gladder_life PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${unused_targets});HWY_IS_DEBUG_BUILD=0"
  # Rows of words are read as vectors, and no vector crosses a call between targets.
  COMPILE_OPTIONS "-fno-strict-aliasing;-Wno-psabi")
# Written out, the trees of adders take minutes to compile under a sanitizer.
if(GLADDER_SANITIZE)
  set_property(SOURCE sliced_kernel.cpp TARGET_DIRECTORY gladder_life APPEND PROPERTY
    COMPILE_DEFINITIONS GLADDER_NO_ADDER_TREES)
endif()
# From g++ 14 on, Highway's baseline is an emulated vector of two words. Its loops make the kernels
# take ten times as long to compile, so the baseline stays the single word that it is for g++ 12.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 14)
  set_property(SOURCE ${kernels} TARGET_DIRECTORY gladder_life APPEND PROPERTY
    COMPILE_DEFINITIONS HWY_BROKEN_EMU128=1)
endif()
# Highway marks its NEON functions as needing the AES extension, and inlines them only into code
# that is marked too. No such instruction is used.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64")
  set_property(SOURCE ${kernels} TARGET_DIRECTORY gladder_life APPEND PROPERTY
    COMPILE_OPTIONS -march=armv8-a+crypto)
endif()
