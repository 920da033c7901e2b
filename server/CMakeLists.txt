# The services, which pith runs too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS services/*.cc)
add_library(pith_server STATIC ${sources} address.cc)
target_compile_definitions(pith_server PRIVATE PITH_RELEASE="${PROJECT_VERSION}")
pith_precompile(pith_server <google/protobuf/message.h> <google/protobuf/map_field.h>)
target_link_libraries(pith_server
  PUBLIC pith_engine pith_os pith_proto pith_storage
  PRIVATE absl::node_hash_map)

# A service that needs a library or a data file of its own says so in a .cmake file.
file(GLOB_RECURSE parts CONFIGURE_DEPENDS *.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()

add_subdirectory(grpc)
add_subdirectory(http)
add_subdirectory(daemon)
