// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Gives fields the types that the user wants to try.

#ifndef PADLINT_ADVICE_WHATIF_H
#define PADLINT_ADVICE_WHATIF_H

#include "facts/Program.h"

namespace padlint {

/// The parts of `RECORD::FIELD=TYPE`.
struct Wish {
  StringRef RecordName;
  StringRef FieldName;
  StringRef TypeName;
};

Wish parseWish(StringRef Text);

/// Applies each `RECORD::FIELD=TYPE` of \p Wishes to \p Source. A type is a
/// number's, a pointer, a record, or one that some field has; it may have `[N]`
/// or `: N` after it. An empty type drops the field.
Error imagine(ArrayRef<std::string> Wishes, Program &Source);

} // namespace padlint

#endif // PADLINT_ADVICE_WHATIF_H
