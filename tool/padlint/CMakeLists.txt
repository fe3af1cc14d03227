add_executable(padlint
  Analysis.cpp Census.cpp Check.cpp Diff.cpp Fix.cpp FixIts.cpp Main.cpp
  Measurement.cpp OptionNames.cpp Options.cpp Session.cpp SettingsWarnings.cpp)
target_link_libraries(padlint PRIVATE padlint-lsp padlint-runtime)
target_compile_definitions(padlint PRIVATE PADLINT_VERSION="${PROJECT_VERSION}")
target_precompile_headers(padlint REUSE_FROM padlint-pch-Support)

install(TARGETS padlint)
install(FILES padlint.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completion.bash RENAME padlint
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES completion.zsh RENAME _padlint
        DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
