cmake_minimum_required(VERSION 3.25)
project(pith VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Extractive summarization: a gRPC daemon and its command line")

option(PITH_PROGRAMS "Build pith and pithd, which need gRPC and SQLite, beside the library" ON)
option(PITH_TESTS "Define the tests, which need GoogleTest" ${PITH_PROGRAMS})
option(PITH_WERROR "Treat warnings as errors" OFF)
set(PITH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/toolchain.cmake)
include(cmake/embed.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)

add_subdirectory(proto)
add_subdirectory(engine)
include(cmake/library.cmake)

# Tests and benchmarks are built only when asked for, as in `cmake --build build --target tests`.
enable_testing()
if(PITH_PROGRAMS)
  add_subdirectory(os)
  add_subdirectory(compat)
  add_subdirectory(storage)
  add_subdirectory(server)
  add_subdirectory(client)
  add_subdirectory(deploy)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
  add_subdirectory(tests/fuzz EXCLUDE_FROM_ALL)
endif()
if(PITH_TESTS)
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
if(PITH_TESTS AND PITH_PROGRAMS)
  add_subdirectory(tests/long/daemon EXCLUDE_FROM_ALL)
endif()
