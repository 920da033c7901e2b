# The gRPC transport.
find_package(ZLIB REQUIRED)

add_library(pith_grpc_protocols STATIC)
target_compile_options(pith_grpc_protocols PRIVATE -w -O0 -fno-sanitize=all)
target_link_libraries(pith_grpc_protocols PUBLIC pith_proto gRPC::grpc++)
set(protocols ${CMAKE_CURRENT_SOURCE_DIR}/protocols)
pith_generate(pith_grpc_protocols ${protocols} grpc/health/v1/health.proto)
pith_generate(pith_grpc_protocols ${protocols} grpc/health/v1/health.proto STUBS)
pith_generate(pith_grpc_protocols ${protocols} grpc/reflection/v1/reflection.proto)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(pith_grpc STATIC ${sources})
target_link_libraries(pith_grpc
  PUBLIC pith_server gRPC::grpc++
  PRIVATE pith_compat pith_grpc_protocols ZLIB::ZLIB)
