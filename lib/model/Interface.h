// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a project shares with code that is built apart from it.

#ifndef PADLINT_MODEL_INTERFACE_H
#define PADLINT_MODEL_INTERFACE_H

#include "model/Record.h"

namespace padlint {

/// A header that the callers of an exported function or variable can see.
struct PublicHeader {
  /// How plainly the project says that it is for others.
  enum Sign : uint8_t {
    /// The code is for a shared library, and hides no symbol.
    Unmarked,
    /// An attribute exports the symbol.
    Marked,
    /// Either, and the header is in an `include` folder.
    Published,
  };

  /// A header, or a folder of them.
  std::string Path;
  Sign Is = Unmarked;
  std::string Symbol;
  Location Where;

  auto operator<=>(const PublicHeader &) const = default;

  void map(auto &IO) {
    IO("path", Path);
    IO("is", Is);
    IO("symbol", Symbol);
    IO("where", Where);
  }
};

/// A variable with external linkage that holds the record Site.
struct ExternalVariable {
  std::string Name;
  SiteId Site = 0;
  Location Where;

  auto operator<=>(const ExternalVariable &) const = default;

  void map(auto &IO) {
    IO("name", Name);
    IO("site", Site);
    IO("where", Where);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_INTERFACE_H
