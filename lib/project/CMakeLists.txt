padlint_library(project
  SOURCES Analyser.cpp AtomicFile.cpp BuildHabits.cpp CommandDigest.cpp Database.cpp
          IncludeIndex.cpp Jobs.cpp ModuleGraph.cpp Pieces.cpp ResultStore.cpp
          Schedule.cpp SourceFiles.cpp Workers.cpp
  USES lint parse support xcode)
