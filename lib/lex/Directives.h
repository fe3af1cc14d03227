// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the #if groups in a stretch of source text.

#ifndef PADLINT_LEX_DIRECTIVES_H
#define PADLINT_LEX_DIRECTIVES_H

#include "model/LLVM.h"

namespace padlint {

struct Directive {
  enum Kind : uint8_t { If, Else, EndIf, Other };
  Kind Is = Other;
  /// The position of the `#`.
  unsigned Begin = 0;
};

/// The directives of \p Text from \p Begin to \p End, taken or not. \p Text is
/// a whole file, followed by a null.
std::vector<Directive> findDirectives(StringRef Text, unsigned Begin,
                                      unsigned End);

/// Follows the #if groups of a record's body from front to back.
class ConditionTracker {
public:
  explicit ConditionTracker(std::vector<Directive> Directives)
      : Directives(std::move(Directives)) {}

  /// False if an #if crosses one of the braces.
  bool isBalanced() const;
  /// FieldSource::Conditions for a field at \p Position, which may not be
  /// before the one last asked for.
  ArrayRef<unsigned> at(unsigned Position);

private:
  std::vector<Directive> Directives;
  size_t Next = 0;
  SmallVector<unsigned> Open;
};

} // namespace padlint

#endif // PADLINT_LEX_DIRECTIVES_H
