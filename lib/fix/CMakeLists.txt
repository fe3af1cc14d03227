padlint_library(fix
  SOURCES Blame.cpp Fixer.cpp Journal.cpp Narrowing.cpp Outcomes.cpp
          TestCommand.cpp TestedFix.cpp Verifier.cpp
  USES support workspace)
