find_package(GTest REQUIRED CONFIG)
add_subdirectory(fuzz)

add_library(padlint-test-support STATIC
  generator/Differential.cpp generator/Generator.cpp generator/RealGCC.cpp
  support/Snippet.cpp)
target_include_directories(padlint-test-support PUBLIC .)
target_link_libraries(padlint-test-support PUBLIC padlint-lsp clang-cpp LLVM)
target_precompile_headers(padlint-test-support REUSE_FROM padlint-pch-Support)

add_executable(padlint-differential generator/Main.cpp)
target_link_libraries(padlint-differential PRIVATE padlint-test-support)
target_precompile_headers(padlint-differential REUSE_FROM padlint-pch-Support)

add_executable(padlint-tests
  advice/AdviceTest.cpp advice/NarrowPropertyTest.cpp
  analysis/EscapesPropertyTest.cpp
  ast/EffectsTest.cpp ast/HardwareTest.cpp ast/RecordsTest.cpp
  census/PlanTest.cpp census/SurveyTest.cpp
  config/OwnersTest.cpp config/SettingsTest.cpp
  describe/ObjCTest.cpp describe/SharingTest.cpp
  dwarf/BinaryTest.cpp
  e2e/CensusTest.cpp e2e/CommandTest.cpp e2e/EverydayTest.cpp e2e/InstallTest.cpp
  e2e/ManualTest.cpp e2e/PluginTest.cpp e2e/WorkflowTest.cpp
  extract/ExtractorTest.cpp
  fix/CasesTest.cpp fix/FixPropertyTest.cpp fix/FixTest.cpp
  fix/NarrowTest.cpp fix/OmittedCodeTest.cpp fix/TestedFixTest.cpp fix/VerifierTest.cpp
  heap/HeapTest.cpp
  lint/ExposedPaddingTest.cpp lint/FindingsTest.cpp
  lsp/ServerTest.cpp
  model/TextTest.cpp
  order/OrderTest.cpp
  parse/CodeHiderTest.cpp
  parse/DeletionPropertyTest.cpp parse/ShortcutsPropertyTest.cpp
  parse/ShortcutsTest.cpp parse/StandInSDKTest.cpp parse/StrategiesTest.cpp
  profile/ProfileTest.cpp profile/RecorderTest.cpp
  project/BuildsTest.cpp project/CacheTest.cpp project/FaultTest.cpp
  project/ScheduleTest.cpp project/WorkersTest.cpp
  report/FormatsTest.cpp report/PageTest.cpp report/ReasonsTest.cpp
  report/ReleasedFormatsTest.cpp
  rewrite/EditsTest.cpp
  rules/DifferentialTest.cpp rules/RulesTest.cpp
  toolchain/DatabaseTest.cpp toolchain/FileTypesTest.cpp toolchain/GCCTest.cpp
  xcode/ProjectTest.cpp xcode/PropertiesTest.cpp
  support/Sandbox.cpp)
target_link_libraries(padlint-tests PRIVATE
                      padlint-test-support GTest::gmock GTest::gtest_main)
target_precompile_headers(padlint-tests PRIVATE
                          "${PROJECT_SOURCE_DIR}/cmake/pch/Support.h" <gmock/gmock.h>)
# The tests spend their time in the libraries.
target_compile_options(padlint-tests PRIVATE -O0)
target_compile_definitions(padlint-tests PRIVATE
  # LLVM's include folder may hold libc++abi's cxxabi.h, which libstdc++ rejects.
  GTEST_HAS_CXXABI_H_=0
  PADLINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PADLINT_BINARY_DIR="${PROJECT_BINARY_DIR}"
  PADLINT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}"
  PADLINT_LLVM_MAJOR="${LLVM_VERSION_MAJOR}")
add_dependencies(padlint-tests padlint padlint-plugin padlint-tidy)

set(filter "*")
if(PADLINT_SANITIZE)
  # Clang cannot load a sanitized plugin, and ASan cannot run under a memory limit.
  set(filter "-Plugin.*:Fault.ARunawayAllocationCostsOneFile")
endif()
# LLVM's libraries are not instrumented, and would trip over what its headers poison.
set(sanitizer_options "ASAN_OPTIONS=allow_user_poisoning=0:detect_container_overflow=0")

include(GoogleTest)
gtest_discover_tests(padlint-tests DISCOVERY_MODE PRE_TEST TEST_FILTER "${filter}"
                     PROPERTIES TIMEOUT 300 ENVIRONMENT "${sanitizer_options}")
