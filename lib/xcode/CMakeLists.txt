padlint_library(xcode
  SOURCES BuildSettings.cpp CompileFlags.cpp Discovery.cpp Project.cpp
          PropertyList.cpp
  USES config support)
