find_package(CLI11 CONFIG REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
pkg_check_modules(systemd REQUIRED IMPORTED_TARGET libsystemd)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(pithd ${sources})
target_compile_definitions(pithd PRIVATE PITH_RELEASE="${PROJECT_VERSION}")
target_link_libraries(pithd PRIVATE
  pith_compat pith_grpc pith_http pith_json pith_tcmalloc
  CLI11::CLI11 OpenSSL::SSL PkgConfig::systemd prometheus-cpp::pull spdlog::spdlog)

# It runs once, and unoptimised it compiles in half the time.
set_source_files_properties(flags.cc PROPERTIES COMPILE_OPTIONS -O0)
