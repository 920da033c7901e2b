# libpith as other projects get it: `find_package(pith)`, and the target pith::pith. It is shared, so
# that they need none of the engine's own dependencies but Abseil.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

add_library(pith_library SHARED $<TARGET_OBJECTS:pith_engine>)
set_target_properties(pith_library PROPERTIES
  OUTPUT_NAME pith EXPORT_NAME pith LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_features(pith_library PUBLIC cxx_std_23)
target_link_libraries(pith_library PUBLIC absl::statusor PRIVATE pith_engine)

# Beside the programs, it is installed only by `cmake --install build --component library`.
set(component COMPONENT library)
if(PITH_PROGRAMS)
  list(APPEND component EXCLUDE_FROM_ALL)
endif()
set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/pith)
install(TARGETS pith_library EXPORT pith LIBRARY ${component}
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/pith TYPE INCLUDE ${component})
install(EXPORT pith NAMESPACE pith:: FILE pith-targets.cmake DESTINATION ${folder} ${component})
write_basic_package_version_file(pith-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/pith-config.cmake ${PROJECT_BINARY_DIR}/pith-config-version.cmake
        DESTINATION ${folder} ${component})
