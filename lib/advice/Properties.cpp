// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the narrower types for the properties of an Objective-C class. They
/// change its interface, so they are never proven, and `fix` does not write
/// them.

#include "advice/Subject.h"
#include "rules/TypeLayout.h"

namespace padlint {

static std::optional<Proposal> narrowEnumProperty(ValueKey Enum,
                                                  uint64_t OldBits,
                                                  const Subject &S,
                                                  const AdviceContext &Around) {
  const std::optional<EnumSummary> Summary = Around.Known.enumOf(Enum);
  if (!Summary || Around.FixedEnums.contains(Enum) ||
      !Around.Project.isEditable(Summary->Definition.Where.File))
    return std::nullopt;
  const ValueRange Range = Summary->Definition.Enumerators;
  for (const Scalar Kind : {Scalar::Char, Scalar::Short, Scalar::Int}) {
    const uint64_t Bits = Around.Source.targetOf(S.Written).scalar(Kind).Size;
    if (Range == ValueRange() || Bits < Range.bits() || Bits >= OldBits)
      continue;
    const bool IsSigned = Range.Min < 0;
    return Proposal{
        StepKind::NarrowEnum,
        {},
        {{.Type = Kind,
          .Action = formatv(
              "give '{0}' the type {1}int{2}_t, since it holds {3} to {4}",
              Summary->Definition.Name, IsSigned ? "" : "u", Bits, Range.Min,
              Range.Max),
          .Caveat = formatv(
              "its users must be rebuilt, Swift's rawValue becomes {0}Int{1}, "
              "and an archive stays readable only if it stores the value as "
              "a number",
              IsSigned ? "" : "U", Bits),
          .IsWritable = false}},
        0};
  }
  return std::nullopt;
}

void addPropertyNarrowings(const Subject &S, const AdviceContext &Around,
                           std::vector<Proposal> &Into) {
  // Fewer flags are not worth their accessors.
  constexpr size_t FewestFlags = 4;
  std::map<ValueKey, std::optional<Proposal>> ByEnum;
  std::vector<Proposal> Flags;
  for (const Field *F : S.Free) {
    const FieldTraits Traits = Around.Known.traitsOf(S.keyOf(*F));
    if (!F->isSynthesized())
      continue;
    const uint64_t Bits = layOutType(F->Ty, Around.Source.targetOf(S.Written),
                                     Around.Layouts.engine())
                              .Size;
    if (Traits.Is == FieldTraits::Enum) {
      const auto [Known, IsNew] = ByEnum.try_emplace(Traits.EnumKey);
      std::optional<Proposal> &Shared = Known->second;
      if (IsNew)
        Shared = narrowEnumProperty(Traits.EnumKey, Bits, S, Around);
      if (Shared) {
        Shared->Fields.push_back(F->Name);
        Shared->Bits += Bits - ByteBits;
      }
    } else if (Traits.Is == FieldTraits::Bool) {
      Flags.push_back(
          {StepKind::BitFlags,
           {F->Name},
           {{.Width = 1,
             .Action = "keep each as one bit, behind a getter and a setter, "
                       "which leaves "
                       "the interface, Swift and archives as they are",
             .Caveat = "no two threads may set one object's flags at once",
             .IsWritable = false}},
           Bits - 1});
    }
  }
  for (std::optional<Proposal> &Each : llvm::make_second_range(ByEnum))
    if (Each)
      Into.push_back(std::move(*Each));
  if (Flags.size() >= FewestFlags)
    llvm::append_range(Into, Flags);
}

} // namespace padlint
