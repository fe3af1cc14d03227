// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The text that a parse passed over, and what its names would have meant.

#ifndef PADLINT_FACTS_UNSEEN_H
#define PADLINT_FACTS_UNSEEN_H

#include "facts/Facts.h"

namespace padlint {

struct UnseenRange {
  enum Kind : uint8_t {
    /// An #if leaves it out.
    Branch,
    /// An argument that its macro drops, as `assert` does under NDEBUG.
    MacroArgument,
    /// The definition of a macro that holds a brace, and is never used.
    UnusedMacro,
    /// A template that is not instantiated, or what `if constexpr` discards.
    Template,
  };

  unsigned Begin = 0;
  unsigned End = 0;
  Kind Is = Branch;

  auto operator<=>(const UnseenRange &) const = default;

  void map(auto &IO) {
    IO("begin", Begin);
    IO("end", End);
    IO("is", Is);
  }
};

/// One reading of one of the user's files. Text is out of sight only if every
/// reading passes over it.
struct FileReading {
  std::string File;
  /// Sorted.
  std::vector<UnseenRange> Unseen;

  auto operator<=>(const FileReading &) const = default;

  void map(auto &IO) {
    IO("file", File);
    IO("unseen", Unseen);
  }
};

/// A name whose declaration involves the record Type.
struct Mention {
  enum Kind : uint8_t {
    /// A type or, with external linkage, a function or a variable. Code in
    /// another language can name these.
    Global,
    Field,
    Other,
  };

  std::string Name;
  SymbolKey Type = 0;
  Kind Is = Global;
  /// For a name that only one source file knows, that file.
  std::string File = {};
  /// For a local name, the text of its function. `return` stands for the result
  /// there, and the empty name for the arguments of a template.
  unsigned Begin = 0;
  unsigned End = 0;

  bool isLocal() const { return End != 0; }

  auto operator<=>(const Mention &) const = default;

  void map(auto &IO) {
    IO("name", Name);
    IO("type", Type);
    IO("is", Is);
    IO("file", File);
    IO("begin", Begin);
    IO("end", End);
  }
};

} // namespace padlint

#endif // PADLINT_FACTS_UNSEEN_H
