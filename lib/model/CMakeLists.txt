padlint_library(model SOURCES Location.cpp Program.cpp Report.cpp Text.cpp)
