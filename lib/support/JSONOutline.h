// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads a large JSON document one element at a time. Parsed whole, it would
/// take forty times the size of its text.

#ifndef PADLINT_SUPPORT_JSONOUTLINE_H
#define PADLINT_SUPPORT_JSONOUTLINE_H

#include "model/LLVM.h"
#include "llvm/Support/JSON.h"

namespace padlint {

/// A document in which each object or array that is an element of an array has
/// been replaced by a placeholder.
class JSONOutline {
public:
  /// \p Text must outlive the result.
  static Expected<JSONOutline> parse(StringRef Text);

  const llvm::json::Value &root() const { return Root; }
  /// The whole of \p Element, which is an element of one of the root's arrays.
  Expected<llvm::json::Value> expand(const llvm::json::Value &Element) const;

private:
  StringRef Text;
  llvm::json::Value Root = nullptr;
  std::vector<StringRef> Elements;
};

} // namespace padlint

#endif // PADLINT_SUPPORT_JSONOUTLINE_H
