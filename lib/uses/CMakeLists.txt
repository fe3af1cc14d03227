padlint_library(uses AST
  SOURCES Fingerprint.cpp Hazards.cpp InactiveCode.cpp Lists.cpp Overlays.cpp
          Pointers.cpp UseRecorder.cpp UsesPass.cpp
  USES ast)
