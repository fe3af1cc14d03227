add_executable(padlint
  Analysis.cpp Census.cpp Check.cpp Diff.cpp Fix.cpp FixIts.cpp Main.cpp
  Measurement.cpp OptionNames.cpp Options.cpp Session.cpp SettingsWarnings.cpp)
target_link_libraries(padlint PRIVATE padlint-lsp padlint-runtime)
target_compile_definitions(padlint PRIVATE PADLINT_VERSION="${PROJECT_VERSION}")
target_precompile_headers(padlint REUSE_FROM padlint-pch-Support)

set_property(TARGET padlint APPEND PROPERTY INSTALL_RPATH
  "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${PADLINT_OWN_FILES_FROM_PROGRAM}")

install(TARGETS padlint RUNTIME_DEPENDENCY_SET padlint-libraries)
install(DIRECTORY "${PADLINT_RESOURCE_DIR}/include/" DESTINATION "${PADLINT_OWN_FILES}/clang/include")
# Only the archive has this component: every library but glibc's.
install(RUNTIME_DEPENDENCY_SET padlint-libraries
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
        LIBRARY DESTINATION "${PADLINT_OWN_FILES}" COMPONENT libraries EXCLUDE_FROM_ALL)
install(FILES padlint.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES completion.bash RENAME padlint
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES completion.zsh RENAME _padlint
        DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
