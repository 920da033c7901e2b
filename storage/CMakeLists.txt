find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED GLOBAL)
# Debian's SQLiteCpp links this old name, and CMake would warn at each use.
set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(pith_storage STATIC ${sources})
target_link_libraries(pith_storage
  PUBLIC pith_os absl::statusor absl::time absl::function_ref
  PRIVATE fmt::fmt absl::flat_hash_map absl::cleanup absl::cord SQLiteCpp SQLite3::SQLite3 Threads::Threads)
