padlint_library(project AST
  SOURCES Analyser.cpp AtomicFile.cpp Commands.cpp Compiler.cpp Database.cpp
          Flags.cpp Jobs.cpp
          Pieces.cpp ResultStore.cpp SourceFiles.cpp Workers.cpp
  USES frontend lint)
target_compile_definitions(padlint-project PRIVATE
                           PADLINT_RESOURCE_DIR="${PADLINT_RESOURCE_DIR}")
