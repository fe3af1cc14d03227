// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/Origins.h"

#include "llvm/ADT/bit.h"

namespace padlint {

bool Value::add(const Origin &Added) {
  for (Origin &Known : Origins) {
    if (Known == Added)
      return false;
    if (Known.Is != Added.Is || Known.Is >= Origin::Parameter)
      continue;
    if (Known.Is == Origin::Constant)
      Known.Has = Origin::IsAtMost;
    return std::exchange(Known.Number, std::max(Known.Number, Added.Number)) <
           Added.Number;
  }
  Origins.push_back(Added);
  return true;
}

bool Value::add(const Value &Added) {
  return this != &Added &&
         llvm::count_if(Added, [&](const Origin &O) { return add(O); });
}

bool Value::has(Origin::Kind Is) const {
  return llvm::any_of(Origins, [&](const Origin &O) { return O.Is == Is; });
}

bool Value::isOnly(Origin::Kind Is, SymbolKey Type) const {
  return llvm::all_of(Origins, [&](const Origin &O) {
    return O.Is == Is && O.Source->Type == Type;
  });
}

std::optional<uint64_t> Value::upperBound() const {
  uint64_t Most = 0;
  for (const Origin &O : Origins) {
    if ((O.Is != Origin::Constant && O.Is != Origin::Size) || !O.Number)
      return std::nullopt;
    Most = std::max(Most, O.Number);
  }
  return Most;
}

Value Value::forCallers() const {
  Value Result;
  for (const Origin &O : Origins)
    Result.add(O.Source ? Origin() : O);
  return Result;
}

/// Any number of records is a whole number of them.
static Origin multiply(Origin Left, Origin Right) {
  auto Weight = [](const Origin &O) {
    return std::tuple(O.Is == Origin::Size || O.Is == Origin::SizeAndMore,
                      O.Is == Origin::Parameter);
  };
  if (Weight(Left) < Weight(Right))
    std::swap(Left, Right);
  const uint64_t Product =
      Right.Is == Origin::Constant
          ? llvm::SaturatingMultiply(Left.Number, Right.Number)
          : 0;
  if (std::get<0>(Weight(Left)))
    return {Left.Is, 0, Left.Source, Product};
  if (Left.Is == Origin::Parameter && Right.Is == Origin::Parameter)
    return {Origin::Parameter, static_cast<uint8_t>(Left.Has | Right.Has),
            nullptr, Left.Number | Right.Number};
  if (Left.Is == Origin::Parameter)
    return {Origin::Parameter, Origin::IsMoved, nullptr, Left.Number};
  return Left.Is == Origin::Constant && Product
             ? Origin{.Is = Origin::Constant, .Number = Product}
             : Origin();
}

Value multiply(const Value &Left, const Value &Right) {
  Value Product;
  for (const Origin &A : Left) {
    for (const Origin &B : Right) {
      Product.add(multiply(A, B));
      // Of two sizes, neither may get lost.
      if (A.Source && B.Source)
        Product.add(multiply(B, A));
    }
  }
  return Product;
}

Value multiplyInPlace(const Value &Left, const Value &Right, uint64_t Product) {
  Value Result;
  // Only the compiler knows a product, since a loop may repeat it.
  for (Origin O : multiply(Left, Right)) {
    if (O.Is == Origin::Size)
      O.Number = Product;
    Result.add(O.Is == Origin::Constant ? Origin() : O);
  }
  return Result;
}

Value addSizes(const Value &Left, const Value &Right) {
  Value Sum;
  for (const Origin &O : llvm::concat<const Origin>(Left, Right))
    if (O.Is == Origin::Size || O.Is == Origin::SizeAndMore)
      Sum.add({Origin::SizeAndMore, 0, O.Source});
  return Sum.empty() ? Origin() : Sum;
}

Value erase(const Value &Pointer, const Fact &Erasure) {
  Value Result;
  for (Origin O : Pointer) {
    if (O.Is == Origin::Field || O.Is == Origin::Parameter)
      O.Has |= Origin::IsCast;
    if (!Erasure.Type || O.Source)
      Result.add(O);
  }
  const uint8_t Has = Erasure.Is == Fact::EraseNext ? Origin::IsNext : 0;
  if (Erasure.Type)
    Result.add({Origin::Object, Has, &Erasure});
  return Result;
}

Value compare(const Value &Pointer) {
  Value Order{Origin()};
  for (const Origin &O : Pointer)
    if (O.Is == Origin::Object)
      Order.add({Origin::Ordering, O.Has, O.Source});
  return Order;
}

Value allocate(const Value &Length) {
  Value Memory;
  for (const Origin &O : Length) {
    if (O.Is == Origin::Size || O.Is == Origin::SizeAndMore)
      Memory.add({.Is = Origin::Object, .Source = O.Source});
    else if (O.Is == Origin::Parameter)
      Memory.add({Origin::Block, O.Has, nullptr, O.Number});
    // A wrapper may ask for one byte in place of none.
    else if (O.Is != Origin::Constant || O.Number > 1)
      Memory.add({Origin::Fresh});
  }
  return Memory;
}

Value advance(const Value &Pointer) {
  Value Result{Origin()};
  for (Origin O : Pointer) {
    O.Has |= Origin::IsMoved;
    if (O.Is == Origin::External)
      O.Has = 0;
    if (llvm::is_contained({Origin::Object, Origin::Field, Origin::Parameter,
                            Origin::External},
                           O.Is))
      Result.add(O);
  }
  return Result;
}

/// What the parameters of \p Symbolic are in a call with \p Arguments.
static Value argumentFor(const Origin &Symbolic, ArrayRef<Value> Arguments) {
  std::optional<Value> Product;
  for (uint64_t Left = Symbolic.Number; Left; Left &= Left - 1) {
    const size_t Index = llvm::countr_zero(Left);
    const Value Factor = Index < Arguments.size() ? Arguments[Index] : Origin();
    Product = Product ? multiply(*Product, Factor) : Factor;
  }
  Value Result;
  for (Origin O : *Product) {
    if (O.Is == Origin::Field || O.Is == Origin::Parameter)
      O.Has |= Symbolic.Has;
    if (!(Symbolic.Has & Origin::IsMoved))
      Result.add(O);
    else if (O.Is == Origin::Size || O.Is == Origin::SizeAndMore)
      Result.add(multiply(O, Origin()));
    else
      Result.add(O.Is == Origin::Parameter ? O : advance(O));
  }
  return Result;
}

Value substitute(const Value &Symbolic, ArrayRef<Value> Arguments) {
  Value Result;
  for (const Origin &O : Symbolic) {
    if (O.Is == Origin::Parameter)
      Result.add(argumentFor(O, Arguments));
    else if (O.Is == Origin::Block)
      Result.add(allocate(argumentFor(O, Arguments)));
    else
      Result.add(O);
  }
  return Result;
}

} // namespace padlint
