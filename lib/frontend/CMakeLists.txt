padlint_library(frontend AST
  SOURCES Assertions.cpp BodySkipper.cpp ClassTraits.cpp CodeHider.cpp
          Collect.cpp CollectUses.cpp DefinitionDetector.cpp Directives.cpp
          Effects.cpp Fingerprint.cpp Hazards.cpp HeaderFinder.cpp Hideable.cpp
          InactiveCode.cpp Invocation.cpp LibraryGuard.cpp Lists.cpp
          MemberOrder.cpp Names.cpp ObjCDamage.cpp ObjCModel.cpp Overlays.cpp
          Parse.cpp ParseErrors.cpp Places.cpp Pointers.cpp
          PrecompiledHeaders.cpp RawTokens.cpp
          RecordModel.cpp StandInSDK.cpp StandardLibrary.cpp TargetModel.cpp
          TypeModel.cpp UnknownMacros.cpp UseRecorder.cpp Walk.cpp
  USES model)
padlint_embed(padlint-frontend "${CMAKE_CURRENT_SOURCE_DIR}/StandInSDK.objc")
