// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The file that users load. It loads the real plugin only into the Clang that
/// it was built for. In another, that would crash or find nothing; or it would
/// fail to load, which clang-tidy passes over with an exit code of 0.

#include "clang/Basic/Version.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string>

[[noreturn]] static void stop(const std::string &Message) {
  std::fprintf(stderr, "padlint: error: %s\n", Message.c_str());
  std::_Exit(2);
}

[[gnu::constructor]] static void load() {
  const std::string Host = clang::getClangFullVersion();
  if (Host.find("version " CLANG_VERSION_MAJOR_STRING ".") == std::string::npos)
    stop("this plugin is for Clang " CLANG_VERSION_MAJOR_STRING
         ", but was loaded by " +
         Host);
  // The loader's own folder is its run path.
  if (!dlopen(PADLINT_CORE_NAME, RTLD_NOW))
    stop(dlerror());
}
