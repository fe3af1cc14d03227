// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "dwarf/Matching.h"
#include "rules/Compare.h"
#include "rules/LayoutEngine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace padlint {

/// A name without its scopes, spelled alike whichever compiler wrote it.
static std::string plainSpelling(StringRef Name) {
  int Depth = 0;
  for (size_t Index = Name.size(); Index-- > 1;) {
    Depth += StringRef(">)").contains(Name[Index]) -
             StringRef("<(").contains(Name[Index]);
    if (!Depth && Name.substr(Index - 1).starts_with("::")) {
      Name = Name.substr(Index + 1);
      break;
    }
  }
  std::string Result = Name.str();
  for (const auto &[From, To] : std::array<std::pair<StringRef, StringRef>, 6>{
           {{"long long unsigned int", "unsigned long long"},
            {"long unsigned int", "unsigned long"},
            {"short unsigned int", "unsigned short"},
            {"long int", "long"},
            {"short int", "short"},
            {" ", ""}}})
    Result = llvm::join(llvm::split(Result, From), To);
  return Result;
}

/// The indices of the fields of \p R that debug information lists.
static SmallVector<unsigned> listedFields(const Record &R) {
  SmallVector<unsigned> Listed;
  for (const auto [Index, F] : llvm::enumerate(R.Fields))
    if (!F.isUnnamedBitField())
      Listed.push_back(Index);
  return Listed;
}

static bool isSameField(const Field &Ours, const DebugMember &Theirs) {
  return Ours.isUnnamed() ? Theirs.Name.empty() : Ours.Name == Theirs.Name;
}

static bool hasSameFields(const Record &R, const DebugRecord &Theirs) {
  return std::ranges::equal(listedFields(R), Theirs.Members,
                            [&](unsigned Index, const DebugMember &Member) {
                              return isSameField(R.Fields[Index], Member);
                            });
}

static bool startsAlike(const Record &R, const DebugRecord &Theirs) {
  return !R.Fields.empty() && !Theirs.Members.empty() &&
         R.Fields.front().Name == Theirs.Members.front().Name;
}

static ObservedLayout observe(const Record &R, const DebugRecord &Theirs) {
  ObservedLayout Result;
  Result.Size = Theirs.SizeBits;
  Result.FieldOffsets.assign(R.Fields.size(), ObservedLayout::Unknown);
  const DebugMember *Next = Theirs.Members.data();
  const DebugMember *End = Next + Theirs.Members.size();
  for (const unsigned Index : listedFields(R)) {
    const Field &F = R.Fields[Index];
    const DebugMember *Found =
        std::find_if(Next, End, [&](const DebugMember &Member) {
          return isSameField(F, Member);
        });
    if (Found != Next || Found == End) {
      // GCC leaves out an anonymous member that has no fields.
      if (Found == End && F.isUnnamed())
        continue;
      Result.OtherFields =
          Found == End
              ? formatv("field '{0}' is not in the DWARF", F.Name).str()
              : formatv("the DWARF has the field '{0}' before '{1}'",
                        Next->Name, F.Name)
                    .str();
      return Result;
    }
    Result.FieldOffsets[Index] = Next->OffsetBits;
    if (Next->Width && F.BitWidth && Next->Width < *F.BitWidth &&
        Next->Width % ByteBits)
      Result.OtherFields =
          formatv("field '{0}' has {1} bits in the source and {2} in the DWARF",
                  F.Name, *F.BitWidth, Next->Width);
    ++Next;
  }
  if (Next != End)
    Result.OtherFields =
        formatv("field '{0}' is only in the DWARF", Next->Name);

  for (const auto [Parent, Offset] :
       llvm::zip(llvm::make_filter_range(
                     R.bases(), [](const Base &B) { return !B.Virtual; }),
                 Theirs.BaseOffsets))
    Result.BaseOffsets.push_back({Parent, Offset});
  return Result;
}

