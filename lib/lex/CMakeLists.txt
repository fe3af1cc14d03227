padlint_library(lex
  SOURCES DefinitionDetector.cpp Directives.cpp RawTokens.cpp Words.cpp
  USES model)
