find_package(GTest CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(simdjson CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc ../../end_to_end/harness/*.cc)
add_executable(long_daemon_tests ${sources})
target_link_libraries(long_daemon_tests PRIVATE
  pith_proto gRPC::grpc++ fmt::fmt GTest::gmock_main OpenSSL::SSL simdjson::simdjson)
add_dependencies(long_daemon_tests pith pithd)
