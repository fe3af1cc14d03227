// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Typing.h"
#include "profile/Signatures.h"
#include "rules/TypeLayout.h"
#include <array>

namespace padlint {

/// Libraries' functions that get chunks for their own allocator.
static constexpr std::array<StringRef, 10> KnownPools{
    "_obstack_begin",
    "_obstack_begin_1",
    "_obstack_newchunk",
    "_objalloc_alloc",
    "apr_palloc",
    "g_slice_alloc",
    "std::pmr::monotonic_buffer_resource::_M_new_buffer",
    "std::pmr::monotonic_buffer_resource::do_allocate",
    "std::pmr::synchronized_pool_resource::do_allocate",
    "std::pmr::unsynchronized_pool_resource::do_allocate"};

/// glibc's debug information has its functions under internal aliases.
static std::string libraryNameOf(const StackStep &Step) {
  StringRef Signature = Step.Function;
  Signature.consume_front("__GI_");
  return scopedNameIn(Signature);
}

static bool makesText(const StackStep &Step) {
  static constexpr std::array<StringRef, 7> Functions{
      "strdup",   "__strdup",   "strndup", "__strndup",
      "getdelim", "__getdelim", "asprintf"};
  static constexpr std::array<StringRef, 4> Classes{
      "std::__cxx11::basic_string", "std::__1::basic_string",
      "std::basic_string", "std::string"};
  const std::string Name = libraryNameOf(Step);
  return llvm::is_contained(Functions, Name) ||
         llvm::is_contained(Classes, StringRef(Name).rsplit("::").first);
}

static bool isBytes(const SizeTerm &Term) {
  return Term.Ty.isScalar(Scalar::Char);
}

/// The term that says what a block is: its first record, or else its first
/// type.
static const SizeTerm *headOf(ArrayRef<SizeTerm> Terms) {
  const SizeTerm *Head = llvm::find_if(
      Terms, [](const SizeTerm &Term) { return Term.Ty.Core == Type::Record; });
  if (Head == Terms.end())
    Head = llvm::find_if_not(Terms, isBytes);
  return Head == Terms.end() ? nullptr : Head;
}

namespace {

/// One way to account for the blocks.
struct Reading {
  SourceCall Made;
  const StackStep *Step;
  SmallVector<SizeTerm, 1> Contents;
  /// The size leaves nothing open, so that fitting it is strong evidence.
  bool IsExact;
  /// If so, the bytes that the line asks for, in all the blocks.
  int64_t Asked;
};

class Typist {
public:
  Typist(ArrayRef<StackStep> Steps, const Blocks &Live, const Program &Source,
         Sizer &Sizes)
      : Steps(Steps), Live(Live), Source(Source), Sizes(Sizes),
        Least(Live.Bytes - std::min(Live.Bytes, Live.Rounding)),
        Most(Live.Bytes) {}

  std::variant<Holding, NoType> run();

private:
  int64_t fixedBytes(const SizeFormula &Size, const SourceCall &Made) const;
  std::optional<Reading> fit(const SizeFormula &Size, const SourceCall &Made,
                             const StackStep &Step) const;
  SmallVector<Reading, 1> fitAll(const StackStep &Step) const;
  bool passOutwards(const StackStep &Step);
  bool agree(ArrayRef<Reading> Readings) const;
  bool isMostlyBytes(const Reading &Found) const;
  bool explainsBlocks(const Reading &Prefix) const;
  std::optional<StringRef> findPoolRequest(const StackStep &Inner) const;
  uint64_t findContradiction(const StackStep &Step) const;
  const StackStep *projectStepFrom(const StackStep &Inner) const;
  std::variant<Holding, NoType> accept(const Reading &Found) const;
  NoType giveUp(const StackStep &Step, Untyped Kind) const;

