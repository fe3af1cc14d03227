padlint_library(model
  SOURCES Allocator.cpp Census.cpp FixOutcome.cpp Location.cpp Program.cpp
          Reason.cpp Report.cpp Storage.cpp Target.cpp Text.cpp Values.cpp)
