# Makes padlint-<name>-<major>.so, which is a loader, and the core beside it.
# Neither links Clang: they take the one of the program that loads them.
function(padlint_plugin name source)
  set(loader padlint-${name})
  set(core padlint-${name}-core)
  add_library(${loader} MODULE Loader.cpp)
  add_library(${core} MODULE ${source})
  target_link_libraries(${loader} PRIVATE padlint-options ${CMAKE_DL_LIBS})
  target_link_libraries(${core} PRIVATE padlint-hosted)
  target_precompile_headers(${core} REUSE_FROM padlint-pch-AST)
  target_compile_definitions(${loader} PRIVATE
                             PADLINT_CORE_NAME="$<TARGET_FILE_NAME:${core}>")
  add_dependencies(${loader} ${core})

  foreach(target ${loader} ${core})
    set_target_properties(${target} PROPERTIES
      PREFIX "" SUFFIX ".so" OUTPUT_NAME ${target}-${LLVM_VERSION_MAJOR}
      BUILD_WITH_INSTALL_RPATH ON
      INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
    if(APPLE)
      target_link_options(${target} PRIVATE LINKER:-undefined,dynamic_lookup)
    else()
      target_link_options(${target} PRIVATE LINKER:--exclude-libs=ALL)
    endif()
  endforeach()
  install(TARGETS ${loader} ${core} DESTINATION "${PADLINT_OWN_FILES}")
endfunction()

padlint_library(hosted AST SOURCES HostedLint.cpp USES fix report)
padlint_plugin(plugin CompilerPlugin.cpp)
padlint_plugin(tidy TidyModule.cpp)
