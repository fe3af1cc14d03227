padlint_library(fix
  SOURCES Blame.cpp Deepening.cpp Fixer.cpp Journal.cpp Narrowing.cpp
          Outcomes.cpp Reach.cpp Snapshot.cpp Twins.cpp Verifier.cpp Workspace.cpp
          unseen/Configurations.cpp unseen/Inspector.cpp unseen/Statements.cpp
          unseen/Suspicions.cpp unseen/Switches.cpp unseen/UnparsedNames.cpp
          unseen/UnseenRanges.cpp unseen/Vocabulary.cpp
  USES advice project rewrite)
