// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/StandardLibrary.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/SetOperations.h"

using namespace clang;

namespace padlint {

// A build holds some tens of megabytes.
static constexpr size_t MostLibraries = 6;
static constexpr size_t MostBuilds = 3;

StandardLibrary &StandardLibraries::find(const CompilerInvocation &Invocation) {
  std::vector<std::string> Flags = PrecompiledHeaders::flagsOf(Invocation);
  if (ByFlags.size() == MostLibraries && !ByFlags.contains(Flags))
    ByFlags.clear();
  return ByFlags[std::move(Flags)];
}

const PrecompiledHeaders *
StandardLibrary::attach(CompilerInvocation &Invocation, FileSystem &Files) {
  if (Credit <= 0)
    return nullptr;
  if (Misses >= Patience && !Next.empty()) {
    if (Builds.size() == (ServesSupersets ? 1 : MostBuilds))
      Builds.pop_front();
    const auto Smaller =
        llvm::find_if(Builds, [&](const PrecompiledHeaders &Build) {
          return Build.headers().size() <= Next.size();
        });
    Builds.emplace(Smaller, Next, Invocation, Files);
    Misses = 0;
    Patience *= 2;
  }
  for (const PrecompiledHeaders &Build : Builds)
    if (Build.attach(Invocation, Files, /*NeedsAll=*/!ServesSupersets))
      return &Build;
  return nullptr;
}

void StandardLibrary::learn(HeaderList Included,
                            const PrecompiledHeaders *Served) {
  Credit += Served != nullptr;
  if (ServesSupersets) {
    Next.set_union(Included);
    Misses += !Served || !llvm::set_is_subset(Included, Served->headers());
    return;
  }
  if (Served)
    Included.set_union(Served->headers());
  if (Served && 4 * Served->headers().size() >= 3 * Included.size())
    return;
  ++Misses;
  Next = std::exchange(Last, std::move(Included));
  Next.remove_if([&](StringRef Header) { return !Last.contains(Header); });
}

void StandardLibrary::noteProbing() {
  if (std::exchange(ServesSupersets, false)) {
    *this = {};
    ServesSupersets = false;
  }
}

namespace {
class Watcher final : public PPCallbacks {
public:
  explicit Watcher(HeaderList &Included) : Included(Included) {}

  void InclusionDirective(SourceLocation, const Token &Directive,
                          StringRef Name, bool, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    // What these give depends on the place where they are included.
    if (!File || !SrcMgr::isSystem(Kind) ||
        Directive.getIdentifierInfo()->isStr("include_next") ||
        llvm::is_contained({"assert.h", "cassert", "stdarg.h", "stddef.h"},
                           Name))
      return;
    if (const auto Header =
            tooling::stdlib::Header::named(("<" + Name + ">").str()))
      Included.insert(Header->name());
  }

private:
  HeaderList &Included;
};
} // namespace

void watchStandardHeaders(Preprocessor &Macros, HeaderList &Into) {
  Macros.addPPCallbacks(std::make_unique<Watcher>(Into));
}

} // namespace padlint
