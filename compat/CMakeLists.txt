# What differs between the versions of gRPC, Protocol Buffers and Abseil that Pith builds with.
add_library(pith_compat STATIC libraries.cc)
target_link_libraries(pith_compat PUBLIC gRPC::grpc++ protobuf::libprotobuf absl::synchronization)
if(TARGET absl::log_sink_registry)
  target_link_libraries(pith_compat PRIVATE absl::log_globals absl::log_initialize absl::log_sink_registry)
endif()
