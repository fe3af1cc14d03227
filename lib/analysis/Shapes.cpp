// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/Shapes.h"

#include "llvm/ADT/SetVector.h"

namespace padlint {

ArrayRef<Shape::Part> leadingParts(const Shape &Record) {
  return ArrayRef(Record.Parts)
      .take_front(Record.Is == Shape::Union ? Record.Parts.size() : 1);
}

Shapes::Shapes(const Program &Source) {
  for (const Shape &Type : llvm::make_second_range(Source.Shapes)) {
    Names[Type.Key] = Type.Name;
    if (Type.Is == Shape::Opaque)
      continue;
    All.push_back(&Type);
    ByKey[Type.Key].push_back(&Type);
    for (const auto &[Index, Part] : llvm::enumerate(Type.Parts)) {
      if (Type.isOwn() && Part.Nested && (Index == 0 || Part.IsBase))
        ByHeader[Part.Nested].push_back(&Type);
      if (Part.IsBase)
        Bases.insert(Part.Nested);
    }
  }
}

ShapeList Shapes::of(SymbolKey Key, StringRef File) const {
  ShapeList Found = ByKey.lookup(Key);
  // In C, each file may give a tag a definition of its own.
  auto IsElsewhere = [&](const Shape *S) { return S->Where.File != File; };
  if (!llvm::all_of(Found, IsElsewhere))
    llvm::erase_if(Found, IsElsewhere);
  return Found;
}

bool Shapes::isIndirect(SymbolKey Key) const {
  const auto Found = ByKey.find(Key);
  return Found != ByKey.end() && Found->second.front()->Is == Shape::Indirect;
}

ShapeList Shapes::close(
    ShapeList Roots,
    llvm::function_ref<SymbolKey(const Shape &, const Shape::Part &)> Follow,
    StringRef File) const {
  llvm::SetVector<const Shape *, ShapeList> Found(Roots.begin(), Roots.end());
  for (size_t Next = 0; Next < Found.size(); ++Next) {
    const Shape &From = *Found[Next];
    for (const Shape::Part &Part : From.Parts)
      for (const Shape *To :
           of(Follow(From, Part), From.isOwn() ? From.Where.File : File))
        Found.insert(To);
  }
  ShapeList Records = Found.takeVector();
  llvm::erase_if(Records,
                 [](const Shape *S) { return S->Is == Shape::Indirect; });
  return Records;
}

ShapeList Shapes::namedBy(SymbolKey Key, StringRef File) const {
  return close(
      of(Key, File),
      [](const Shape &From, const Shape::Part &Part) {
        return From.Is == Shape::Indirect ? Part.Pointee : 0;
      },
      File);
}

ShapeList Shapes::reachedFrom(SymbolKey Key, StringRef File) const {
  return close(
      of(Key, File),
      [](const Shape &, const Shape::Part &Part) {
        return Part.Nested ? Part.Nested : Part.Pointee;
      },
      File);
}

ShapeList Shapes::within(const Shape &Record) const {
  return close(
      {&Record},
      [](const Shape &, const Shape::Part &Part) { return Part.Nested; },
      Record.Where.File);
}

ShapeList Shapes::startingWith(const Shape &Header) const {
  ShapeList Found = ByHeader.lookup(Header.Key);
  llvm::erase_if(Found, [&](const Shape *Outer) {
    return !llvm::is_contained(of(Header.Key, Outer->Where.File), &Header);
  });
  return Found;
}

} // namespace padlint
