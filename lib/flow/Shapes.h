// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The record types of a whole program, by key.

#ifndef PADLINT_FLOW_SHAPES_H
#define PADLINT_FLOW_SHAPES_H

#include "model/Program.h"
#include "llvm/ADT/DenseMap.h"

namespace padlint {

class Shapes {
public:
  explicit Shapes(const Program &Source);

  /// Several, where files or configurations differ. None for an opaque type.
  ArrayRef<const Shape *> of(SymbolKey Key) const;

  /// Whether no code has fields to read in it.
  bool isOpaque(SymbolKey Key) const;

  /// Whether it is a union or a library's record that is only room for an
  /// object.
  bool isStorage(SymbolKey Key) const;

  /// \p Key, and then each record that it starts with.
  std::vector<SymbolKey> leading(SymbolKey Key) const;

  /// Whether an \p Outer starts with an \p Inner, at any depth.
  bool startsWith(SymbolKey Outer, SymbolKey Inner) const;

  /// \p Key, and then each record of which it holds the bytes.
  std::vector<SymbolKey> within(SymbolKey Key) const;

private:
  llvm::DenseMap<SymbolKey, SmallVector<const Shape *, 1>> ByKey;
};

/// The parts that start where a \p Record does.
ArrayRef<Shape::Part> leadingParts(const Shape &Record);

} // namespace padlint

#endif // PADLINT_FLOW_SHAPES_H
