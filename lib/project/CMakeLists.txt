padlint_library(project
  SOURCES Analyser.cpp AtomicFile.cpp Database.cpp Jobs.cpp Pieces.cpp
          ResultStore.cpp Schedule.cpp SourceFiles.cpp Workers.cpp
  USES lint parse)
