# Each NAME.cc here is a program, bench_NAME, built only when asked for.
find_package(OpenSSL 3 REQUIRED)
find_package(simdjson CONFIG REQUIRED)

add_library(pith_bench STATIC EXCLUDE_FROM_ALL frame/cases.cc)
target_link_libraries(pith_bench PUBLIC pith_engine simdjson::simdjson)

file(GLOB programs CONFIGURE_DEPENDS *.cc)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${program})
  target_link_libraries(bench_${name} PRIVATE pith_bench)
endforeach()

target_link_libraries(bench_calls PRIVATE pith_grpc_protocols pith_json pith_stubs OpenSSL::SSL absl::synchronization)
target_link_libraries(bench_web PRIVATE pith_client_io)
target_link_libraries(bench_engine PRIVATE pith_server pith_tcmalloc)
