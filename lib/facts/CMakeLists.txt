padlint_library(facts
  SOURCES Printer.cpp Program.cpp Storage.cpp Values.cpp
  USES model)
