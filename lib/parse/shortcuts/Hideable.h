// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds, in the raw text of C, the code that records almost never need.

#ifndef PADLINT_PARSE_SHORTCUTS_HIDEABLE_H
#define PADLINT_PARSE_SHORTCUTS_HIDEABLE_H

#include "model/LLVM.h"
#include <vector>

namespace padlint {

/// A stretch of text that defines no record as it is written.
struct Hideable {
  enum : uint8_t {
    Function, ///< Declared or defined `static` or `extern` in a header.
    /// One with neither word. If its name is a macro, it may be anything else.
    BareFunction,
    /// A large table's `=` and braces. Without them, using its value, or the
    /// size of an array, is an error and not a wrong number.
    Initializer,
  } Kind = Function;
  unsigned Begin = 0;
  /// As long as the stretch, with its line breaks in their places.
  std::string StandIn;
  /// The names that it may declare.
  std::vector<StringRef> Declared;
  /// All the names in it. Any of them may be a macro.
  std::vector<StringRef> Words;
  /// Those that are taken for the type and the attributes of a function.
  std::vector<StringRef> Specifiers = {};
};

/// \p Text is a whole file, followed by a null.
std::vector<Hideable> findHideable(StringRef Text, bool IsHeader);

} // namespace padlint

#endif // PADLINT_PARSE_SHORTCUTS_HIDEABLE_H
