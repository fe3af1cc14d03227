// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the fields that hold less than their type has room for.
///
/// Two steps can be proven: an enumeration takes fewer whole bytes, and an
/// integer that holds only truth values becomes a `bool`. Any other step rests
/// on the values that today's code stores, and says so in its caveat.

#include "advice/Subject.h"
#include "model/Text.h"
#include "rules/TypeLayout.h"
#include "llvm/Support/MathExtras.h"

namespace padlint {

namespace {
/// Finds the narrower forms of one field.
class Narrower {
public:
  /// With \p HasBitsBeside, a bit-field would share its memory location.
  Narrower(const Field &F, const Subject &S, const AdviceContext &Around,
           bool HasBitsBeside);

  std::optional<Proposal> run() const;

private:
  bool has(ValueUse::Kind Is) const { return Known.find(Key, Is); }
  std::string describeUse(ValueKey Used, ValueUse::Kind Is,
                          StringRef Problem) const;
  std::string caveatOfField() const;
  std::string caveatOfBool() const;
  std::string caveatOfEnum(const EnumSummary &Enum) const;
  std::optional<Scalar> smallestScalar(unsigned Bits) const;
  void addBitField(FieldForm Bits, Proposal &Into) const;
  Proposal narrowFlag() const;
  std::optional<Proposal> narrowInteger() const;
  std::optional<Proposal> askAboutWidth() const;
  std::optional<Proposal> narrowEnum() const;

  const Field &F;
  const Subject &S;
  const AdviceContext &Around;
  const Usage &Known;
  const Target &Platform;
  ValueKey Key;
  FieldTraits Traits;
  Dialects Readers;
  uint64_t OldBits;
  bool HasBitsBeside;
};
} // namespace

Narrower::Narrower(const Field &F, const Subject &S,
                   const AdviceContext &Around, bool HasBitsBeside)
    : F(F), S(S), Around(Around), Known(Around.Known),
      Platform(Around.Source.targetOf(S.Written)), Key(S.keyOf(F)),
      Traits(Known.traitsOf(Key)),
      Readers(Traits.Readers | Around.Project.dialectsOf(S.Written.fileOf(F))),
      OldBits(layOutType(F.Ty, Platform, Around.Layouts.engine()).Size),
      HasBitsBeside(HasBitsBeside || Traits.IsAmongBranches) {}

static std::string firstOf(std::initializer_list<std::string> Caveats) {
  const auto *Found =
      llvm::find_if_not(Caveats, std::mem_fn(&std::string::empty));
  return Found == Caveats.end() ? "" : *Found;
}

static std::string describeUnparsed(const std::optional<Location> &Use) {
  return Use ? "code that was not parsed may use it, at " + spellLine(*Use)
             : "";
}

static std::string describeRange(ValueRange Range) {
  return formatv("{0} to {1}", Range.Min, Range.Max);
}

std::string Narrower::describeUse(ValueKey Used, ValueUse::Kind Is,
                                  StringRef Problem) const {
  const ValueUse *Use = Known.find(Used, Is);
  return Use ? formatv("{0} at {1}", Problem, spellLine(Use->Where)).str() : "";
}

/// What stands in the way of any new declaration of the field.
std::string Narrower::caveatOfField() const {
  return firstOf({describeUse(Key, ValueUse::Typed, "its type may matter"),
                  describeUnparsed(
                      Around.Project.findUnparsed(F.Name, S.Written.fileOf(F))),
                  S.Caveat, Traits.NameText ? "" : "a macro declares it"});
}

std::optional<Scalar> Narrower::smallestScalar(unsigned Bits) const {
  auto Fits = [&](Scalar Kind, RecordId Id) {
    return Around.Source.targetOf(Around.Source.record(Id)).scalar(Kind).Size >=
           Bits;
  };
  for (const Scalar Kind : {Scalar::Char, Scalar::Short, Scalar::Int})
    if (Platform.scalar(Kind).Size < OldBits &&
        llvm::all_of(S.Records, std::bind_front(Fits, Kind)))
      return Kind;
  return std::nullopt;
}

/// Writing a bit-field writes its neighbours too. No test would show the race,
/// so it is never left unsaid, and a record that has a lock or that a thread is
/// given gets no bits.
void Narrower::addBitField(FieldForm Bits, Proposal &Into) const {
  const bool MayRace = HasBitsBeside || *Bits.Width % ByteBits;
  const bool IsShared =
      llvm::any_of(S.Written.Fields, std::mem_fn(&Field::IsSynchronizer)) ||
      llvm::any_of(S.Limits.Facts, [](const OrderFact &Fact) {
        return Fact.Is == OrderFact::SharedByThreads &&
               Fact.Why.Is == Code::SeparateBitFields;
      });
  if (Bits.Width >= OldBits || (MayRace && IsShared))
    return;
  Bits.IsWritable &= Traits.NameText && !Traits.HasDefault;
  Bits.Caveat = firstOf(
      {Traits.HasDefault
           ? "before C++20, its default value must move to the constructors"
           : "",
       Bits.Caveat, Readers.C89 ? "in C89 a bit-field must be an int" : "",
       Traits.WarnsOfConversion ? "GCC's -Wconversion warns of stores into it"
                                : ""});
  if (MayRace)
    Bits.Caveat +=
        (Bits.Caveat.empty() ? "" : ", and ") +
        std::string("no two threads or interrupt handlers may use one "
                    "object's bits at once");
  Into.Forms.push_back(std::move(Bits));
}

std::string Narrower::caveatOfBool() const {
  const bool LacksBool =
      Readers.C && (Readers.C89 || (Readers.CXX && !Readers.SpellsBool));
  return firstOf(
      {describeUse(Key, ValueUse::Computed,
                   "it gets a number, and no truth value,"),
       describeUse(Key, ValueUse::Counted, "it is used as a number"),
       has(ValueUse::Tested) ? "" : "nothing shows that it is a truth value",
       caveatOfField(),
       LacksBool ? "not every language that reads its file has 'bool'" : "",
       Traits.TypeText ? "" : "other fields share its type"});
}

Proposal Narrower::narrowFlag() const {
  Proposal Result{StepKind::BitFlags, {F.Name}, {}, OldBits - 1};
  const bool IsBool = Traits.Is == FieldTraits::Bool;
  const std::string Caveat = IsBool ? caveatOfField() : caveatOfBool();
  FieldForm Bit{.Width = 1,
                .Action = "a flag that holds only 0 or 1 needs one bit",
                .Caveat = Caveat};
  if (!IsBool && Traits.IsSigned) {
    Bit.Type = OldBits == ByteBits ? Scalar::Char : Scalar::Int;
    Bit.IsWritable = static_cast<bool>(Traits.TypeText);
  }
  addBitField(std::move(Bit), Result);
  // A `bool` would turn a number that we missed into 1, so a byte is safer.
  if (!IsBool && OldBits > ByteBits)
    Result.Forms.push_back(
        {.Type = Caveat.empty() ? Scalar::Bool : Scalar::Char,
         .Keyword = Readers.CXX || Readers.SpellsBool ? "bool" : "_Bool",
         .Action = Caveat.empty()
                       ? "make it a bool, since it holds only truth values"
                       : "a flag that holds only 0 or 1 needs one byte",
         .Caveat = Caveat,
         .IsWritable = static_cast<bool>(Traits.TypeText)});
  return Result;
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
                    .Caveat = formatv("it must stay below {0} billion",
                                      Traits.IsSigned ? 2 : 4),
                    .IsWritable = static_cast<bool>(Traits.TypeText)}},
                  32};
}

