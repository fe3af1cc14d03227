add_subdirectory(padlint)
