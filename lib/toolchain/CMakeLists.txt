padlint_library(toolchain AST
  SOURCES Arguments.cpp Commands.cpp Compiler.cpp FileTypes.cpp Flags.cpp Programs.cpp
          gcc/Imitation.cpp gcc/Installation.cpp gcc/Macros.cpp
          gcc/Overlay.cpp gcc/Query.cpp gcc/Specs.cpp
  USES config lex)
target_compile_definitions(padlint-toolchain PRIVATE
  PADLINT_RESOURCE_DIR="${PADLINT_RESOURCE_DIR}"
  PADLINT_INSTALLED_RESOURCE_DIR="${PADLINT_OWN_FILES_FROM_PROGRAM}/clang")
