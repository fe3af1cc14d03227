padlint_library(project AST
  SOURCES Analyser.cpp AtomicFile.cpp Commands.cpp Compiler.cpp Database.cpp
          Fixer.cpp Flags.cpp Jobs.cpp Journal.cpp Pieces.cpp ResultStore.cpp
          Schedule.cpp Snapshot.cpp SourceFiles.cpp Workers.cpp
  USES rewrite)
target_compile_definitions(padlint-project PRIVATE
                           PADLINT_RESOURCE_DIR="${PADLINT_RESOURCE_DIR}")
