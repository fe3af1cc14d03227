padlint_library(advice
  SOURCES Adviser.cpp BaseOrder.cpp FalseSharing.cpp LayoutEvaluator.cpp
          Narrowings.cpp Obstacles.cpp Properties.cpp Restructurings.cpp
 Revision.cpp          Selection.cpp Usage.cpp WhatIf.cpp
  USES analysis lint)
