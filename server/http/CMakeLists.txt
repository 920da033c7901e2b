# The HTTP transport.
find_package(Boost CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(pith_http STATIC ${sources})
target_compile_definitions(pith_http PRIVATE PITH_RELEASE="${PROJECT_VERSION}")
target_link_libraries(pith_http PUBLIC pith_server PRIVATE pith_json Boost::headers OpenSSL::SSL)
pith_embed(pith_http TryItPage page.html)

# The descriptors once more, with the comments that generated code leaves out.
set(root ${PROJECT_SOURCE_DIR}/proto)
set(commented ${CMAKE_CURRENT_BINARY_DIR}/commented.binpb)
file(GLOB protos CONFIGURE_DEPENDS ${root}/pith/v1/*.proto)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${protos})
get_target_property(protoc protobuf::protoc LOCATION)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
  ${protoc} -I${root} --include_imports --include_source_info -o ${commented}.new ${protos})
file(COPY_FILE ${commented}.new ${commented} ONLY_IF_DIFFERENT)
pith_embed(pith_http CommentedDescriptors ${commented})
