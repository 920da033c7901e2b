# What `cmake --install` and the Debian package hold. deploy/package builds the package.
include(GNUInstallDirs)

install(TARGETS pith pithd)
# The programs need the C++ runtime of their compiler, which is newer than Debian's.
set(runtime ${CMAKE_INSTALL_LIBDIR}/pith)
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.so.6
  OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(REAL_PATH ${library} library)
install(FILES ${library} DESTINATION ${runtime} RENAME libstdc++.so.6)
set_target_properties(pith pithd PROPERTIES INSTALL_RPATH $ORIGIN/../${runtime})

install(FILES pith.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME pith)
install(FILES pith.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME pithd)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/proto/pith TYPE DATA FILES_MATCHING PATTERN *.proto)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/write-man-pages\" \"${PROJECT_BINARY_DIR}\"
          \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_MANDIR}/man1\")")

install(FILES pithd.service DESTINATION /lib/systemd/system)
install(FILES debian/sysusers.conf DESTINATION lib/sysusers.d RENAME pith.conf)
install(FILES debian/default DESTINATION /etc/default RENAME pithd)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Pith authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Pith picks the sentences that matter out of a text, and trains and evaluates\nmodels that do so.")
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, pandoc, poppler-utils")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/debian/)
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
