# pith_embed(TARGET FUNCTION FILE) compiles FILE's bytes into TARGET. To read them, declare
#   namespace pith::embedded { std::string_view FUNCTION(); }
function(pith_embed target function file)
  get_filename_component(path ${file} ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(SHA256 ${path} checksum)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cc)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cc.in ${source} @ONLY)
  target_sources(${target} PRIVATE ${source})
endfunction()
