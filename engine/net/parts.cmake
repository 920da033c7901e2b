# The only files that fuse multiplying and adding.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/forward.cc ${CMAKE_CURRENT_LIST_DIR}/matrix.cc
  PROPERTIES COMPILE_OPTIONS -ffp-contract=fast SKIP_PRECOMPILE_HEADERS ON)
