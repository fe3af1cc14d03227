padlint_library(frontend AST
  SOURCES Assertions.cpp BodySkipper.cpp ClassTraits.cpp Collect.cpp
          CollectUses.cpp DefinitionDetector.cpp Directives.cpp Effects.cpp
          Fingerprint.cpp FunctionHider.cpp Hazards.cpp HeaderFinder.cpp
          InactiveCode.cpp Invocation.cpp Lists.cpp MemberOrder.cpp Names.cpp
          ObjCDamage.cpp ObjCModel.cpp Overlays.cpp Parse.cpp ParseErrors.cpp
          Places.cpp Pointers.cpp RawTokens.cpp RecordModel.cpp StandInSDK.cpp
          TargetModel.cpp TypeModel.cpp UnknownMacros.cpp
          UseRecorder.cpp Walk.cpp
  USES model)
padlint_embed(padlint-frontend "${CMAKE_CURRENT_SOURCE_DIR}/StandInSDK.objc")
