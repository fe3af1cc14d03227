padlint_library(report
  SOURCES ByteMap.cpp ChangeFormats.cpp Diagnostics.cpp GitHub.cpp HTML.cpp
          JSON.cpp LayoutTable.cpp Markdown.cpp SARIF.cpp Shards.cpp Summary.cpp
          Words.cpp
  USES lint)
target_compile_definitions(padlint-report PRIVATE
                           PADLINT_VERSION="${PROJECT_VERSION}")
padlint_embed(padlint-report "${CMAKE_CURRENT_SOURCE_DIR}/Page.html")
