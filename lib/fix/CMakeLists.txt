padlint_library(fix
  SOURCES Blame.cpp Fixer.cpp Journal.cpp Reach.cpp Snapshot.cpp Verifier.cpp
          unseen/Configurations.cpp unseen/Inspector.cpp unseen/OmittedFiles.cpp
          unseen/Statements.cpp unseen/Suspicions.cpp unseen/Switches.cpp
          unseen/Vocabulary.cpp
  USES flow project rewrite)