  ArrayRef<StackStep> Steps;
  const Blocks &Live;
  const Program &Source;
  Sizer &Sizes;
  /// The bytes, for all the blocks, that the next step may have asked for.
  int64_t Least;
  int64_t Most;
  /// What the wrappers so far have added to them.
  int64_t Added = 0;
  /// A wrapper has multiplied the size that it was given.
  bool IsScaled = false;
  /// The innermost wrapper that puts a record in front of its caller's bytes.
  std::optional<Reading> Header;
};

} // namespace

/// The part of \p Size that is the same in every block.
int64_t Typist::fixedBytes(const SizeFormula &Size,
                           const SourceCall &Made) const {
  int64_t Bytes = Size.Constant;
  for (const SizeTerm &Term : Size.Terms)
    Bytes += Term.Count * Sizes.sizeOf(Term, Made.From->TargetId);
  return Bytes;
}

/// How many elements of \p Element bytes the blocks \p Live hold in \p Room
/// bytes. Where a profile has only size classes, some of that room is rounding.
static uint64_t countElements(const Blocks &Live, uint64_t Room,
                              uint64_t Element) {
  if (Live.AreMixed)
    return (Room - std::min(Room, Live.Rounding / 2)) / Element;
  return Live.Rounding ? Room / Live.Count / Element * Live.Count
                       : Room / Element;
}

std::optional<Reading> Typist::fit(const SizeFormula &Size,
                                   const SourceCall &Made,
                                   const StackStep &Step) const {
  SizeFormula Asked = Size;
  if (IsScaled && Asked.Terms.size() == 1 && !Asked.Constant)
    Asked.Terms.front().Count = 0;
  const SizeTerm *Head = headOf(Asked.Terms);
  if (!Head)
    return std::nullopt;
  const int64_t Count = Live.Count;
  const int64_t Fixed = fixedBytes(Asked, Made) * Count;
  const int64_t Low = Least - Fixed;
  const int64_t High =
      Most + (static_cast<int64_t>(Asked.Slack) * Count) - Fixed;
  const size_t Open =
      llvm::count(llvm::map_range(Asked.Terms, std::mem_fn(&SizeTerm::Count)),
                  0) +
      (Asked.Rest != Remainder::None);
  if (!Open && (Low > 0 || High < 0 || Live.AreMixed))
    return std::nullopt;
  // With two unknowns, only what is in front of them can be counted.
  if (Open > 1 && !Head->Count)
    return std::nullopt;

  Reading Result{Made, &Step, {}, !Open, Fixed + Added};
  for (SizeTerm Term : Asked.Terms) {
    const int64_t Element = Sizes.sizeOf(Term, Made.From->TargetId);
    if (Term.Count) {
      Term.Count *= Count;
    } else if (Open == 1 && Element && High > 0) {
      Term.Count = countElements(Live, High, Element);
      if (static_cast<int64_t>(Term.Count) * Element < Low)
        return std::nullopt;
    }
    Result.Contents.push_back(std::move(Term));
  }
  // `sizeof(T) + (n - 1) * sizeof(E)` goes a little below the record.
  return (2 * High) + Fixed < 0 ? std::nullopt
                                : std::optional(std::move(Result));
}

/// \p Size after a `realloc`, which changes the length of its last array.
static SizeFormula resized(SizeFormula Size) {
  if (Size.Constant)
    Size.Rest = Remainder::Unknown;
  else
    Size.Terms.back().Count = 0;
  return Size;
}

SmallVector<Reading, 1> Typist::fitAll(const StackStep &Step) const {
  SmallVector<Reading, 1> Found;
  for (const SourceCall &Made : Step.Calls)
    for (const SizeFormula &Size : Made.Site->Sizes)
      if (std::optional<Reading> Fitted =
              Size.forwards() ? std::nullopt : fit(Size, Made, Step))
        Found.push_back(std::move(*Fitted));
  std::ranges::stable_partition(Found, &Reading::IsExact);
  if (!Found.empty() || !Live.MayBeResized)
    return Found;
  // The stack is that of the block's first size.
  for (const SourceCall &Made : Step.Calls)
    for (const SizeFormula &Size : Made.Site->Sizes)
      if (std::optional<Reading> Fitted = Size.forwards() || Size.Terms.empty()
                                              ? std::nullopt
                                              : fit(resized(Size), Made, Step))
        Found.push_back(std::move(*Fitted));
  return Found;
}

/// Two files may have one record with different types for a field.
bool Typist::agree(ArrayRef<Reading> Readings) const {
  auto Identity = [&](const Reading &Each) {
    const SizeTerm &Head = *headOf(Each.Contents);
    if (Head.Ty.Core != Type::Record)
      return std::pair(SiteId(), StringRef(Head.TypeName));
    const Record &R = Source.record(Head.Ty.Value);
    return std::pair(R.Site, StringRef(R.Name));
  };
  return llvm::all_equal(llvm::map_range(Readings, Identity));
}

/// If \p Step is a wrapper, works out what its caller asked for.
bool Typist::passOutwards(const StackStep &Step) {
  std::optional<std::pair<int64_t, const SizeFormula *>> Passed;
  for (const SourceCall &Made : Step.Calls) {
    for (const SizeFormula &Size : Made.Site->Sizes) {
      const int64_t Fixed = fixedBytes(Size, Made);
      const bool IsFixed =
          Size.Rest == Remainder::None &&
          llvm::all_of(Size.Terms, std::mem_fn(&SizeTerm::Count));
      // `size ? size : 1` is still a wrapper.
      if (IsFixed && Fixed * static_cast<int64_t>(Live.Count) != Least)
        continue;
      if (!Size.forwards() ||
          !llvm::all_of(Size.Terms, std::mem_fn(&SizeTerm::Count)) ||
          (Passed && Passed->first != Fixed))
        return false;
      Passed = {Fixed, &Size};
      if (!Header && llvm::any_of(Size.Terms, [](const SizeTerm &Term) {
            return Term.Ty.Core == Type::Record;
          }))
        Header = fit(Size, Made, Step);
    }
  }
  if (!Passed)
    return false;
  const auto [Fixed, Size] = *Passed;
  Added += Fixed * Live.Count;
  Least -= Fixed * Live.Count;
  Most += (Size->Slack - Fixed) * Live.Count;
  IsScaled |= Size->Rest == Remainder::ScaledArgument;
  return true;
}

/// The bytes of \p Ty that are plain `char`s, in which anything may be kept.
static uint64_t rawBytesIn(const Type &Ty, const Program &Source,
                           unsigned Depth = 0) {
  // A chunk has slots, and a slot has a union.
  constexpr unsigned MostDepth = 3;
  uint64_t Each = Ty.isScalar(Scalar::Char);
  if (Ty.Core == Type::Record && Depth < MostDepth &&
      !Source.Buffers.contains(Ty.Value)) {
    const Record &R = Source.record(Ty.Value);
    for (const Field &F : R.Fields) {
      const uint64_t Own = F.BitWidth ? 0 : rawBytesIn(F.Ty, Source, Depth + 1);
      Each = R.isUnion() ? std::max(Each, Own) : Each + Own;
    }
  }
  return Each * elementsOf(Ty).Count;
}

/// Whether the blocks could be a pool's chunks: a header, and room.
bool Typist::isMostlyBytes(const Reading &Found) const {
  uint64_t Structured = 0;
  for (const SizeTerm &Term : Found.Contents) {
    uint64_t Bytes =
        isBytes(Term) ? 0 : Sizes.sizeOf(Term, Found.Made.From->TargetId);
    if (Term.Ty.Core == Type::Record && Term.Field.empty())
      Bytes -= std::min(Bytes, rawBytesIn(Term.Ty, Source));
    Structured += Bytes * Term.Count;
  }
  return 16 * Structured < Live.Bytes;
}

/// A few bytes in front of a large block say nothing of what is in it, unless
/// the record declares the rest as an array.
bool Typist::explainsBlocks(const Reading &Prefix) const {
  const Record &R = Source.record(headOf(Prefix.Contents)->Ty.Value);
  return !isMostlyBytes(Prefix) ||
         (!R.Fields.empty() && elementsOf(R.Fields.back().Ty).IsArray);
}

/// Looks outwards from \p Inner for a request of a record that is far smaller
/// than the block that it caused.
std::optional<StringRef> Typist::findPoolRequest(const StackStep &Inner) const {
  constexpr uint64_t SmallestChunk = 512;
  constexpr size_t MostLayers = 6;
  if (Live.meanSize() < SmallestChunk)
    return std::nullopt;
  for (const StackStep &Step :
       Steps.drop_front(&Inner - Steps.begin() + 1).take_front(MostLayers))
    for (const SourceCall &Made : Step.Calls)
      for (const SizeFormula &Size : Made.Site->Sizes)
        if (const SizeTerm *Head = headOf(Size.Terms);
            Head && Made.Site->Allocates &&
            4 * std::max<uint64_t>(fixedBytes(Size, Made),
                                   Sizes.sizeOf(*Head, Made.From->TargetId)) <=
                Live.meanSize())
          return Head->Ty.Core == Type::Record
                     ? Source.record(Head->Ty.Value).Name
                     : StringRef();
  return std::nullopt;
}

/// The size that \p Step asks for, if it has one size and nothing out of sight
/// can have changed it.
uint64_t Typist::findContradiction(const StackStep &Step) const {
  auto IsInSight = [](const StackStep &Inner) {
    return !Inner.Calls.empty() || isAllocatorName(Inner.PlainName);
  };
  if (Step.Calls.size() != 1 || !Step.Line || Step.File.empty() || IsScaled ||
      Header || Live.MayBeResized || std::cmp_not_equal(Least, Live.Bytes) ||
      !llvm::all_of(Steps.take_front(&Step - Steps.begin()), IsInSight))
    return 0;
  const SourceCall &Made = Step.Calls.front();
  const bool IsDirect = &Step != Steps.begin() || !Made.Site->Callee ||
                        isAllocatorName(Made.Site->CalleeName);
  if (!IsDirect || !Made.Site->Allocates || Made.Site->Sizes.size() != 1)
    return 0;
  const SizeFormula &Size = Made.Site->Sizes.front();
  return Size.Rest == Remainder::None && headOf(Size.Terms) &&
                 llvm::all_of(Size.Terms, std::mem_fn(&SizeTerm::Count))
             ? fixedBytes(Size, Made)
             : 0;
}

const StackStep *Typist::projectStepFrom(const StackStep &Inner) const {
  const StackStep *Found =
      std::find_if(&Inner, Steps.end(),
                   [](const StackStep &Step) { return !Step.File.empty(); });
  return Found == Steps.end() ? nullptr : Found;
}

NoType Typist::giveUp(const StackStep &Step, Untyped Kind) const {
  NoType Result{Kind, projectStepFrom(Step)};
  const StackStep *End = Result.Chooser ? Result.Chooser : Steps.end();
  if (std::any_of(Steps.begin(), End, makesText))
    Result.Kind = Untyped::Characters;
  else if (const std::optional<StringRef> Served = findPoolRequest(Step))
    Result = {Untyped::Pool, Result.Chooser, *Served};
  else if (Kind == Untyped::Unknown)
    Result.Contradiction = findContradiction(Step);
  return Result;
}

std::variant<Holding, NoType> Typist::accept(const Reading &Found) const {
  if (isMostlyBytes(Found) && findPoolRequest(*Found.Step))
    return giveUp(*Found.Step, Untyped::Pool);
  Holding Result{Found.Contents, Live, Found.Made.From->TargetId, {}};
  // The profile has the size class, and the source the request.
  if (Live.Rounding && Found.IsExact)
    Result.Extent = {Live.Count, std::min<uint64_t>(Found.Asked, Live.Bytes)};
  if (!Found.Made.From->InSystemHeader) {
    Result.Where = {Found.Made.file(), Found.Step->Line
                                           ? Found.Step->Line
                                           : Found.Made.Site->FirstLine};
    Result.Function = Found.Step->IsRecorded
                          ? scopedNameIn(Found.Step->Function)
                          : Found.Made.From->Name;
    Result.Holder = Found.Made.Site->Holder;
  } else if (const StackStep *User = projectStepFrom(*Found.Step)) {
    Result.Where = {User->File.str(), User->Line};
    Result.Function = scopedNameIn(User->Function);
    Result.Holder = holderOf(User->Calls);
  }
  // A container that the project has written is used through a member too.
  if (Found.Made.From->IsInstance && !Found.Made.From->InSystemHeader)
    for (const StackStep &Step : Steps.drop_front(Found.Step - Steps.begin()))
      if (!Step.Calls.empty() && !Step.Calls.front().From->IsInstance) {
        if (const StringRef Outer = holderOf(Step.Calls); !Outer.empty())
          Result.Holder = Outer;
        break;
      }
  return Result;
}

std::variant<Holding, NoType> Typist::run() {
  for (const StackStep &Step : Steps) {
    if (Step.Calls.empty()) {
      if (llvm::is_contained(KnownPools, libraryNameOf(Step)))
        return giveUp(Step, Untyped::Pool);
      if (!Step.IsStale)
        continue;
    }
    if (const SmallVector<Reading, 1> Found = fitAll(Step); !Found.empty())
      return agree(Found) ? accept(Found.front())
                          : giveUp(Step, Untyped::Ambiguous);
    if (passOutwards(Step))
      continue;
    // What a tail call removed is a surmise, which proves nothing by not
    // fitting.
    if (Step.IsRecorded || llvm::any_of(Step.Calls, [](const SourceCall &Each) {
          return Each.Site->Allocates;
        }))
      return Header && explainsBlocks(*Header) ? accept(*Header)
                                               : giveUp(Step, Untyped::Unknown);
  }
  if (Header && explainsBlocks(*Header))
    return accept(*Header);
  return Steps.empty() ? NoType() : giveUp(Steps.front(), Untyped::Unknown);
}

std::variant<Holding, NoType> findType(ArrayRef<StackStep> Steps,
                                       const Blocks &Live,
                                       const Program &Source, Sizer &Sizes) {
  return Typist(Steps, Live, Source, Sizes).run();
}

} // namespace padlint
