// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Passes over the function bodies that cannot bring a record to light.

#ifndef PADLINT_PARSE_SHORTCUTS_BODYSKIPPER_H
#define PADLINT_PARSE_SHORTCUTS_BODYSKIPPER_H

#include "parse/shortcuts/MacroHazards.h"

namespace clang {
class Decl;
class TagDecl;
} // namespace clang

namespace padlint {

/// Clang's own skipping still expands every macro in a body, which is most of
/// the work in C. So a body is read as raw text, and jumped over.
class BodySkipper {
public:
  /// Almost any body may instantiate a template of the user's. For a file that
  /// has one, \p KeepsTemplates leaves only a library's plain functions to
  /// skip.
  BodySkipper(clang::Preprocessor &Macros, bool SystemHeaders,
              bool KeepsTemplates)
      : Macros(Macros), Hazards(Macros), SystemHeaders(SystemHeaders),
        KeepsTemplates(KeepsTemplates) {}

  /// Call for each record that is defined.
  void noteDefinition(const clang::TagDecl &Tag);
  /// Whether a record of the user's is in a template, or is one.
  bool sawTemplate() const { return SawTemplate; }
  /// Call with the parser at the start of the body of \p Function.
  bool shouldSkip(const clang::Decl &Function);
  MacroHazards &hazards() { return Hazards; }

private:
  struct Body {
    /// The position of the closing brace.
    unsigned End = 0;
    bool Matters = true;
    bool HasDirectives = false;
  };
  bool isIgnored(const clang::Decl &D) const;
  Body scan(StringRef Text, unsigned From, std::optional<unsigned> To);

  clang::Preprocessor &Macros;
  MacroHazards Hazards;
  bool SystemHeaders;
  bool KeepsTemplates;
  bool SawTemplate = false;
};

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_BODYSKIPPER_H
