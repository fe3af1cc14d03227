add_subdirectory(padlint)
add_subdirectory(plugins)
