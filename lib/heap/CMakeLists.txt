padlint_library(heap
  SOURCES Heap.cpp
  USES model)
