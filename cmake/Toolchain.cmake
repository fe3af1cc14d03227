# Finds the Clang that padlint is built on, and sets the build's defaults.

# Clang's package wants major.minor, so no version is asked for. Choose one
# with CMAKE_PREFIX_PATH.
find_package(Clang REQUIRED CONFIG
             HINTS /usr/lib/llvm-22 /usr/lib/llvm-21 /usr/lib/llvm-20 /usr/lib/llvm-19)
if(LLVM_VERSION_MAJOR LESS 19 OR LLVM_VERSION_MAJOR GREATER 22)
  message(FATAL_ERROR "padlint needs LLVM 19 to 22, not ${LLVM_PACKAGE_VERSION}. "
                      "Name its prefix in CMAKE_PREFIX_PATH.")
endif()

set(PADLINT_RESOURCE_DIR "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}"
    CACHE PATH "The folder of Clang's builtin headers")
# The plugins, and a copy of those headers, are installed here.
set(PADLINT_OWN_FILES "${CMAKE_INSTALL_LIBDIR}/padlint")
file(RELATIVE_PATH PADLINT_OWN_FILES_FROM_PROGRAM
     "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/padlint")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
