// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Spots a record's definition among tokens that are not parsed.

#ifndef PADLINT_LEX_DEFINITIONDETECTOR_H
#define PADLINT_LEX_DEFINITIONDETECTOR_H

#include "lex/RawTokens.h"

namespace padlint {

/// Watches tokens for the definition of a record that would be reported: one
/// with a name, or with two fields or more.
class DefinitionDetector {
public:
  /// \p IsParameter marks a macro's parameter, which can stand for any text.
  bool sees(clang::tok::TokenKind Kind, bool IsParameter = false);
  /// For text that is to be left out. Any definition counts there, and so does
  /// all else that only a parse can judge, such as a directive.
  bool seesWritten(const RawToken &Token);
  /// Whether tokens that follow could complete one.
  bool isOpen() const { return State != Outside; }

private:
  bool seesInHead(clang::tok::TokenKind Kind);

  enum : uint8_t { Outside, InHead, InBody } State = Outside;
  unsigned Parentheses = 0;
  bool SawTypedef = false;
  bool HasName = false;
  bool SawField = false;
  bool AfterName = false;
};

} // namespace padlint

#endif // PADLINT_LEX_DEFINITIONDETECTOR_H
