padlint_library(uses AST
  SOURCES Comments.cpp Fingerprint.cpp Lists.cpp Offsets.cpp Pointers.cpp
          UnseenText.cpp UseRecorder.cpp UsesPass.cpp routines/Calls.cpp
          routines/Expressions.cpp routines/Forms.cpp
          routines/RoutineBuilder.cpp routines/Routines.cpp
          routines/ShapeCollector.cpp routines/Statements.cpp
          routines/Symbols.cpp storage/Amounts.cpp storage/CallReader.cpp
          storage/Callers.cpp storage/Holders.cpp storage/Requests.cpp
          storage/SizeTracker.cpp storage/StoragePass.cpp
          storage/StoredTypes.cpp storage/Variables.cpp values/Accesses.cpp
          values/Consumers.cpp values/Declarations.cpp values/Results.cpp
          values/ValueRecorder.cpp values/ValuesPass.cpp values/Wholesale.cpp
  USES ast)
