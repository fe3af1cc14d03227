padlint_library(lsp AST
  SOURCES Document.cpp Features.cpp Preamble.cpp QuickFix.cpp Server.cpp
          Transport.cpp
  USES project report)
