padlint_library(flow
  SOURCES Arrivals.cpp Frontier.cpp KnownFunctions.cpp Linker.cpp Observers.cpp
          Pins.cpp Search.cpp Shapes.cpp Summaries.cpp Tracer.cpp Wiring.cpp
  USES model)
