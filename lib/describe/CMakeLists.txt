padlint_library(describe
  SOURCES Dependents.cpp Doubts.cpp Entries.cpp Explanation.cpp Nesting.cpp
          Reordering.cpp RuntimeLayouts.cpp Sharing.cpp
  USES heap order)
