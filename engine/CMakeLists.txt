find_package(Eigen3 3.4 CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenSSL REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
add_library(pith_engine STATIC ${sources})
set_target_properties(pith_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(pith_engine PRIVATE -fno-math-errno -fno-semantic-interposition -fopenmp-simd)
pith_precompile(pith_engine)
target_link_libraries(pith_engine
  PUBLIC pith_model_proto fmt::fmt absl::statusor absl::strings absl::flat_hash_map absl::flat_hash_set
  PRIVATE Eigen3::Eigen ICU::uc OpenSSL::Crypto Threads::Threads)

# A folder that needs a library or a data file of its own says so in its parts.cmake.
file(GLOB parts CONFIGURE_DEPENDS */parts.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()
