find_package(LibXml2 REQUIRED)
target_link_libraries(pith_engine PRIVATE cld2 LibXml2::LibXml2 md4c stemmer)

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