std::optional<Proposal> Narrower::narrowInteger() const {
  const ValueRange Range = Known.rangeOf(Key);
  if (Range == ValueRange())
    return std::nullopt;
  if (Range == ValueRange{0, 1})
    return narrowFlag();

  // Below the width of an `int`, any type is promoted to that.
  const unsigned WithSign = Range.bits() + (Traits.IsSigned && Range.Min == 0);
  std::optional<Scalar> Kind = smallestScalar(Range.bits());
  if (Kind == Scalar::Int)
    Kind = smallestScalar(WithSign);
  if (!Kind)
    return askAboutWidth();
  const unsigned Bits = Platform.scalar(*Kind).Size;
  const std::string Other = caveatOfField();
  return Proposal{
      StepKind::NarrowInteger,
      {F.Name},
      {{.Type = Kind,
        .IsSigned = Traits.IsSigned && WithSign <= Bits,
        .Action = formatv("{0} bits may serve, since the code stores {1}", Bits,
                          describeRange(Range)),
        .Caveat =
            "it must never need more" + (Other.empty() ? "" : ", and " + Other),
        .IsWritable = static_cast<bool>(Traits.TypeText)}},
      OldBits - Bits};
}

/// Why the enumeration could hold more than its enumerators of today.
std::string Narrower::caveatOfEnum(const EnumSummary &Enum) const {
  const EnumTraits &Definition = Enum.Definition;
  std::optional<Location> Unparsed = Around.Project.findUnparsed(Definition);
  for (const ValueUse &Use : Known.usesOf(Definition.Key, ValueUse::Passed))
    if (!Unparsed && Around.Project.hasOtherDefinition(Use.Symbol))
      Unparsed = Use.Where;
  const ValueUse *Outside = Known.findUseOutOfSight(Definition.Key);
  return firstOf(
      {Definition.IsConditional ? "another build may have other enumerators"
                                : "",
       describeUse(Definition.Key, ValueUse::Computed,
                   "its enum may get a value that is no enumerator"),
       Outside
           ? formatv(
                 "its enum goes to or comes from '{0}', which is out of sight",
                 Outside->Symbol)
                 .str()
           : "",
       describeUnparsed(Unparsed), S.Caveat,
       Around.EnumCaveats.lookup(Definition.Key)});
}

