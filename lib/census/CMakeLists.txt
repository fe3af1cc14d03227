padlint_library(census
  SOURCES Anatomy.cpp Attribution.cpp Budgets.cpp CallIndex.cpp ColdFields.cpp
          Ranking.cpp Repricing.cpp Sizer.cpp Survey.cpp Tallies.cpp Typing.cpp
          profile/ByteStream.cpp profile/DHAT.cpp profile/Heaptrack.cpp
          profile/Profile.cpp profile/Recorder.cpp profile/Signatures.cpp
  USES advice)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED CONFIG)
target_link_libraries(padlint-census PRIVATE ZLIB::ZLIB zstd::libzstd_shared)
