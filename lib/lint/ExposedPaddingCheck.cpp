// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// padlint-exposed-padding: bytes that have no set value are hashed, compared
/// or written out.

#include "analysis/Exposures.h"
#include "lint/Check.h"
#include "rules/TypeLayout.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace padlint {

namespace {

struct NamedHole : Span {
  /// The path to the member before it.
  std::string After;
  bool IsNested = false;
};

class ExposedPaddingCheck final : public Check {
public:
  explicit ExposedPaddingCheck(const CheckContext &Context);
  void check(Definition &D) override;

private:
  void addHoles(RecordId Id, uint64_t Start, const std::string &Path,
                std::vector<NamedHole> &Into) const;

  std::multimap<SiteId, Exposure> Exposures;
};

} // namespace

ExposedPaddingCheck::ExposedPaddingCheck(const CheckContext &Context)
    : Check(Context) {
  if (Context.Config.ChecksExposedPadding)
    for (Exposure &Each : findExposures(
             Context.Source, KnownFunctions(Context.Config.Functions)))
      Exposures.emplace(Context.Source.record(Each.Record).Site,
                        std::move(Each));
}

/// An array counts as its first element. Which member of a union is in use is
/// not known, so only what lies past all of them counts.
void ExposedPaddingCheck::addHoles(RecordId Id, uint64_t Start,
                                   const std::string &Path,
                                   std::vector<NamedHole> &Into) const {
  constexpr size_t LongestPath = 1000;
  LayoutEngine &Engine = Context.Layouts.engine();
  const Record &R = Engine.record(Id);
  const Arrangement Placed = Context.Entries.arrange(Id);
  for (const Span &Hole : Placed.Holes) {
    const auto Next =
        llvm::partition_point(Placed.Members, [&](const Member &M) {
          return M.OffsetBits < Hole.OffsetBits;
        });
    Into.push_back(
        {{Start + Hole.OffsetBits, Hole.SizeBits},
         Path + (Next == Placed.Members.begin() ? "" : std::prev(Next)->Name),
         !Path.empty()});
  }
  if (R.isUnion() || Path.size() > LongestPath)
    return;
  for (const Slot &Part : Engine.layout(Id).Slots) {
    RecordId Inner = Part.Kind == SlotKind::Base ? Part.Subject : 0;
    if (Part.Kind == SlotKind::Field)
      Inner = elementsOf(R.Fields[Part.Subject].Ty).record();
    if (!Inner || !Part.Size)
      continue;
    std::vector<NamedHole> Within;
    addHoles(Inner, Start + Part.Offset, Path + nameOf(Part, R, Engine) + ".",
             Within);
    // The tail of a base may hold fields of the derived class.
    llvm::copy_if(Within, std::back_inserter(Into), [&](const NamedHole &Hole) {
      return Hole.endBits() <= Start + Part.Offset + Part.Size;
    });
  }
}

static std::string lineOf(const Location &Where) {
  return formatv("{0}:{1}", Where.File, Where.Line);
}

static std::string describeRemedy(const Entry &E, ArrayRef<NamedHole> Holes) {
  std::string Remedy =
      "zero each object with memset before its fields are set, or "
      "declare the padding as a field and set that";
  if (E.Suggested && E.Suggested->Holes.empty() && E.Keep.empty() &&
      llvm::none_of(Holes, std::mem_fn(&NamedHole::IsNested)))
    Remedy += "; the order " + llvm::join(E.Suggested->Order, ", ") +
              " has no padding";
  return Remedy;
}

void ExposedPaddingCheck::check(Definition &D) {
  static constexpr std::array<StringRef, 5> Fates{
      "hashed", "compared", "written out", "copied to user space",
      "read byte by byte"};
  if (D.mismatch())
    return;
  const SiteId Site = Context.Source.record(D.Records.front()).Site;
  std::optional<Finding> First;
  std::set<Location> Others;
  for (const Exposure &Found :
       llvm::make_second_range(llvm::make_range(Exposures.equal_range(Site)))) {
    const auto E = std::ranges::find(
        D.Entries, Context.Source.record(Found.Record).Name, &Entry::Name);
    std::vector<NamedHole> Holes;
    addHoles(Found.Record, 0, "", Holes);
    std::erase_if(Holes, [&](const NamedHole &Hole) {
      return Hole.OffsetBits >= Found.Bytes * ByteBits;
    });
    if (Holes.empty() || E == D.Entries.end())
      continue;
    // One call may take two objects.
    if (!Others.insert(Found.Where).second || First)
      continue;
    std::ranges::sort(Holes, {}, &NamedHole::OffsetBits);

    uint64_t Bits = 0;
    std::vector<std::string> Places;
    for (const NamedHole &Hole : Holes) {
      Bits += Hole.SizeBits;
      Places.push_back(
          formatv("{0} after '{1}'", describeBits(Hole.SizeBits), Hole.After));
    }
    Finding &F = First.emplace(findingAbout(Rule::ExposedPadding, *E));
    F.Bytes = llvm::divideCeil(Bits, ByteBits);
    F.Message = formatv(
        "'{0}' is {1} with {2} of padding that may hold anything", E->Name,
        Fates[static_cast<size_t>(Found.Sink)], describeBits(Bits));
    F.addNote("padding: " + listSome(Places));
    F.addNote(formatv("{0} is made at {1}, and nothing sets its padding",
                      Found.ObjectName.empty() ? "an object"
                                               : "'" + Found.ObjectName + "'",
                      lineOf(Found.Origin)));
    F.addNote(formatv("at {0} its bytes go to {1}", lineOf(Found.Where),
                      llvm::join(Found.Route, ", then to ")));
    F.addNote(describeRemedy(*E, Holes));
  }
  if (!First)
    return;
  if (Others.size() > 1)
    First->addNote(
        "it is also exposed at " +
        listSome(llvm::map_to_vector(llvm::drop_begin(Others), lineOf)));
  Context.report(std::move(*First));
}

std::unique_ptr<Check> makeExposedPaddingCheck(const CheckContext &Context) {
  return std::make_unique<ExposedPaddingCheck>(Context);
}

} // namespace padlint
