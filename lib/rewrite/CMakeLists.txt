padlint_library(rewrite
  SOURCES Body.cpp Definition.cpp Edits.cpp Elements.cpp Headings.cpp Initializers.cpp
          Patch.cpp Plan.cpp Retyping.cpp Shuffle.cpp
  USES advice lex)
