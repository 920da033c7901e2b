# Compiler and linker settings that every target shares.

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Pith needs GCC 16, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
                      "Set CC and CXX to a newer one, and delete ${PROJECT_BINARY_DIR}.")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # There are none, and the scan would read every source twice.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

# Without fused multiply-add, ROUGE equals the published scorers bit for bit. Only engine/net
# turns it on.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
# Debian's Abseil includes <ciso646>, which answers with #warning.
add_compile_options(-Wno-cpp)
add_link_options(LINKER:--as-needed)
if(PITH_WERROR)
  add_compile_options(-Werror)
endif()
if(PITH_SANITIZE)
  add_compile_options(-O1 -g1 -fdebug-prefix-map=${PROJECT_BINARY_DIR}=.
    -fsanitize=${PITH_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${PITH_SANITIZE})
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # With these, checkouts share objects and precompiled headers. ccache cannot tell what `c++` is.
  string(TOLOWER ${CMAKE_CXX_COMPILER_ID} compiler)
  string(REPLACE gnu gcc compiler ${compiler})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
    CCACHE_COMPILERTYPE=${compiler} CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
  # Debian 13's mold cannot read the script by which GCC would link libatomic, which is not used.
  add_link_options($<$<CXX_COMPILER_ID:GNU>:-fno-link-libatomic>)
endif()

# pith_precompile(TARGET HEADER...) parses precompiled.h and these headers once for all of TARGET's
# sources. That takes as long as it saves on five. A source with options of its own must skip it.
function(pith_precompile target)
  # Clang's would hold the times of their files, and so defeat ccache.
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  target_precompile_headers(${target} PRIVATE <cmake/precompiled.h> ${ARGN})
endfunction()
