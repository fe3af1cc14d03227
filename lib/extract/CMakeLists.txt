padlint_library(extract AST
  SOURCES Calls.cpp Casts.cpp Comments.cpp Declarations.cpp Digest.cpp ExposurePass.cpp InitialPadding.cpp LocalPointers.cpp
          Extractor.cpp FactBuilder.cpp Fingerprint.cpp Lists.cpp MacroValues.cpp Offsets.cpp
          Pointers.cpp ShapeCollector.cpp Statements.cpp Symbols.cpp
          UnseenText.cpp UseRecorder.cpp
          storage/Amounts.cpp storage/CallReader.cpp
          storage/Callers.cpp storage/Holders.cpp storage/Requests.cpp
          storage/SizeTracker.cpp storage/StoragePass.cpp
          storage/StoredTypes.cpp storage/Variables.cpp values/Accesses.cpp
          values/Consumers.cpp values/Declarations.cpp values/Results.cpp
          values/ValueRecorder.cpp values/Enums.cpp
  USES ast)
