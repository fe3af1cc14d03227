padlint_library(census
  SOURCES Anatomy.cpp Attribution.cpp BlindSpots.cpp Budgets.cpp CallIndex.cpp
          ColdFields.cpp HeapSteps.cpp Owners.cpp Plan.cpp Ranking.cpp
          RecordSteps.cpp Repricing.cpp Sizer.cpp Survey.cpp Tallies.cpp
          Typing.cpp
  USES advice profile)
