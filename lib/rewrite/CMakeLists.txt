padlint_library(rewrite
  SOURCES Body.cpp Definition.cpp Edits.cpp Elements.cpp Initializers.cpp
          Patch.cpp Plan.cpp Shuffle.cpp
  USES lex lint)
