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
pith_precompile(pith_client_io)
target_link_libraries(pith_client_io
  PUBLIC pith_json pith_proto absl::status absl::strings fmt::fmt
  PRIVATE pith_engine pith_os ${CSV_LIBRARY} ${MINIZIP_LIBRARY} ${PUGIXML_LIBRARY}
          ICU::uc simdjson::simdjson Threads::Threads ZLIB::ZLIB)

file(GLOB commands CONFIGURE_DEPENDS *.cc */*.cc)
list(REMOVE_ITEM commands ${sources})
add_executable(pith ${commands})
pith_precompile(pith <google/protobuf/message.h> <google/protobuf/map_field.h> <grpcpp/client_context.h>)
target_link_libraries(pith PRIVATE pith_client_io pith_compat pith_server pith_stubs CLI11::CLI11 simdjson::simdjson)
set_source_files_properties(gmime_on_demand.cc PROPERTIES
  COMPILE_OPTIONS "${GMIME_CFLAGS}" SKIP_PRECOMPILE_HEADERS ON)
set_source_files_properties(command_line.cc PROPERTIES
  COMPILE_DEFINITIONS PITH_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

# Loading some sixty shared libraries would take most of the time of a short command, so pith takes
# the archives of those that have one. mold, unlike the GNU linker, takes them in any order.
option(PITH_QUICK_START "Link pith statically where possible; library updates then need a rebuild" ON)
get_target_property(grpc gRPC::grpc LOCATION)
cmake_path(GET grpc PARENT_PATH folder)
if(PITH_QUICK_START AND EXISTS ${folder}/libgrpc.a AND MOLD AND NOT PITH_SANITIZE)
  set(names absl_* address_sorting cares crypto csv gpr grpc grpc++ pcre2-8 protobuf re2 sqlite3
            ssl stemmer upb z zstd)
  list(TRANSFORM names REPLACE ".+" "${folder}/lib\\0.a")
  file(GLOB archives ${names})
  target_link_options(pith PRIVATE ${archives} LINKER:--gc-sections)
endif()
