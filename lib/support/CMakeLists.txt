padlint_library(support
  SOURCES JSONOutline.cpp Process.cpp XML.cpp
  USES model)
