padlint_library(config
  SOURCES Editable.cpp Patterns.cpp Settings.cpp Spelling.cpp Vendored.cpp YAML.cpp
  USES facts)
