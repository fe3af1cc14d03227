padlint_library(profile
  SOURCES AppleHeap.cpp ByteStream.cpp DHAT.cpp Executable.cpp Gperftools.cpp
          Heaptrack.cpp Instruments.cpp Jemalloc.cpp Profile.cpp RawStacks.cpp
          Recorder.cpp Signatures.cpp
  USES heap support)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED CONFIG)
target_link_libraries(padlint-profile PRIVATE ZLIB::ZLIB zstd::libzstd_shared)
