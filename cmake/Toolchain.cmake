# Finds the Clang that padlint is built on, and sets the build's defaults.

# Clang's package wants major.minor, so no version is asked for. Choose one
# with CMAKE_PREFIX_PATH.
find_package(Clang REQUIRED CONFIG HINTS /usr/lib/llvm-22 /usr/lib/llvm-19)
if(NOT LLVM_VERSION_MAJOR MATCHES "^(19|22)$")
  message(FATAL_ERROR "padlint needs LLVM 19 or 22, not ${LLVM_PACKAGE_VERSION}. "
                      "Name its prefix in CMAKE_PREFIX_PATH.")
endif()

# An installed binary cannot find these from its own path.
set(PADLINT_RESOURCE_DIR "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}"
    CACHE PATH "The folder of Clang's builtin headers")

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
