# Newer systems have only the first form, and Debian 12 only the second.
find_package(Protobuf CONFIG QUIET GLOBAL)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED GLOBAL)
endif()

# pith_generate(TARGET ROOT PROTO [STUBS]) compiles the messages of ROOT/PROTO into TARGET or, with
# STUBS, its client stubs.
function(pith_generate target root proto)
  string(REGEX REPLACE "\\.proto$" "" stem ${PROJECT_BINARY_DIR}/proto/${proto})
  set(generator --cpp_out=${PROJECT_BINARY_DIR}/proto)
  if(ARGV3)
    string(APPEND stem .grpc)
    set(generator --grpc_out=${PROJECT_BINARY_DIR}/proto
                  --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
  endif()
  add_custom_command(OUTPUT ${stem}.pb.cc ${stem}.pb.h DEPENDS ${root}/${proto}
    COMMAND protobuf::protoc -I${root} ${generator} ${proto} VERBATIM)
  target_sources(${target} PRIVATE ${stem}.pb.cc)
endfunction()

# The model file's messages, which are all that the engine needs. Generated headers are included as
# "pith/v1/NAME[.grpc].pb.h".
set(model_protos pith/v1/model_file.proto pith/v1/parameters.proto)
add_library(pith_model_proto STATIC field_count.cc)
set_target_properties(pith_model_proto PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(pith_model_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(pith_model_proto PRIVATE -w)
target_link_libraries(pith_model_proto PUBLIC protobuf::libprotobuf)
foreach(proto IN LISTS model_protos)
  pith_generate(pith_model_proto ${CMAKE_CURRENT_SOURCE_DIR} ${proto})
endforeach()
if(PITH_SANITIZE)
  target_compile_options(pith_model_proto PRIVATE -fno-sanitize=all)
endif()
if(NOT PITH_PROGRAMS)
  return()
endif()

# The API's messages, which are all that the server needs.
find_package(gRPC CONFIG REQUIRED GLOBAL)
add_library(pith_proto STATIC)
target_compile_options(pith_proto PRIVATE -w)
target_link_libraries(pith_proto PUBLIC pith_model_proto)

# Stubs only forward to gRPC, and unoptimised they compile in half the time.
add_library(pith_stubs STATIC)
target_compile_options(pith_stubs PRIVATE -w -O0)
target_link_libraries(pith_stubs PUBLIC pith_proto gRPC::grpc++)

# Like the libraries behind it, generated code goes without sanitizers.
if(PITH_SANITIZE)
  target_compile_options(pith_proto PRIVATE -O0 -fno-sanitize=all)
  target_compile_options(pith_stubs PRIVATE -fno-sanitize=all)
endif()

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pith/v1/*.proto)
list(REMOVE_ITEM protos ${model_protos})
foreach(proto IN LISTS protos)
  pith_generate(pith_proto ${CMAKE_CURRENT_SOURCE_DIR} ${proto})
  file(STRINGS ${proto} services REGEX "^service ")
  if(services)
    pith_generate(pith_stubs ${CMAKE_CURRENT_SOURCE_DIR} ${proto} STUBS)
  endif()
endforeach()

# Messages as JSON, for the command line and for HTTP.
find_package(simdjson CONFIG REQUIRED)
add_library(pith_json STATIC json/printer.cc json/reader.cc)
target_link_libraries(pith_json PUBLIC protobuf::libprotobuf simdjson::simdjson PRIVATE absl::strings fmt::fmt)
