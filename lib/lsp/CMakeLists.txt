padlint_library(lsp
  SOURCES Capabilities.cpp CodeActions.cpp Document.cpp Features.cpp
          Preamble.cpp QuickFix.cpp Server.cpp Transport.cpp
  USES census dwarf fix report)
