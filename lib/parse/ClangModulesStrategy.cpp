// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// `@import` has no form as text, so a file that uses it gets modules of its
/// own.

#include "parse/ScratchFolder.h"
#include "parse/Strategy.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"

using namespace clang;

namespace padlint {

namespace {

class ClangModulesStrategy final : public Strategy {
public:
  StringRef name() const override { return "clang-modules"; }

  bool takes(const ParseTask &Task) override {
    return !Task.isFirstTry() && Task.EarlierErrors->has(diag::err_atimport) &&
           !Cache.emplace().path().empty();
  }

  void prepare(CompilerInvocation &Invocation, FileSystem &Files) override {
    Invocation.getLangOpts().Modules =
        Invocation.getLangOpts().ImplicitModules = true;
    HeaderSearchOptions &Search = Invocation.getHeaderSearchOpts();
    Search.ImplicitModuleMaps = true;
    if (Cache) {
      Search.ModuleCachePath = Cache->path();
      Files = Cache->over(Files);
    }
  }

  void conclude(Program &) override { Cache.reset(); }

private:
  std::optional<ScratchFolder> Cache;
};

} // namespace

std::unique_ptr<Strategy> makeClangModulesStrategy() {
  return std::make_unique<ClangModulesStrategy>();
}

} // namespace padlint
