add_executable(padlint Check.cpp Diff.cpp Fix.cpp Main.cpp Options.cpp Session.cpp)
target_link_libraries(padlint PRIVATE padlint-lsp clang-cpp LLVM)
target_compile_definitions(padlint PRIVATE PADLINT_VERSION="${PROJECT_VERSION}")
target_precompile_headers(padlint REUSE_FROM padlint-pch-Support)
