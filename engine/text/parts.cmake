target_link_libraries(pith_engine PRIVATE cld2 md4c stemmer)
pith_embed(pith_engine Entities ${CMAKE_CURRENT_LIST_DIR}/formats/html/entities.txt)
pith_embed(pith_engine ArticleTrees ${CMAKE_CURRENT_LIST_DIR}/formats/html/article/trees.bin)

# The word lists, joined into one file in which each follows "@" and its language's code.
file(GLOB word_lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/languages/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${word_lists})
set(languages "")
foreach(word_list IN LISTS word_lists)
  get_filename_component(code ${word_list} NAME_WE)
  file(READ ${word_list} words)
  string(APPEND languages "@${code}\n${words}")
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/languages.txt "${languages}")
pith_embed(pith_engine Languages ${CMAKE_CURRENT_BINARY_DIR}/languages.txt)

pkg_check_modules(GMIME REQUIRED gmime-3.0)
find_package(simdjson CONFIG REQUIRED)
target_link_libraries(pith_engine PRIVATE ${GMIME_LINK_LIBRARIES} simdjson::simdjson)
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/formats/mail/mime.cc
  ${CMAKE_CURRENT_LIST_DIR}/formats/mail/transfer_encoding.cc
  PROPERTIES COMPILE_OPTIONS "${GMIME_CFLAGS}" SKIP_PRECOMPILE_HEADERS ON)