std::optional<Proposal> Narrower::narrowEnum() const {
  const std::optional<EnumSummary> Enum = Known.enumOf(Traits.EnumKey);
  if (!Enum || Enum->Definition.Enumerators == ValueRange())
    return std::nullopt;
  const ValueRange Range = Enum->Definition.Enumerators;
  const std::string Caveat = caveatOfEnum(*Enum);
  Proposal Result{StepKind::NarrowEnum,
                  {F.Name},
                  {},
                  OldBits - std::min<uint64_t>(Range.bits(), OldBits)};

  const bool TakesType =
      !Around.FixedEnums.contains(Traits.EnumKey) &&
      llvm::all_of(Enum->Declarations, [&](const EnumTraits *Each) {
        return Each->BaseText && !Around.Project.dialectsOf(Each->Where.File).C;
      });
  if (const std::optional<Scalar> Kind = smallestScalar(Range.bits());
      Kind && TakesType) {
    Result.Forms.push_back(
        {.Type = Kind,
         .IsSigned = Range.Min < 0,
         .Action = formatv(
             "give '{0}' an underlying type of {1} bits, since it holds {2}",
             Enum->Definition.Name.empty() ? "its enum" : Enum->Definition.Name,
             Platform.scalar(*Kind).Size, describeRange(Range)),
         .Caveat = firstOf(
             {Caveat,
              describeUse(
                  Traits.EnumKey, ValueUse::Typed,
                  "the size or the underlying type of its enum may matter")})});
    return Result;
  }
  if (has(ValueUse::Addressed))
    return std::nullopt;

  // Microsoft's enumerations are signed, so the top bit must stay free.
  const unsigned Bits = Range.bits() + (Range.Min == 0);
  for (const unsigned Width : std::set<unsigned>{
           Bits, std::max<unsigned>(llvm::PowerOf2Ceil(Bits), ByteBits)})
    addBitField(
        {.Width = Width,
         .Action = formatv("a bit-field of {0} is enough, since it holds {1}",
                           countOf(Width, "bit"), describeRange(Range)),
         .Caveat = firstOf({Caveat, caveatOfField(),
                            Width > llvm::alignTo(Range.bits(), ByteBits)
                                ? "with -fshort-enums it is wider than its type"
                                : ""})},
        Result);
  return Result;
}

std::optional<Proposal> Narrower::run() const {
  if (Traits.IsFixed || F.BitWidth || F.isSynthesized())
    return std::nullopt;
  if (Traits.Is == FieldTraits::Enum)
    return narrowEnum();
  if (Traits.Is == FieldTraits::Other || has(ValueUse::Addressed))
    return std::nullopt;
  return Traits.Is == FieldTraits::Bool ? narrowFlag() : narrowInteger();
}

void addNarrowings(const Subject &S, const AdviceContext &Around,
                   std::vector<Proposal> &Into) {
  // A new underlying type narrows all the fields of its enumeration at once.
  std::map<ValueKey, size_t> ByEnum;
  const ArrayRef<Field> All = S.Written.Fields;
  const Field *LastWholeBytes = nullptr;
  for (const Field *F : S.Free) {
    const bool HasBitsBeside =
        (F != All.begin() && (F[-1].BitWidth || F - 1 == LastWholeBytes)) ||
        (F != &All.back() && F[1].BitWidth);
    std::optional<Proposal> Found =
        Narrower(*F, S, Around, HasBitsBeside).run();
    if (!Found || Found->Forms.empty())
      continue;
    const FieldForm &Gentlest = Found->Forms.back();
    if (Gentlest.Width && Gentlest.Caveat.empty())
      LastWholeBytes = F;
    if (Found->Kind == StepKind::NarrowEnum && Gentlest.Type) {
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
