# The one kernel that fuses multiplying and adding.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/matrix.cc PROPERTIES
  COMPILE_OPTIONS -ffp-contract=fast)
