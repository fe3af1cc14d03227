padlint_library(order
  SOURCES Constraints.cpp FewestMoves.cpp Optimiser.cpp SearchSpace.cpp
  USES rules)
