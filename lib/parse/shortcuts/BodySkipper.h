// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Passes over the function bodies that cannot bring a record to light.

#ifndef PADLINT_PARSE_SHORTCUTS_BODYSKIPPER_H
#define PADLINT_PARSE_SHORTCUTS_BODYSKIPPER_H

#include "model/LLVM.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {

class Decl;
class IdentifierInfo;
class MacroInfo;
class Preprocessor;
class TagDecl;
} // namespace clang

namespace padlint {

/// Clang's own skipping still expands every macro in a body, which is most of
/// the work in C. So a body is read as raw text, and jumped over.
class BodySkipper {
public:
  BodySkipper(clang::Preprocessor &Macros, bool SystemHeaders)
      : Macros(Macros), SystemHeaders(SystemHeaders) {}

  /// Call for each record that is defined.
  void noteDefinition(const clang::TagDecl &Tag);
  /// Call with the parser at the start of the body of \p Function.
  bool shouldSkip(const clang::Decl &Function);
  /// Whether \p Word is or was a macro that a skipped body may not use.
  bool mayDefineRecord(StringRef Word);
  const clang::Preprocessor &macros() const { return Macros; }

private:
  struct Body {
    /// The position of the closing brace.
    unsigned End = 0;
    bool Matters = false;
    bool HasDirectives = false;
  };

  bool isIgnored(const clang::Decl &D) const;
  Body scan(StringRef Text, unsigned From, std::optional<unsigned> To);
  bool matters(const clang::IdentifierInfo &Name);
  bool matters(const clang::MacroInfo &Macro);

  clang::Preprocessor &Macros;
  bool SystemHeaders;
  /// A template whose fields could be reordered has been defined, and any
  /// later code may instantiate it.
  bool SawTemplate = false;
  llvm::DenseMap<const clang::MacroInfo *, bool> KnownMacros;
};

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_BODYSKIPPER_H
