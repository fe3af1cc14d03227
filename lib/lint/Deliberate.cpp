// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lint/Deliberate.h"
#include "rules/TypeLayout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

/// An over-aligned record fills its lines wherever it is, so only an attribute
/// on the field or its typedef makes the field's neighbours matter.
static bool claimsCacheLine(const Field &F) {
  return F.ExplicitAlign >= CacheLineBits ||
         llvm::any_of(F.Ty.Layers, [](const TypeLayer &L) {
           return L.Is == TypeLayer::AlignedTypedef && L.Value >= CacheLineBits;
         });
}

bool namesFiller(StringRef Name) {
  const std::string Words = llvm::convertToSnakeFromCamelCase(Name);
  const StringRef Stem = StringRef(Words).rtrim("0123456789_");
  const StringRef Word = Stem.drop_front(Stem.rfind('_') + 1);
  return llvm::is_contained({"pad", "padding", "reserved", "rsvd", "rsrvd",
                             "rsv", "resv", "filler", "mbz"},
                            Word) ||
         llvm::is_contained({"unused", "spare"}, Stem.ltrim('_'));
}

static bool isInteger(const Type &Ty) {
  return Ty.Core == Type::Builtin &&
         Ty.Value >= static_cast<uint64_t>(Scalar::Char) &&
         Ty.Value <= static_cast<uint64_t>(Scalar::Int128);
}

/// A record with pointers is no wire format: there `reserved` is more likely a
/// count, and `padding` a width on the screen. Nobody counts with an array.
static bool isFiller(const Field &F, bool RecordHasPointers) {
  return isInteger(F.Ty) && (!RecordHasPointers || elementsOf(F.Ty).IsArray) &&
         namesFiller(F.Name);
}

static bool hasPointers(const Record &R, const LayoutEngine &Engine) {
  auto IsPointer = [](const Field &F) {
    return F.Ty.isScalar(Scalar::Pointer);
  };
  return R.ObjC || (R.CXX && R.CXX->Polymorphic) ||
         llvm::any_of(R.Fields, [&](const Field &F) {
           return IsPointer(F) ||
                  (F.Ty.Core == Type::Record &&
                   llvm::any_of(Engine.record(F.Ty.Value).Fields, IsPointer));
         });
}

std::vector<KeepReason> findKeepReasons(const Record &R,
                                        ArrayRef<OrderFact> Facts,
                                        const Settings &Config,
                                        const Suppressions &Comments,
                                        const LayoutEngine &Engine) {
  std::vector<KeepReason> Reasons;
  auto AddFirst = [&](auto Fields, auto Test, Code Is) {
    if (const auto Found = llvm::find_if(Fields, Test); Found != Fields.end())
      Reasons.push_back(
          {because(Is, Found->Name), R.fileOf(*Found), Found->Source.Line});
  };
  // On the first field alone, the attribute only aligns the record.
  if (!R.Fields.empty())
    AddFirst(ArrayRef(R.Fields).drop_front(), claimsCacheLine,
             Code::OwnCacheLine);
  const bool HasPointers = hasPointers(R, Engine);
  AddFirst(
      ArrayRef(R.Fields),
      [&](const Field &F) { return isFiller(F, HasPointers); },
      Code::ExplicitPadding);

  // The kernel starts each record of its trace buffer with this header.
  if (Engine.targetOf(R).Kernel)
    AddFirst(
        ArrayRef(R.Fields).take_front(),
        [&](const Field &F) {
          return F.Ty.Core == Type::Record &&
                 Engine.record(F.Ty.Value).Name == "trace_entry";
        },
        Code::TraceEvent);

  const auto *Sign = llvm::find_if(
      Facts, [](const OrderFact &Fact) { return Fact.isDeliberate(); });
  if (Sign != Facts.end())
    Reasons.push_back({Sign->Why, Sign->Where.File, Sign->Where.Line});

  auto Add = [&](Code Is, unsigned Line) {
    Reasons.push_back({because(Is), R.Where.File, Line});
  };
  for (const Marker *Keep : Comments.keepsOnRecord(R))
    Add(Code::KeepComment, Keep->Line);
  if (Config.Keep.matchesRecord(R))
    Add(Code::KeepSetting, R.Where.Line);
  for (const Budget &B : Config.Budgets)
    if ((B.ExactSize || !B.SameLine.empty() || !B.SeparateLines.empty()) &&
        B.Records.matchesRecord(R))
      Add(B.ExactSize ? Code::ExactSizeSetting : Code::CacheLineSetting,
          R.Where.Line);
  return Reasons;
}

void keepUndefinedVariables(Program &Source, bool IsWhole) {
  if (!IsWhole &&
      llvm::any_of(llvm::make_second_range(Source.Targets),
                   [](const Target &Platform) {
                     return !llvm::Triple(Platform.Triple).isOSUnknown();
                   }))
    return;
  for (const ExternalVariable &Variable : Source.DeclaredVariables)
    if (!Source.DefinedVariables.contains(Variable.Name))
      Source.Facts.insert(
          {.Site = Variable.Site,
           .Is = OrderFact::Hardware,
           .Why = because(Code::UndefinedVariable, Variable.Name),
           .Where = Variable.Where});
}

} // namespace padlint
