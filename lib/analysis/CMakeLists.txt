padlint_library(analysis
  SOURCES CallGraph.cpp Escapes.cpp Exposures.cpp KnownFunctions.cpp Linkage.cpp
          Origins.cpp Pins.cpp Rules.cpp Shapes.cpp Verdicts.cpp
  USES facts)
