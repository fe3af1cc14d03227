// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Suggests the name that a user may have meant.

#ifndef PADLINT_CONFIG_SPELLING_H
#define PADLINT_CONFIG_SPELLING_H

#include "model/LLVM.h"

namespace padlint {

/// The one of \p Valid that \p Name may be a misspelling of.
std::optional<StringRef> nearestName(StringRef Name, ArrayRef<StringRef> Valid);

/// "unknown \p Noun 'Name'", with the nearest of \p Valid, or else with all.
std::string unknownName(StringRef Noun, StringRef Name,
                        ArrayRef<StringRef> Valid);

/// The end of a message that names the nearest of \p Valid, if one is near.
std::string didYouMean(StringRef Name, ArrayRef<StringRef> Valid);

} // namespace padlint

#endif // PADLINT_CONFIG_SPELLING_H
