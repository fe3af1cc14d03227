// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What an Objective-C runtime does to a compiled class.

#ifndef PADLINT_RULES_OBJCRUNTIME_H
#define PADLINT_RULES_OBJCRUNTIME_H

#include "rules/LayoutEngine.h"

namespace padlint {

/// Turns a class's compiled layout into its layout at run time. The compiler
/// sees only part of a superclass, so a non-fragile runtime moves the class's
/// ivars, as one block, past the superclass's real end.
class ClassLoader {
public:
  /// \p SuperclassEnd is the superclass's unrounded size at run time.
  ClassLoader(RecordId Class, uint64_t SuperclassEnd, LayoutEngine &Engine);

  /// How far the ivars move if the first was compiled at \p InstanceStart.
  uint64_t slide(uint64_t InstanceStart) const;
  uint64_t slide(const Layout &Compiled) const;

  /// class_getInstanceSize for a class whose ivars end at \p DataEnd.
  uint64_t instanceSize(uint64_t DataEnd, uint64_t Align) const;

  /// The layout at run time, with the instance size as its size.
  Layout load(Layout Compiled) const;

  /// Rules that price an order by its instance size, or with \p Unrounded by
  /// where its data ends, which is what a subclass starts from.
  std::unique_ptr<FieldPlacer> placer(bool Unrounded) const;

private:
  void packAfterSuperclass(Layout &Compiled) const;

  RecordId Class;
  LayoutEngine &Engine;
  const Target &Platform;
  uint64_t SuperclassEnd;
  uint64_t SlideAlign = ByteBits;
};

/// The bytes that +alloc asks of the heap for an instance of \p InstanceBytes.
uint64_t heapRequest(uint64_t InstanceBytes, ObjCRuntime Runtime);

} // namespace padlint

#endif // PADLINT_RULES_OBJCRUNTIME_H
