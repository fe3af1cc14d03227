padlint_library(lint
  SOURCES Advice.cpp Baseline.cpp Budgets.cpp Changes.cpp Deliberate.cpp
          Entries.cpp Explanation.cpp Lint.cpp PaddingFinding.cpp Patterns.cpp
          RuntimeLayouts.cpp Settings.cpp SideEffects.cpp SourceNotes.cpp
          Suppressions.cpp
  USES heap order)
