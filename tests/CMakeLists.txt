find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED)
include(GoogleTest)

# Tests spend their time in the libraries under test; unoptimised they compile in half the time.
add_compile_options(-O0)
add_custom_target(tests)

file(GLOB harness CONFIGURE_DEPENDS end_to_end/harness/*.cc)
add_library(pith_harness STATIC ${harness})
target_link_libraries(pith_harness PRIVATE simdjson::simdjson)

# pith_tests(FOLDER LIBRARY...) makes one program, FOLDER_tests, of all the sources under FOLDER.
# Tests run in the root of the repository.
function(pith_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  list(REMOVE_ITEM sources ${harness})
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE
    ${ARGN} pith_harness GTest::gmock_main rapidcheck simdjson::simdjson)
  list(LENGTH sources count)
  if(count GREATER 4)
    pith_precompile(${folder}_tests <gmock/gmock.h>)
  endif()
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES ENVIRONMENT RC_PARAMS=seed=7484 TIMEOUT 300)
  add_dependencies(tests ${folder}_tests)
endfunction()

pith_tests(engine pith_engine)
target_compile_options(engine_tests PRIVATE -fopenmp-simd) # For the engine's inline loops.
# A sanitized library needs a sanitized program, and an emulated one an emulated shell.
if(NOT PITH_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME Library.InstallsAndServesAProgramElsewhere
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/library/run ${PROJECT_BINARY_DIR})
  add_dependencies(tests pith_library)
endif()
if(NOT PITH_PROGRAMS)
  return()
endif()

find_package(OpenSSL 3 REQUIRED)
pith_tests(storage pith_storage fmt::fmt SQLiteCpp)
pith_tests(server pith_server pith_stubs)
pith_tests(client pith_client_io pith_engine z icuuc)
pith_tests(end_to_end pith_grpc_protocols pith_stubs absl::strings fmt::fmt OpenSSL::SSL SQLiteCpp)
add_dependencies(end_to_end_tests pith pithd)
add_dependencies(server_tests pithd)
add_dependencies(storage_tests pith pithd)
