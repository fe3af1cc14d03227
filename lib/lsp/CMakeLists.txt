padlint_library(lsp
  SOURCES Document.cpp Features.cpp Preamble.cpp QuickFix.cpp Server.cpp
          Transport.cpp
  USES census dwarf fix report)
