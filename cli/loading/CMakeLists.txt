# What keeps the libraries of a few commands from slowing the start of all.

include(GNUInstallDirs)

target_sources(gladder_cli PRIVATE plug_in.cpp)
target_link_libraries(gladder_cli PRIVATE ${CMAKE_DL_LIBS})
file(RELATIVE_PATH plug_in_folder /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBDIR}/gladder)
target_compile_definitions(gladder_cli PRIVATE GLADDER_PLUG_IN_FOLDER="${plug_in_folder}")

# The target gladder_NAME, whose file is gladder-NAME.so.
function(gladder_add_plug_in name)
  add_library(gladder_${name} MODULE ${ARGN})
  set_target_properties(gladder_${name} PROPERTIES OUTPUT_NAME gladder-${name} PREFIX ""
    LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(gladder_cli gladder_${name})
  if(NOT GLADDER_PYTHON)
    install(TARGETS gladder_${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/gladder)
  endif()
endfunction()

# The viewer has no copy of the library. It calls the one in the program, which therefore takes in
# even the parts of Life that no command uses.
gladder_add_plug_in(viewer $<TARGET_OBJECTS:gladder_web>)
target_link_libraries(gladder_viewer PRIVATE gladder_web_libraries)
target_link_options(gladder_cli PRIVATE "LINKER:--export-dynamic-symbol=_Z*7gladder*"
  "LINKER:--whole-archive,$<TARGET_FILE:gladder_life>,--no-whole-archive")

# A wheel's libraries are renamed as it is packed, so its command must link to them.
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
file(REAL_PATH ${OPENSSL_CRYPTO_LIBRARY} crypto_file)
file(REAL_PATH ${pkgcfg_lib_LIBZIP_zip} zip_file)
file(REAL_PATH ${pkgcfg_lib_ICU_icui18n} icu_file) # It brings ICU's other libraries with it.
string(REGEX MATCH "libicui18n\\.so\\.[0-9]+" icu_soname ${icu_file})
string(REGEX MATCH "libcrypto\\.so\\.[0-9]+" crypto_soname ${crypto_file})
string(REGEX MATCH "libzip\\.so\\.[0-9]+" zip_soname ${zip_file})
if(crypto_soname AND zip_soname AND icu_soname AND NOT GLADDER_PYTHON)
  add_library(gladder_delay_load OBJECT delay_load.cpp)
  target_include_directories(gladder_delay_load PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(gladder_delay_load PRIVATE
    GLADDER_CRYPTO_SONAME="${crypto_soname}" GLADDER_ZIP_SONAME="${zip_soname}"
    GLADDER_ICU_SONAME="${icu_soname}")
  target_link_libraries(gladder_delay_load PRIVATE fmt::fmt OpenSSL::Crypto PkgConfig::ICU PkgConfig::LIBZIP)
  gladder_set_warnings(gladder_delay_load)
  target_link_libraries(gladder_cli PRIVATE gladder_delay_load)
  target_link_options(gladder_cli PRIVATE LINKER:--as-needed)
endif()
