# Calls to the operating system and to the allocator.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
list(FILTER sources EXCLUDE REGEX heap_tcmalloc.cc$)
add_library(pith_os STATIC ${sources})
target_link_libraries(pith_os PUBLIC absl::statusor PRIVATE absl::strings fmt::fmt)

# A program that links this gets heap_tcmalloc.cc in place of heap.cc. Sanitizers have their own heap.
add_library(pith_tcmalloc INTERFACE)
if(NOT PITH_SANITIZE)
  pkg_check_modules(tcmalloc REQUIRED IMPORTED_TARGET GLOBAL libtcmalloc_minimal)
  target_sources(pith_tcmalloc INTERFACE heap_tcmalloc.cc)
  target_link_libraries(pith_tcmalloc INTERFACE PkgConfig::tcmalloc)
endif()
