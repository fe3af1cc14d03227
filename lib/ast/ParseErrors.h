// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The errors of one parse, kept so that no size is given for what they touch.

#ifndef PADLINT_AST_PARSEERRORS_H
#define PADLINT_AST_PARSEERRORS_H

#include "ast/Gaps.h"
#include "facts/Program.h"
#include "clang/Basic/Diagnostic.h"

namespace padlint {

class Places;

struct ParseError {
  /// Outside any macro.
  clang::SourceLocation Loc;
  unsigned Id = 0;
  std::string Message;
};

class ParseErrors final : public clang::DiagnosticConsumer {
public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  ArrayRef<ParseError> all() const { return Errors; }
  bool has(unsigned Id) const;
  /// Those from the start of \p Range to its end, in the order of the file.
  ArrayRef<ParseError> within(clang::SourceRange Range) const;

  /// The message of \p E with its line of source, which often has the name that
  /// the message lacks.
  Reason quote(const ParseError &E) const;

  /// The first error and the count of the rest, since they often follow from
  /// it. There must be one. An error without a place is given to \p MainFile.
  /// The code tells whether any of them is a missing header.
  Problem summarise(Places *Where, StringRef MainFile) const;

  /// Some header was not found, whether or not that was an error.
  bool MissedHeader = false;
  /// The SDK is absent, so most code has errors, and only those that touch a
  /// record are reported.
  bool AreExpected = false;
  /// Empty unless they are expected.
  Gaps Unknown;
  /// The undefined names that were taken for 0, in the order of the parse.
  /// Clang tells of them only if warn_pp_undef_identifier is made a remark.
  std::vector<std::pair<clang::SourceLocation, std::string>> UndefinedInIf;
  /// The places and options of the warnings, if they were made remarks.
  std::vector<std::pair<clang::SourceLocation, StringRef>> Warnings;

private:
  const clang::SourceManager *Sources = nullptr;
  std::vector<ParseError> Errors;
  /// Errors by location, once within() has needed them so.
  mutable std::vector<ParseError> Sorted;
};

} // namespace padlint

#endif // PADLINT_AST_PARSEERRORS_H
