padlint_library(heap SOURCES Allocator.cpp USES model)
