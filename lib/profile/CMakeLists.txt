padlint_library(profile
  SOURCES AppleHeap.cpp ByteStream.cpp DHAT.cpp Executable.cpp Gperftools.cpp
          Heaptrack.cpp Instruments.cpp Jemalloc.cpp Profile.cpp RawStacks.cpp
          Recorder.cpp Signatures.cpp
  USES heap support)
find_package(ZLIB REQUIRED)
# LLVM's package has usually made this target. From 1.5.6, zstd's own package
# fails if only some of its targets exist.
if(NOT TARGET zstd::libzstd_shared)
  find_package(zstd REQUIRED CONFIG)
endif()
target_link_libraries(padlint-profile PRIVATE ZLIB::ZLIB zstd::libzstd_shared)
