// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Passes over the function bodies that cannot bring a record to light.

#ifndef PADLINT_PARSE_SHORTCUTS_BODYSKIPPER_H
#define PADLINT_PARSE_SHORTCUTS_BODYSKIPPER_H

#include "parse/shortcuts/MacroHazards.h"

namespace clang {
class Decl;
class Lexer;
class TagDecl;
} // namespace clang

namespace padlint {

/// Expanding the macros in a body is most of the work in C. So a body is read
/// as raw text and jumped over, unless only its expansion can tell what it
/// holds.
class BodySkipper {
public:
  /// Almost any body may instantiate a template of the user's. For a file that
  /// has one, \p KeepsTemplates leaves only a library's plain functions to
  /// skip. With \p ExpandsAll, no text is jumped over.
  BodySkipper(clang::Preprocessor &Macros, bool SystemHeaders,
              bool KeepsTemplates, bool ExpandsAll)
      : Macros(Macros), Hazards(Macros), SystemHeaders(SystemHeaders),
        KeepsTemplates(KeepsTemplates), ExpandsAll(ExpandsAll) {}

  /// Call for each record that is defined.
  void noteDefinition(const clang::TagDecl &Tag);
  /// Whether a record of the user's is in a template, or is one.
  bool sawTemplate() const { return SawTemplate; }
  /// Call with the parser at the start of the body of \p Function.
  bool shouldSkip(const clang::Decl &Function);
  MacroHazards &hazards() { return Hazards; }

private:
  bool isIgnored(const clang::Decl &D) const;
  bool jumpOverText(clang::Lexer &File);
  bool tokensMatter();

  clang::Preprocessor &Macros;
  MacroHazards Hazards;
  bool SystemHeaders;
  bool KeepsTemplates;
  bool ExpandsAll;
  bool SawTemplate = false;
};

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_BODYSKIPPER_H
