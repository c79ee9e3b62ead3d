# Says at once, and by name, which packages a build lacks. The folders that use them find them.

set(needed_headers
  cadical.hpp=libcadical-dev
  CLI/App.hpp=libcli11-dev
  csv.h=libcsv-dev
  fmt/format.h=libfmt-dev
  gif_lib.h=libgif-dev
  gmp.h=libgmp-dev
  httplib.h=libcpp-httplib-dev
  hwy/highway.h=libhwy-dev
  nlohmann/json.hpp=nlohmann-json3-dev
  oneapi/tbb.h=libtbb-dev
  openssl/sha.h=libssl-dev
  png.h=libpng-dev
  unicode/ucol.h=libicu-dev
  utf8proc.h=libutf8proc-dev
  zip.h=libzip-dev
  zlib.h=zlib1g-dev)

set(missing_packages)
foreach(need IN LISTS needed_headers)
  string(REPLACE "=" ";" need ${need})
  list(POP_FRONT need header package)
  unset(header_folder)
  find_path(header_folder ${header} NO_CACHE)
  if(NOT header_folder)
    list(APPEND missing_packages ${package})
  endif()
endforeach()

find_package(PkgConfig QUIET)
if(NOT PKG_CONFIG_FOUND)
  list(APPEND missing_packages pkg-config)
endif()

# The built-in word list is made from Debian's packages while building, and is not kept in the tree.
find_file(GLADDER_ENGLISH_WORDS american-english PATHS /usr/share/dict DOC "The built-in word list")
find_path(GLADDER_SCOWL_DIR english-words.10 PATHS /usr/share/dict/scowl DOC "SCOWL's lists by size")
if(NOT GLADDER_ENGLISH_WORDS)
  list(APPEND missing_packages wamerican)
endif()
if(NOT GLADDER_SCOWL_DIR)
  list(APPEND missing_packages scowl)
endif()

if(missing_packages)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "Gladder needs packages that are missing. On Debian or Ubuntu, run:\n"
                      " sudo apt-get install ${missing_packages}\n")
endif()
