# What the command links. Each option makes a run about a tenth faster, and
# needs packages that a plain build does not.

option(PADLINT_MIMALLOC "Link the command with mimalloc" OFF)
option(PADLINT_STATIC_CLANG "Link the command with Clang's static libraries" OFF)

add_library(padlint-runtime INTERFACE)

if(PADLINT_MIMALLOC)
  find_package(mimalloc REQUIRED CONFIG)
  target_link_libraries(padlint-runtime INTERFACE mimalloc)
  target_compile_definitions(padlint-runtime INTERFACE PADLINT_MIMALLOC)
endif()

if(NOT PADLINT_STATIC_CLANG)
  target_link_libraries(padlint-runtime INTERFACE clang-cpp LLVM)
  return()
endif()

# Distributions have even Clang's static libraries use the shared LLVM.
llvm_map_components_to_libnames(components
  DebugInfoDWARF FrontendDriver FrontendHLSL FrontendOpenMP MCParser ProfileData
  Symbolize  WindowsDriver)
foreach(library IN LISTS CLANG_EXPORTED_TARGETS)
  if(NOT TARGET ${library})
    continue()
  endif()
  get_target_property(uses ${library} INTERFACE_LINK_LIBRARIES)
  if(LLVM IN_LIST uses)
    list(REMOVE_ITEM uses LLVM)
    set_property(TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES ${uses} ${components})
  endif()
endforeach()
target_link_libraries(padlint-runtime INTERFACE
                      clangIndex clangTooling clangToolingInclusionsStdlib)
target_link_options(padlint-runtime INTERFACE
  "$<$<PLATFORM_ID:Linux>:-static-libstdc++;-static-libgcc;LINKER:--gc-sections,--as-needed>")
