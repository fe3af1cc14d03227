padlint_library(advice
  SOURCES Adviser.cpp FalseSharing.cpp Narrowings.cpp Restructurings.cpp
          Selection.cpp Usage.cpp WhatIf.cpp LayoutEvaluator.cpp
  USES analysis lint)
