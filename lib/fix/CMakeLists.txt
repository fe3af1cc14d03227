padlint_library(fix
  SOURCES Fixer.cpp Journal.cpp Snapshot.cpp Verifier.cpp
  USES project rewrite)
