padlint_library(lint
  SOURCES Baseline.cpp BudgetCheck.cpp Check.cpp Deliberate.cpp
          ExposedPaddingCheck.cpp Lint.cpp
          MismatchCheck.cpp PaddingCheck.cpp PaddingFinding.cpp ReadNotes.cpp
          Suppressions.cpp UnusedSuppressionCheck.cpp
  USES analysis config describe)
