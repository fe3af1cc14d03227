padlint_library(dwarf
  SOURCES Matching.cpp Reader.cpp
  USES rules)
