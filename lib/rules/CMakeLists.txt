padlint_library(rules
  SOURCES Compare.cpp EmptyObjects.cpp FieldPlacer.cpp GCCBitFields.cpp
          GCCGaps.cpp GCCTarget.cpp Itanium.cpp ItaniumBases.cpp
          ItaniumBitFields.cpp LayoutEngine.cpp Microsoft.cpp
          MicrosoftBases.cpp ObjCRuntime.cpp TypeLayout.cpp
  USES facts)
