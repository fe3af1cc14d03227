// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the fields that hold less than their type has room for.

#include "advice/Subject.h"
#include "model/Text.h"
#include "rules/TypeLayout.h"

namespace padlint {

namespace {

/// Finds the narrower forms of one field.
class Narrower {
public:
  Narrower(const Field &F, const Subject &S, const Surroundings &Around);

  std::optional<Proposal> run() const;

private:
  bool has(ValueUse::Kind Is) const { return Known.find(Key, Is); }
  std::string doubtUse(ValueKey Used, ValueUse::Kind Is,
                       StringRef Problem) const;
  std::string doubtField() const;
  bool canChangeType() const {
    return Traits.TypeText && !has(ValueUse::Typed);
  }
  std::optional<Scalar> smallestScalar(unsigned Bits) const;
  void addBitField(FieldForm Bits, const std::string &Doubt,
                   Proposal &Into) const;

  std::optional<Proposal> narrowFlag(const std::string &Doubt) const;
  std::optional<Proposal> narrowInteger() const;
  std::optional<Proposal> askAboutWidth() const;
  std::optional<Proposal> narrowEnum() const;
  void addUnderlyingType(const EnumTraits &Enum, ValueRange Range,
                         const std::string &Doubt, Proposal &Into) const;

  const Field &F;
  const Subject &S;
  const Surroundings &Around;
  const Usage &Known;
  const Target &Platform;
  ValueKey Key;
  FieldTraits Traits;
  uint64_t OldBits;
};

} // namespace

Narrower::Narrower(const Field &F, const Subject &S, const Surroundings &Around)
    : F(F), S(S), Around(Around), Known(Around.Known),
      Platform(Around.Source.targetOf(S.Written)), Key(S.keyOf(F)),
      Traits(Known.traitsOf(Key)),
      OldBits(layOutType(F.Ty, Platform, Around.Layouts.engine()).Size) {}

static std::string firstOf(std::initializer_list<std::string> Doubts) {
  const auto *Found =
      llvm::find_if_not(Doubts, std::mem_fn(&std::string::empty));
  return Found == Doubts.end() ? "" : *Found;
}

std::string Narrower::doubtUse(ValueKey Used, ValueUse::Kind Is,
                               StringRef Problem) const {
  const ValueUse *Use = Known.find(Used, Is);
  if (!Use)
    return "";
  return Use->Where.File.empty()
             ? Problem.str()
             : formatv("{0} at {1}", Problem, spellLine(Use->Where)).str();
}

/// What stands in the way of any new declaration of the field.
std::string Narrower::doubtField() const {
  const std::optional<Location> Unparsed =
      Known.findUnparsedUse(F.Name, S.Written.fileOf(F));
  return firstOf(
      {S.Doubt,
       doubtUse(Key, ValueUse::Promoted, "arithmetic relies on its type"),
       doubtUse(Key, ValueUse::Deduced, "a type is deduced from it"),
       Unparsed
           ? "code that was not parsed names it, at " + spellLine(*Unparsed)
           : "",
       Traits.NameText ? "" : "a macro declares it"});
}

std::optional<Scalar> Narrower::smallestScalar(unsigned Bits) const {
  for (const Scalar Kind : {Scalar::Char, Scalar::Short, Scalar::Int})
    if (Platform.scalar(Kind).Size < OldBits &&
        llvm::all_of(
            S.Records,
            [&](RecordId Id) {
              return Around.Source.targetOf(Around.Source.record(Id))
                         .scalar(Kind)
                         .Size >= Bits;
            }))
      return Kind;
  return std::nullopt;
}

/// Writing a bit-field writes its neighbours too, so threads would race.
void Narrower::addBitField(FieldForm Bits, const std::string &Doubt,
                           Proposal &Into) const {
  if (Known.isWrittenByThread(Key) || Bits.Width >= OldBits)
    return;
  const bool MayBeShared =
      Known.hasThreads() ||
      llvm::any_of(S.Written.Fields, std::mem_fn(&Field::IsSynchronizer)) ||
      llvm::any_of(S.Limits.Facts, [](const OrderFact &Fact) {
        return Fact.Is == OrderFact::SharedByThreads;
      });
  Bits.Doubt = firstOf(
      {Doubt,
       Traits.BarsBitField
           ? "before C++20, its default value must move to the constructors"
           : ""});
  // No test would show a race, so this is never left unsaid.
  if (MayBeShared)
    Bits.Doubt +=
        (Bits.Doubt.empty() ? "" : ", and ") +
        std::string("no two threads may use one object's bits at once");
  Into.Forms.push_back(std::move(Bits));
}

std::optional<Proposal> Narrower::narrowFlag(const std::string &Doubt) const {
  Proposal Result{StepKind::BitFlags, {F.Name}, {}, OldBits - 1};
  const bool NeedsUnsigned =
      Traits.Is == FieldTraits::Integer && Traits.IsSigned;
  FieldForm Bit{.Width = 1,
                .Action = "a flag that holds only 0 or 1 needs one bit"};
  if (NeedsUnsigned && canChangeType())
    Bit.Type = OldBits == ByteBits ? Scalar::Char : Scalar::Int;
  else if (NeedsUnsigned)
    Bit = {.Width = 2,
           .Action = "a signed flag that holds only 0 or 1 needs two bits"};
  addBitField(std::move(Bit), Doubt, Result);
  if (OldBits > ByteBits && canChangeType() &&
      (Result.Forms.empty() || !Result.Forms.front().Doubt.empty()))
    Result.Forms.push_back(
        {.Type = Scalar::Char,
         .Action = "a flag that holds only 0 or 1 needs one byte",
         .Doubt = Doubt});
  return Result;
}

static std::string describeRange(ValueRange Range) {
  return formatv("{0} to {1}", Range.Min, Range.Max);
}

/// A 64-bit index, or a count of live things, rarely passes 2^31.
std::optional<Proposal> Narrower::askAboutWidth() const {
  const bool IsCount = has(ValueUse::Incremented) && has(ValueUse::Decremented);
  if (Platform.scalar(Scalar::Int).Size != 32 || OldBits != 64 ||
      (!has(ValueUse::Index) && !IsCount))
    return std::nullopt;
  return Proposal{StepKind::NarrowInteger,
                  {F.Name},
                  {{.Type = Scalar::Int,
                    .IsSigned = Traits.IsSigned,
                    .Action = formatv("32 bits may serve, since it is {0}",
                                      IsCount ? "a count" : "an index"),
                    .Doubt = formatv("it must stay below {0} billion",
                                     Traits.IsSigned ? 2 : 4)}},
                  32};
}

std::optional<Proposal> Narrower::narrowInteger() const {
  const std::optional<ValueRange> Range = Known.rangeOf(Key);
  if (!Range || *Range == ValueRange())
    return std::nullopt;
  const std::string Doubt = firstOf({doubtField(), Known.doubtRange(Key)});
  if (Range->Min == 0 && Range->Max == 1)
    return narrowFlag(Doubt);

  // Below the width of an `int`, any type is promoted to that.
  const unsigned WithSign =
      Range->bits() + (Traits.IsSigned && Range->Min == 0);
  std::optional<Scalar> Kind =
      smallestScalar(canChangeType() ? Range->bits() : WithSign);
  if (Kind == Scalar::Int)
    Kind = smallestScalar(WithSign);
  if (!Kind)
    return askAboutWidth();

  const unsigned Bits = Platform.scalar(*Kind).Size;
  Proposal Result{StepKind::NarrowInteger, {F.Name}, {}, OldBits - Bits};
  const std::string Action = formatv("{0} bits are enough, since it holds {1}",
                                     Bits, describeRange(*Range));
  if (canChangeType())
    Result.Forms.push_back({Kind, std::nullopt,
                            Traits.IsSigned && WithSign <= Bits, Action,
                            Doubt});
  else
    addBitField({.Width = Bits, .Action = "as a bit-field, " + Action}, Doubt,
                Result);
  return Result;
}

void Narrower::addUnderlyingType(const EnumTraits &Enum, ValueRange Range,
                                 const std::string &Doubt,
                                 Proposal &Into) const {
  const std::optional<Scalar> Kind = smallestScalar(Range.bits());
  if (!Enum.BaseText || !Kind || Around.FixedEnums.contains(Enum.Key))
    return;
  Into.Forms.push_back(
      {Kind, std::nullopt, Range.Min < 0,
       formatv("give '{0}' an underlying type of {1} bits, since it holds {2}",
               Enum.Name.empty() ? "its enum" : Enum.Name,
               Platform.scalar(*Kind).Size, describeRange(Range)),
       firstOf({S.Doubt, Doubt,
                doubtUse(Enum.Key, ValueUse::Measured,
                         "its size or its underlying type is taken"),
                doubtUse(Enum.Key, ValueUse::Typed,
                         "its underlying type may choose an overload"),
                doubtUse(Enum.Key, ValueUse::Promoted,
                         "arithmetic relies on its type"),
                doubtUse(Key, ValueUse::AsBytes,
                         "its bytes are compared or filled")})});
}

std::optional<Proposal> Narrower::narrowEnum() const {
  const std::optional<EnumTraits> Enum = Known.enumOf(Traits.EnumKey);
  if (!Enum)
    return std::nullopt;
  ValueRange Range = Known.rangeOf(Enum->Key).value_or(Enum->Enumerators);
  std::string Doubt = Known.doubtRange(Enum->Key);
  if (Range.bits() >= OldBits - 1) {
    Range = Enum->Enumerators;
    Doubt = firstOf(
        {doubtUse(Enum->Key, ValueUse::Computed, "a value is computed into it"),
         "a number that may be anything is converted to it"});
  }

  Proposal Result{StepKind::NarrowEnum,
                  {F.Name},
                  {},
                  OldBits - std::min<uint64_t>(Range.bits(), OldBits)};
  addUnderlyingType(*Enum, Range, Doubt, Result);
  const bool HasProvenType =
      !Result.Forms.empty() && Result.Forms.front().Doubt.empty();
  if (has(ValueUse::Addressed) || has(ValueUse::Measured) ||
      has(ValueUse::AsBytes) ||
      (!Result.Forms.empty() && (HasProvenType || !Doubt.empty())))
    return Result;

  // Under MSVC an enumeration is signed, and its top bit would be the sign.
  const unsigned Bits = Range.bits() + (Range.Min == 0);
  const unsigned Tight =
      Traits.IsSigned || llvm::any_of(S.Records,
                                      [&](RecordId Id) {
                                        return Around.Source
                                            .targetOf(Around.Source.record(Id))
                                            .Microsoft;
                                      })
          ? Bits
          : Range.bits();
  Result.Forms.clear();
  for (const unsigned Width : std::set<unsigned>{
           Tight, std::max<unsigned>(llvm::PowerOf2Ceil(Bits), ByteBits)})
    addBitField(
        {.Width = Width,
         .Action = formatv("a bit-field of {0} is enough, since it holds {1}",
                           countOf(Width, "bit"), describeRange(Range))},
        firstOf({doubtField(), Doubt}), Result);
  return Result;
}

std::optional<Proposal> Narrower::run() const {
  if (Traits.IsFixed || F.BitWidth || F.isSynthesized())
    return std::nullopt;
  if (Traits.Is == FieldTraits::Enum)
    return narrowEnum();
  if (Traits.Is == FieldTraits::Other || has(ValueUse::Addressed) ||
      has(ValueUse::Measured) || has(ValueUse::AsBytes))
    return std::nullopt;
  return Traits.Is == FieldTraits::Bool ? narrowFlag(doubtField())
                                        : narrowInteger();
}

void addNarrowings(const Subject &S, const Surroundings &Around,
                   std::vector<Proposal> &Into) {
  // A new underlying type narrows all the fields of its enumeration at once.
  std::map<ValueKey, size_t> ByEnum;
  for (const Field *F : S.Free) {
    std::optional<Proposal> Found = Narrower(*F, S, Around).run();
    if (!Found || Found->Forms.empty())
      continue;
    if (Found->Kind == StepKind::NarrowEnum && Found->Forms.front().Type) {
      const auto [Earlier, IsNew] = ByEnum.try_emplace(
          Around.Known.traitsOf(S.keyOf(*F)).EnumKey, Into.size());
      if (!IsNew) {
        Proposal &Shared = Into[Earlier->second];
        Shared.Fields.push_back(F->Name);
        Shared.Bits += Found->Bits;
        continue;
      }
    }
    Into.push_back(std::move(*Found));
  }
}

} // namespace padlint
