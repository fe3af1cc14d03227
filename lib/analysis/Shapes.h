// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The types of a whole program, by key.

#ifndef PADLINT_ANALYSIS_SHAPES_H
#define PADLINT_ANALYSIS_SHAPES_H

#include "facts/Program.h"

#include "llvm/ADT/DenseMap.h"

namespace padlint {

using ShapeList = SmallVector<const Shape *, 2>;

class Shapes {
public:
  explicit Shapes(const Program &Source);

  /// The definitions that code in \p File can mean by \p Key. There are several
  /// where files or configurations differ, and none for an opaque record.
  ShapeList of(SymbolKey Key, StringRef File = "") const;
  StringRef nameOf(SymbolKey Key) const { return Names.lookup(Key); }
  bool isIndirect(SymbolKey Key) const;

  /// The same, but for a pointer or a function, the records that it names.
  ShapeList namedBy(SymbolKey Key, StringRef File) const;
  /// Those, and all that their fields lead to.
  ShapeList reachedFrom(SymbolKey Key, StringRef File) const;
  /// \p Record, and then each record of which it holds the bytes.
  ShapeList within(const Shape &Record) const;
  /// The records that have \p Header as their first field, or as a base.
  ShapeList startingWith(const Shape &Header) const;

  bool isBase(SymbolKey Key) const { return Bases.contains(Key); }

  ArrayRef<const Shape *> all() const { return All; }

private:
  ShapeList close(
      ShapeList Roots,
      llvm::function_ref<SymbolKey(const Shape &, const Shape::Part &)> Follow,
      StringRef File) const;

  std::vector<const Shape *> All;
  llvm::DenseMap<SymbolKey, ShapeList> ByKey;
  llvm::DenseMap<SymbolKey, ShapeList> ByHeader;
  llvm::DenseMap<SymbolKey, StringRef> Names;
  llvm::DenseSet<SymbolKey> Bases;
};

/// The parts that start where a \p Record does.
ArrayRef<Shape::Part> leadingParts(const Shape &Record);

} // namespace padlint

#endif // PADLINT_ANALYSIS_SHAPES_H
