# The services, which pith runs too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/daemon/")
add_library(pith_server STATIC ${sources})
target_compile_definitions(pith_server PRIVATE PITH_RELEASE="${PROJECT_VERSION}")
target_link_libraries(pith_server
  PUBLIC pith_engine pith_proto pith_storage
  PRIVATE gRPC::grpc++ absl::node_hash_map)

# A service that needs a library or a data file of its own says so in a .cmake file.
file(GLOB_RECURSE parts CONFIGURE_DEPENDS *.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()

add_subdirectory(daemon)
