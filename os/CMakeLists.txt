# Calls to the operating system and to the allocator.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(pith_os STATIC ${sources})
target_link_libraries(pith_os PUBLIC absl::statusor PRIVATE absl::strings fmt::fmt)

if(PITH_SANITIZE)
  set_source_files_properties(heap.cc PROPERTIES COMPILE_DEFINITIONS PITH_SANITIZED)
else()
  pkg_check_modules(tcmalloc REQUIRED IMPORTED_TARGET GLOBAL libtcmalloc_minimal)
  target_link_libraries(pith_os PRIVATE PkgConfig::tcmalloc)
endif()
