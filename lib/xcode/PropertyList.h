// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads the old-style property list in which Xcode keeps a project.

#ifndef PADLINT_XCODE_PROPERTYLIST_H
#define PADLINT_XCODE_PROPERTYLIST_H

#include "model/LLVM.h"
#include "llvm/Support/JSON.h"

namespace padlint {

/// Dictionaries, arrays and strings, as JSON has them. An error has the line.
Expected<llvm::json::Value> parsePropertyList(StringRef Text);

} // namespace padlint

#endif // PADLINT_XCODE_PROPERTYLIST_H
