padlint_library(report
  SOURCES AdviceFormats.cpp ByteMap.cpp CensusFormats.cpp CensusTables.cpp
          ChangeFormats.cpp Changes.cpp Diagnostics.cpp Fingerprints.cpp
          FixOutcomes.cpp GitHub.cpp GitLab.cpp HTML.cpp JSON.cpp
          LayoutTable.cpp MachineWords.cpp Markdown.cpp SARIF.cpp Shards.cpp
          Summary.cpp Wording.cpp
  USES facts support)
target_compile_definitions(padlint-report PRIVATE
                           PADLINT_VERSION="${PROJECT_VERSION}")
foreach(file Page.html Page.css ByteMap.js Data.js Elements.js Navigation.js
             Overview.js Owners.js Record.js)
  padlint_embed(padlint-report "${CMAKE_CURRENT_SOURCE_DIR}/page/${file}")
endforeach()
