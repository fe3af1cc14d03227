padlint_library(support
  SOURCES Process.cpp XML.cpp
  USES model)
