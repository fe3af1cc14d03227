// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds, in the raw text of C, the code that records almost never need.

#ifndef PADLINT_FRONTEND_HIDEABLE_H
#define PADLINT_FRONTEND_HIDEABLE_H

#include "model/LLVM.h"
#include <vector>

namespace padlint {

/// A stretch of text that defines no record as it is written.
struct Hideable {
  enum : uint8_t { Function, Enumerators, Table } Kind = Function;
  unsigned Begin = 0;
  /// As long as the stretch, with its line breaks in their places.
  std::string StandIn;
  /// The names that it declares.
  std::vector<StringRef> Declared;
  /// All the names in it. Any of them may be a macro.
  std::vector<StringRef> Words;
};

// The text is a whole file, followed by a null.

/// The `static` and `extern` functions, each as a whole, and the long runs of
/// enumerators that have no `=`. A run's last one stays, with its value.
std::vector<Hideable> findDeclarations(StringRef Text);

/// The long initializers of arrays, each with its `=`. Without one, an array
/// may have no size, so a `sizeof` of it is an error and not a wrong number.
std::vector<Hideable> findTables(StringRef Text);

} // namespace padlint

#endif // PADLINT_FRONTEND_HIDEABLE_H
