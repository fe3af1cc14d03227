# A plugin links no Clang: it takes the one of the program that loads it.
function(padlint_plugin name source)
  set(target padlint-${name})
  add_library(${target} MODULE ${source} VersionCheck.cpp)
  target_link_libraries(${target} PRIVATE padlint-hosted)
  target_precompile_headers(${target} REUSE_FROM padlint-pch-AST)
  target_link_options(${target} PRIVATE
    $<IF:$<PLATFORM_ID:Darwin>,LINKER:-undefined$<COMMA>dynamic_lookup,LINKER:--exclude-libs=ALL$<COMMA>-z$<COMMA>lazy>)
  set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX ".so"
                        OUTPUT_NAME ${target}-${LLVM_VERSION_MAJOR})
  install(TARGETS ${target} DESTINATION "${CMAKE_INSTALL_LIBDIR}/padlint")
endfunction()

padlint_library(hosted AST SOURCES HostedLint.cpp USES rewrite)
padlint_plugin(plugin CompilerPlugin.cpp)
padlint_plugin(tidy TidyModule.cpp)
