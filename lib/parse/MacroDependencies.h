// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds out whether a record may depend on more than the text of its files.

#ifndef PADLINT_PARSE_MACRODEPENDENCIES_H
#define PADLINT_PARSE_MACRODEPENDENCIES_H

#include "model/LLVM.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace padlint {

/// Watches the macros whose values a shortcut or the cache could change.
class MacroDependencies {
public:
  /// This must outlive \p Macros.
  void watch(clang::Preprocessor &Macros, StringRef Root);

  /// As in `long hits[__COUNTER__]`.
  bool dependsOnCounter(const clang::ASTContext &Context) const;
  /// As in `char name[sizeof __FILE__]`.
  bool dependsOnRoot(const clang::ASTContext &Context) const;

private:
  class Watcher;
  struct Uses {
    std::vector<clang::SourceLocation> Places;
    bool IsInCondition = false;
  };
  static bool shapesRecords(const Uses &All, bool AreStrings,
                            const clang::ASTContext &Context);

  Uses OfCounter;
  Uses OfRoot;
};

} // namespace padlint

#endif // PADLINT_PARSE_MACRODEPENDENCIES_H
