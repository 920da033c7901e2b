find_package(CLI11 CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(simdjson CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
# Only slides need these two, and an archive costs nothing at the start.
find_library(MINIZIP_LIBRARY NAMES libminizip.a minizip REQUIRED)
find_library(PUGIXML_LIBRARY NAMES libpugixml.a pugixml REQUIRED)

# Files, JSON and the terminal: all that makes no call, and so needs no gRPC.
file(GLOB sources CONFIGURE_DEPENDS corpus/*.cc files/*.cc files/*/*.cc json/*.cc terminal/*.cc)
add_library(pith_client_io STATIC ${sources})
target_link_libraries(pith_client_io
  PUBLIC pith_json pith_proto absl::status absl::strings fmt::fmt
  PRIVATE pith_engine ${CSV_LIBRARY} ${MINIZIP_LIBRARY} ${PUGIXML_LIBRARY}
          ICU::uc simdjson::simdjson Threads::Threads ZLIB::ZLIB)

file(GLOB commands CONFIGURE_DEPENDS *.cc */*.cc)
list(REMOVE_ITEM commands ${sources})
add_executable(pith ${commands})
target_link_libraries(pith PRIVATE pith_client_io pith_compat pith_server pith_stubs CLI11::CLI11 simdjson::simdjson)
set_source_files_properties(gmime_on_demand.cc PROPERTIES INCLUDE_DIRECTORIES "${GMIME_INCLUDE_DIRS}")
set_source_files_properties(command_line.cc PROPERTIES
  COMPILE_DEFINITIONS PITH_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1)

# Loading gRPC, Protocol Buffers and Abseil as some fifty shared libraries would take most of the
# time of a short command. mold, unlike the GNU linker, takes their archives in any order.
find_library(GRPC_ARCHIVE libgrpc.a)
if(GRPC_ARCHIVE AND MOLD AND NOT PITH_SANITIZE)
  cmake_path(GET GRPC_ARCHIVE PARENT_PATH folder)
  file(GLOB archives ${folder}/libabsl_*.a)
  foreach(name grpc++ grpc gpr upb address_sorting cares re2 protobuf)
    list(APPEND archives ${folder}/lib${name}.a)
  endforeach()
  find_package(OpenSSL REQUIRED)
  target_link_options(pith PRIVATE ${archives} LINKER:--gc-sections)
  target_link_libraries(pith PRIVATE OpenSSL::SSL ZLIB::ZLIB)
endif()
