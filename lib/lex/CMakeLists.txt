padlint_library(lex
  SOURCES DefinitionDetector.cpp Directives.cpp RawTokens.cpp
  USES model)
