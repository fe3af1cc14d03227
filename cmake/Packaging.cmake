# The CMake package, the manual and the Debian package.

include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/padlint")
configure_package_config_file(cmake/padlintConfig.cmake.in padlintConfig.cmake
  INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_BINDIR)
install(FILES "${PROJECT_BINARY_DIR}/padlintConfig.cmake"
        DESTINATION "${package_folder}")
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The padlint project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS heaptrack)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "clang-${LLVM_VERSION_MAJOR}, clang-tidy-${LLVM_VERSION_MAJOR}")
include(CPack)
