padlint_library(parse AST
  SOURCES MacroDependencies.cpp ClangModulesStrategy.cpp FreestandingStrategy.cpp
          Invocation.cpp NamedModules.cpp ParseOptions.cpp Parser.cpp
          PlainStrategy.cpp PrefixHeaders.cpp ScratchFolder.cpp
          SkippingStrategy.cpp ThoroughStrategy.cpp WithoutPrefixStrategy.cpp
          sdk/ConditionWatcher.cpp sdk/HeaderFinder.cpp sdk/StandInSDK.cpp
          sdk/WithoutSDKStrategy.cpp shortcuts/BodySkipper.cpp
          shortcuts/CodeHider.cpp shortcuts/HideCodeStrategy.cpp
          shortcuts/Stretches.cpp shortcuts/LeadingIncludes.cpp shortcuts/LibraryGuard.cpp
          shortcuts/MacroHazards.cpp shortcuts/PrecompiledHeaders.cpp
          shortcuts/PrecompiledPrefix.cpp shortcuts/ShareLibraryStrategy.cpp
          shortcuts/StandardLibrary.cpp
  USES extract toolchain)
padlint_embed(padlint-parse "${CMAKE_CURRENT_SOURCE_DIR}/sdk/StandInSDK.objc")
padlint_embed(padlint-parse "${CMAKE_CURRENT_SOURCE_DIR}/sdk/Frameworks.objc")
padlint_embed(padlint-parse "${CMAKE_CURRENT_SOURCE_DIR}/sdk/StandardLibrary.objcxx")
