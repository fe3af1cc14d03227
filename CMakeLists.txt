cmake_minimum_required(VERSION 3.25)
project(padlint VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Finds and removes padding in C, Objective-C and C++ records")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(CTest)
include(GNUInstallDirs)
include(Toolchain)
include(Targets)
include(Command)

add_subdirectory(lib)
add_subdirectory(tool)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
include(Packaging)
