padlint_library(frontend AST
  SOURCES Assertions.cpp BodySkipper.cpp ClassTraits.cpp Collect.cpp
          Directives.cpp Effects.cpp HeaderFinder.cpp Invocation.cpp
          MemberOrder.cpp Names.cpp ObjCDamage.cpp ObjCModel.cpp Parse.cpp
          ParseErrors.cpp Places.cpp RawTokens.cpp RecordModel.cpp
          StandInSDK.cpp TargetModel.cpp TypeModel.cpp Walk.cpp
  USES model)
padlint_embed(padlint-frontend "${CMAKE_CURRENT_SOURCE_DIR}/StandInSDK.objc")
