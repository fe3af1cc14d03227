padlint_library(model
  SOURCES Allocator.cpp FixOutcome.cpp Location.cpp Program.cpp Reason.cpp
          Report.cpp Text.cpp)
