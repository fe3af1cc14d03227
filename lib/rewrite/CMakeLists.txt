padlint_library(rewrite AST
  SOURCES Body.cpp Definition.cpp Edits.cpp Elements.cpp Initializers.cpp
          Patch.cpp Plan.cpp Shuffle.cpp
  USES frontend lint)
