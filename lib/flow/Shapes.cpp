// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "flow/Shapes.h"
#include "llvm/ADT/SetVector.h"

namespace padlint {

Shapes::Shapes(const Program &Source) {
  for (const Shape &Each : llvm::make_second_range(Source.Shapes))
    ByKey[Each.Key].push_back(&Each);
}

ArrayRef<const Shape *> Shapes::of(SymbolKey Key) const {
  const auto Found = ByKey.find(Key);
  return Found == ByKey.end() ? ArrayRef<const Shape *>() : Found->second;
}

bool Shapes::isOpaque(SymbolKey Key) const {
  return llvm::all_of(of(Key), [](const Shape *S) { return S->Parts.empty(); });
}

ArrayRef<Shape::Part> leadingParts(const Shape &Record) {
  const ArrayRef<Shape::Part> Parts = Record.Parts;
  if (Record.IsUnion)
    return Parts;
  // Any of the bases may be empty.
  return Parts.take_front(
      llvm::count_if(Parts, std::mem_fn(&Shape::Part::IsBase)) + 1);
}

/// Records of one name from unrelated files can seem to hold each other, so
/// this does not recurse.
static std::vector<SymbolKey> findNested(const Shapes &Types, SymbolKey Key,
                                         bool OnlyLeading) {
  llvm::SetVector<SymbolKey, std::vector<SymbolKey>> Found;
  Found.insert(Key);
  size_t Next = 0;
  while (Next < Found.size())
    for (const Shape *S : Types.of(Found[Next++]))
      for (const Shape::Part &Part :
           OnlyLeading ? leadingParts(*S) : ArrayRef(S->Parts))
        if (Part.Nested)
          Found.insert(Part.Nested);
  return Found.takeVector();
}

bool Shapes::isStorage(SymbolKey Key) const {
  auto IsRoom = [&](const Shape::Part &Part) {
    return Part.Nested ? isOpaque(Part.Nested) : Part.IsArray && Part.Size == 1;
  };
  return !isOpaque(Key) && llvm::all_of(of(Key), [&](const Shape *S) {
    return !S->Site && llvm::all_of(S->Parts, IsRoom);
  });
}

std::vector<SymbolKey> Shapes::leading(SymbolKey Key) const {
  return findNested(*this, Key, /*OnlyLeading=*/true);
}

bool Shapes::startsWith(SymbolKey Outer, SymbolKey Inner) const {
  return llvm::is_contained(leading(Outer), Inner);
}

std::vector<SymbolKey> Shapes::within(SymbolKey Key) const {
  return findNested(*this, Key, /*OnlyLeading=*/false);
}

} // namespace padlint
