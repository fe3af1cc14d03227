// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/IncludeGraph.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace padlint {

namespace {

class IncludeWatcher final : public PPCallbacks {
public:
  IncludeWatcher(const SourceManager &Sources, IncludeGraph &Into)
      : Sources(Sources), Into(Into) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    const FileEntry *From = Sources.getFileEntryForID(Sources.getFileID(Hash));
    if (From && File && !SrcMgr::isSystem(Kind))
      Into[From->getUniqueID()].push_back(File->getName().str());
  }

private:
  const SourceManager &Sources;
  IncludeGraph &Into;
};

} // namespace

void watchIncludes(Preprocessor &Macros, IncludeGraph &Into) {
  Macros.addPPCallbacks(
      std::make_unique<IncludeWatcher>(Macros.getSourceManager(), Into));
}

} // namespace padlint
