padlint_library(toolchain AST
  SOURCES Commands.cpp Compiler.cpp FileTypes.cpp Flags.cpp
  USES config lex)
target_compile_definitions(padlint-toolchain PRIVATE
                           PADLINT_RESOURCE_DIR="${PADLINT_RESOURCE_DIR}")
