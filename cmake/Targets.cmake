# The settings that all of padlint's targets share.

option(PADLINT_WERROR "Treat compiler warnings as errors" OFF)
option(PADLINT_SANITIZE "Build with ASan and UBSan" OFF)
option(PADLINT_FUZZ "Build the targets for libFuzzer" OFF)

add_library(padlint-options INTERFACE)
target_include_directories(padlint-options INTERFACE "${PROJECT_SOURCE_DIR}/lib")
target_include_directories(padlint-options SYSTEM INTERFACE
                           ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_options(padlint-options INTERFACE
  -Wall -Wextra -fno-exceptions -fvisibility-inlines-hidden
  $<$<CXX_COMPILER_ID:Clang>:-Wmissing-prototypes>
  # For programs too, so that they share the libraries' precompiled headers.
  -fPIC
  $<$<BOOL:${PADLINT_WERROR}>:-Werror>
  # libstdc++ 12's stable_sort calls a function that it has itself deprecated.
  -Wno-deprecated-declarations
  # Without a timestamp, ccache can reuse a precompiled header.
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

if(PADLINT_SANITIZE)
  # LLVM's libraries do not export the type information that `vptr` needs.
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  target_compile_options(padlint-options INTERFACE ${sanitizers})
  target_link_options(padlint-options INTERFACE ${sanitizers})
endif()

if(PADLINT_FUZZ)
  target_compile_options(padlint-options INTERFACE -fsanitize=fuzzer-no-link)
endif()

# Makes the precompiled header cmake/pch/<kind>.h.
function(padlint_precompile kind)
  set(source "${PROJECT_BINARY_DIR}/pch-${kind}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(padlint-pch-${kind} OBJECT "${source}")
  target_link_libraries(padlint-pch-${kind} PRIVATE padlint-options)
  target_precompile_headers(padlint-pch-${kind} PRIVATE
                            "${PROJECT_SOURCE_DIR}/cmake/pch/${kind}.h")
endfunction()
padlint_precompile(Support)
padlint_precompile(AST)

# padlint_library(<name> [AST] SOURCES <file>... [USES <name>...])
#
# No library links LLVM or Clang itself: the plugins take those symbols from
# the compiler that loads them.
function(padlint_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg AST "" "SOURCES;USES")
  list(TRANSFORM arg_USES PREPEND padlint-)
  add_library(padlint-${name} STATIC ${arg_SOURCES})
  target_link_libraries(padlint-${name} PUBLIC padlint-options ${arg_USES})
  if(arg_AST)
    target_precompile_headers(padlint-${name} REUSE_FROM padlint-pch-AST)
  else()
    target_precompile_headers(padlint-${name} REUSE_FROM padlint-pch-Support)
  endif()
endfunction()

# Makes a file's text available to `target` as `#include "<file name>.inc"`,
# which is a string literal.
function(padlint_embed target file)
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" text)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  file(CONFIGURE OUTPUT "${folder}/${name}.inc"
       CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  target_include_directories(${target} PRIVATE "${folder}")
endfunction()
