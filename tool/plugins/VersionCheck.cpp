// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Stops a program of another Clang version as soon as it loads a plugin. It
/// would otherwise crash, or find nothing and pass.

#include "clang/Basic/Version.h"
#include <cstdio>
#include <cstdlib>
#include <string>

// Before the registries are touched, since their layout differs too.
[[gnu::constructor(101)]] static void checkVersion() {
  const std::string Host = clang::getClangFullVersion();
  if (Host.find("version " CLANG_VERSION_MAJOR_STRING ".") != std::string::npos)
    return;
  std::fprintf(
      stderr,
      "padlint: error: this plugin is for Clang " CLANG_VERSION_MAJOR_STRING
      ", but was loaded by %s\n",
      Host.c_str());
  std::_Exit(2);
}
