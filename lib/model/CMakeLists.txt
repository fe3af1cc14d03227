padlint_library(model
  SOURCES Allocator.cpp Census.cpp FixOutcome.cpp Location.cpp
          Reason.cpp Report.cpp Target.cpp Text.cpp)
