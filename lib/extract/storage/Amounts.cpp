// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/storage/Amounts.h"

namespace padlint {

Amount sum(Amount Left, const Amount &Right) {
  constexpr size_t MostParts = 8;
  llvm::append_range(Left.Parts, Right.Parts);
  if (llvm::AddOverflow(Left.Constant, Right.Constant, Left.Constant) ||
      Left.Parts.size() > MostParts)
    return Amount::unknown();
  Left.Slack += Right.Slack;
  if (Right.Rest != Remainder::None)
    Left.Rest = Left.Rest == Remainder::None ? Right.Rest : Remainder::Unknown;
  return Left;
}

static Amount scaled(Amount Value, int64_t Factor) {
  if (Factor <= 0 || llvm::MulOverflow(Value.Constant, Factor, Value.Constant))
    return Amount::unknown();
  for (Amount::Part &Each : Value.Parts)
    Each.Count = llvm::SaturatingMultiply<uint64_t>(Each.Count, Factor);
  Value.Slack = llvm::SaturatingMultiply<uint64_t>(Value.Slack, Factor);
  if (Factor > 1 && Value.Rest != Remainder::None)
    Value.Rest = Remainder::Unknown;
  return Value;
}

Amount product(Amount Left, Amount Right) {
  if (Left.isConstant())
    std::swap(Left, Right);
  if (Right.isConstant())
    return scaled(std::move(Left), Right.Constant);
  if (Left.Parts.empty())
    std::swap(Left, Right);
  if (Left.Parts.empty()) {
    auto IsArgument = [](const Amount &Factor) {
      return Factor == Amount{.Rest = Remainder::Argument};
    };
    return IsArgument(Left) || IsArgument(Right)
               ? Amount{.Rest = Remainder::ScaledArgument}
               : Amount::unknown();
  }
  if (!Right.Parts.empty() || Left.Parts.size() > 1 || Left.Constant ||
      Left.Rest != Remainder::None)
    return Amount::unknown();
  Left.Parts.front().Count = 0;
  return Left;
}

Amounts
combine(const Amounts &Left, const Amounts &Right,
        llvm::function_ref<Amount(const Amount &, const Amount &)> Operation) {
  Amounts Result;
  for (const Amount &A : Left)
    for (const Amount &B : Right)
      addAlternatives(Result, Operation(A, B));
  return Result;
}

void addAlternatives(Amounts &Into, ArrayRef<Amount> More) {
  constexpr size_t MostAlternatives = 16;
  for (const Amount &Each : More)
    if (!llvm::is_contained(Into, Each))
      Into.push_back(Each);
  if (Into.size() > MostAlternatives)
    Into = {Amount::unknown()};
}

} // namespace padlint