static bool isOfArchitecture(const Target &Platform,
                             llvm::Triple::ArchType Architecture) {
  const llvm::Triple Triple(Platform.Triple);
  return Triple.getArch() == Architecture ||
         ((Triple.isThumb() || Triple.isARM()) &&
          llvm::is_contained(
              {llvm::Triple::arm, llvm::Triple::armeb, llvm::Triple::thumb},
              Architecture));
}

namespace {

class Matcher {
public:
  explicit Matcher(Program &Source);
  void add(const DebugRecord &Theirs);

private:
  SmallVector<RecordId> findCandidates(const DebugRecord &Theirs) const;

  Program &Source;
  LayoutEngine Engine;
  /// Both by the name of the file.
  std::multimap<std::pair<StringRef, std::string>, RecordId> ByName;
  std::multimap<std::pair<StringRef, unsigned>, RecordId> ByLine;
};

} // namespace

Matcher::Matcher(Program &Source) : Source(Source), Engine(Source) {
  for (const RecordId Id :
       llvm::make_first_range(Source.observedBy(Producer::Clang))) {
    const Record &R = Source.record(Id);
    const StringRef File = llvm::sys::path::filename(R.Where.File);
    if (R.ObjC)
      continue;
    ByName.emplace(std::pair(File, plainSpelling(R.Name)), Id);
    // Instantiations of a template share their lines, and so do their members.
    for (unsigned Line = R.FirstLine;
         Line <= R.BodyLine && !StringRef(R.Name).contains('<'); ++Line)
      ByLine.emplace(std::pair(File, Line), Id);
  }
}

SmallVector<RecordId> Matcher::findCandidates(const DebugRecord &Theirs) const {
  SmallVector<RecordId> Found;
  auto Add = [&](auto Range) {
    llvm::append_range(Found, llvm::make_second_range(llvm::make_range(Range)));
  };
  if (Theirs.Name.empty())
    Add(ByLine.equal_range({Theirs.File, Theirs.Line}));
  else
    Add(ByName.equal_range({Theirs.File, plainSpelling(Theirs.Name)}));
  auto IsHere = [&](RecordId Id) {
    return Source.record(Id).FirstLine <= Theirs.Line &&
           Theirs.Line <= Source.record(Id).BodyLine;
  };
  const bool AnyIsHere = llvm::any_of(Found, IsHere);
  llvm::erase_if(Found, [&](RecordId Id) {
    const Record &R = Source.record(Id);
    // One line can hold several records without a name, and one file name
    // several with the same.
    const bool IsSure =
        AnyIsHere && (!Theirs.Name.empty() ||
                      (R.Author == Authorship::User &&
                       R.BodyLine < R.LastLine && startsAlike(R, Theirs)));
    return !isOfArchitecture(Source.targetOf(R), Theirs.Architecture) ||
           (AnyIsHere && !IsHere(Id)) ||
           (!IsSure && !hasSameFields(R, Theirs)) ||
           // The name of a member does not say whose instantiation it is of.
           (StringRef(R.Name).contains(">::"));
  });
  return Found;
}

void Matcher::add(const DebugRecord &Theirs) {
  const SmallVector<RecordId> Candidates = findCandidates(Theirs);
  ObservedLayouts &Observed = Source.observedBy(Producer::DebugInfo);
  bool Agrees = false;
  for (const RecordId Id : Candidates) {
    const ObservedLayout Layout = observe(Source.record(Id), Theirs);
    if (firstDifference(Source.record(Id), Engine.layout(Id), Layout,
                        Producer::DebugInfo, Source))
      continue;
    Observed.try_emplace(Id, Layout);
    Agrees = true;
  }
  if (Agrees || Candidates.empty())
    return;
  const RecordId Closest =
      *std::ranges::max_element(Candidates, {}, [&](RecordId Id) {
        return hasSameFields(Source.record(Id), Theirs);
      });
  Observed[Closest] = observe(Source.record(Closest), Theirs);
}

size_t addDebugLayouts(const std::set<DebugRecord> &Binary, Program &Source) {
  Matcher Pairs(Source);
  for (const DebugRecord &Theirs : Binary)
    Pairs.add(Theirs);
  return Source.observedBy(Producer::DebugInfo).size();
}

} // namespace padlint
