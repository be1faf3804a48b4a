# Installation, the CMake package, and the .deb and tarball of CPack.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The program writes these from its commands' declarations, so they cannot fall behind. They are made with it,
# so that building the program is enough to install.
add_custom_command(TARGET sylver POST_BUILD BYPRODUCTS sylver.1 sylver.bash VERBATIM
  COMMAND sylver --manual-page > sylver.1
  COMMAND sylver --bash-completion > sylver.bash)

set(shared ${CMAKE_INSTALL_DATADIR}/sylver)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/sylver)
# The built programs get their final search path at once. To leave room for changing it later, CMake would end
# it in a colon, which makes a program look for libraries in the current folder.
set_target_properties(sylver sylver_check PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS sylver sylver_check)
install(TARGETS sylver_library EXPORT sylver_targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT sylver_targets NAMESPACE sylver:: FILE sylverTargets.cmake DESTINATION ${package})
write_basic_package_version_file(sylverConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/sylverConfig.cmake ${PROJECT_BINARY_DIR}/sylverConfigVersion.cmake DESTINATION ${package})
install(FILES ${PROJECT_BINARY_DIR}/sylver.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/sylver.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME sylver)
install(DIRECTORY configs examples jobs DESTINATION ${shared} USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(PROGRAMS scripts/submit.sh DESTINATION ${shared}/scripts)
install(FILES README.md CHANGELOG.md LICENSE CITATION.cff TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY src/check DESTINATION ${shared})

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The sylver developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libtbb-dev, libhdf5-dev, libfmt-dev, libtomlplusplus-dev")
include(CPack)
