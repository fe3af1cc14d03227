padlint_library(support
  SOURCES Process.cpp
  USES model)
