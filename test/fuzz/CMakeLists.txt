# Without libFuzzer, one target is still compiled, so that the code stays right.
add_library(padlint-fuzzer OBJECT ReaderFuzzer.cpp)
target_link_libraries(padlint-fuzzer PRIVATE padlint-profile padlint-xcode)
target_compile_definitions(padlint-fuzzer PRIVATE PADLINT_READER=readHeaptrack)

if(NOT PADLINT_FUZZ)
  return()
endif()
add_custom_target(fuzzers)
foreach(reader AppleHeap BuildSettings DHAT Gperftools Heaptrack Instruments Jemalloc
               PropertyList)
  add_executable(fuzz-${reader} ReaderFuzzer.cpp)
  target_link_libraries(fuzz-${reader} PRIVATE padlint-profile padlint-xcode LLVM)
  target_compile_definitions(fuzz-${reader} PRIVATE PADLINT_READER=read${reader})
  target_link_options(fuzz-${reader} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${reader})
endforeach()
