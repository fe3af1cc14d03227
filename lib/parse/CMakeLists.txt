padlint_library(parse AST
  SOURCES FreestandingStrategy.cpp Invocation.cpp ParseOptions.cpp Parser.cpp
          PlainStrategy.cpp SkippingStrategy.cpp ThoroughStrategy.cpp
          sdk/HeaderFinder.cpp sdk/StandInSDK.cpp sdk/WithoutSDKStrategy.cpp
          shortcuts/BodySkipper.cpp shortcuts/CodeHider.cpp
          shortcuts/HideCodeStrategy.cpp shortcuts/Hideable.cpp
          shortcuts/LibraryGuard.cpp shortcuts/PrecompiledHeaders.cpp
          shortcuts/ShareLibraryStrategy.cpp shortcuts/StandardLibrary.cpp
  USES toolchain uses)
padlint_embed(padlint-parse "${CMAKE_CURRENT_SOURCE_DIR}/sdk/StandInSDK.objc")
