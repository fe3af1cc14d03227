// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Cuts unparsed text into statements, with its macros spelled out.

#ifndef PADLINT_FIX_UNSEEN_STATEMENTS_H
#define PADLINT_FIX_UNSEEN_STATEMENTS_H

#include "fix/unseen/Vocabulary.h"

namespace padlint {

struct TextToken : RawToken {
  /// Where it is written, which is another file for some tokens of a macro.
  StringRef File = {};
  /// Where it is used in the file at hand.
  unsigned Position = 0;
  /// How it came to be passed over. Not set if some parse has read it.
  std::optional<Code> Unseen = {};
  bool IsFromMacro = false;
  /// It follows `.` or `->`.
  bool IsMember = false;
};

struct Statement {
  /// With the brackets of its lists, and without directives.
  std::vector<TextToken> Tokens;
  /// A block follows, as it does the head of a function.
  bool OpensBlock = false;
  /// The blocks around it.
  unsigned Depth = 0;
  /// For the body of a macro, its name.
  StringRef Macro = {};
};

/// Tells whether a position is out of sight, and how.
using SightTest = llvm::function_ref<std::optional<Code>(unsigned)>;

/// Calls \p Visit for each statement or declaration of \p Text. One that ends
/// in several branches of an #if is visited once for each.
void forEachStatement(StringRef File, StringRef Text, const Vocabulary &Names,
                      SightTest Sight,
                      llvm::function_ref<void(const Statement &)> Visit);

} // namespace padlint

#endif // PADLINT_FIX_UNSEEN_STATEMENTS_H
