// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/CallIndex.h"
#include "profile/Signatures.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace path = llvm::sys::path;

/// A type is decided within a few calls of the allocator, or of a container.
static constexpr size_t MostFrames = 48;
/// The longest run of tail calls that is followed.
static constexpr unsigned MostHops = 3;

StringRef holderOf(ArrayRef<SourceCall> Calls) {
  auto Names = llvm::map_range(Calls, [](const SourceCall &Each) {
    return StringRef(Each.Site->Holder);
  });
  return !Calls.empty() && llvm::all_equal(Names) ? *Names.begin() : "";
}

CallIndex::CallIndex(const Program &Source, StringRef Triple,
                     const Profile &Run, StringRef Root)
    : Run(Run), Root(Root) {
  for (const Frame &F : Run.Frames)
    Files.try_emplace(path::filename(F.File));
  for (const Caller &Function : llvm::make_second_range(Source.Callers))
    if (Source.Targets.at(Function.TargetId).Triple == Triple)
      add(Function);
  findStaleFiles();
}

void CallIndex::add(const Caller &Function) {
  // A call that is longer holds a lambda, which has its own.
  constexpr unsigned MostLines = 64;
  if (Function.Key)
    Functions[Function.Key].push_back(&Function);
  for (const CallSite &Site : Function.Calls) {
    const SourceCall Each{&Function, &Site};
    const auto Known = Files.find(path::filename(Each.file()));
    if (Known == Files.end())
      continue;
    auto &Named = Known->second.Functions[Function.Name];
    if (Named.empty() || Named.back() != &Function)
      Named.push_back(&Function);
    for (unsigned Line = Site.FirstLine;
         Line < Site.LastLine && Line < Site.FirstLine + MostLines; ++Line)
      Known->second.ByLine[Line].push_back(Each);
    Known->second.ByLine[Site.LastLine].push_back(Each);
  }
}

/// Leaves those of \p Calls that pass \p Test, unless none does.
static bool narrow(SmallVectorImpl<SourceCall> &Calls,
                   llvm::function_ref<bool(const SourceCall &)> Test) {
  if (llvm::none_of(Calls, Test))
    return false;
  llvm::erase_if(Calls, std::not_fn(Test));
  return true;
}

/// How many folders, and the name, two paths end in alike.
static size_t sharedTail(StringRef A, StringRef B) {
  return std::distance(path::rbegin(A),
                       std::mismatch(path::rbegin(A), path::rend(A),
                                     path::rbegin(B), path::rend(B))
                           .first);
}

/// The program may have been built elsewhere, and DHAT gives no folders. Then a
/// file is known by its name and by a function in it.
StringRef CallIndex::projectFile(const Frame &F, const Namesakes &Known,
                                 StringRef PlainName) {
  const auto [Entry, IsNew] = Paths.try_emplace(F.File);
  if (IsNew && path::is_absolute(F.File))
    if (const std::string Real = realPath(F.File, Root);
        isUnder(Real, Root) && llvm::sys::fs::exists(Real))
      Entry->second = relativeTo(Real, Root);
  const auto Named = Known.Functions.find(PlainName);
  if (Named == Known.Functions.end())
    return Entry->second;
  auto FileOf = [&](const Caller *Function) -> StringRef {
    for (const CallSite &Site : Function->Calls)
      if (!Site.File.empty() &&
          path::filename(Site.File) == path::filename(F.File))
        return Site.File;
    return Function->File;
  };
  const Caller *Best =
      *std::ranges::max_element(Named->second, {}, [&](const Caller *Function) {
        return std::pair(
            sharedTail(FileOf(Function), F.File),
            llvm::any_of(Function->Calls, [&](const CallSite &Site) {
              return Site.FirstLine <= F.Line && F.Line <= Site.LastLine;
            }));
      });
  if (Best->InSystemHeader)
    return {};
  return Entry->second.empty() ? FileOf(Best) : Entry->second;
}

const CallIndex::Match &CallIndex::match(uint32_t FrameIndex) {
  const auto [Entry, IsNew] = Matches.try_emplace(FrameIndex);
  if (!IsNew)
    return Entry->second;
  const Frame &F = Run.Frames[FrameIndex];
  StackStep &Step = Entry->second.Step;
  Step.Function = F.Function;
  Step.PlainName = plainNameIn(F.Function);
  if (F.File.empty())
    return Entry->second;
  const Namesakes &Known = Files[path::filename(F.File)];
  Step.File = projectFile(F, Known, Step.PlainName);
  Step.Line = F.Line;

  if (const auto Found = Known.ByLine.find(F.Line); Found != Known.ByLine.end())
    llvm::append_range(Step.Calls, Found->second);
  // Clang gives line 0 to calls that it has merged.
  if (!F.Line)
    for (const Caller *Function : Known.Functions.lookup(Step.PlainName))
      for (const CallSite &Site : Function->Calls)
        Step.Calls.push_back({Function, &Site});
  // In a clone, the line may be that of a template which was inlined there.
  llvm::erase_if(Step.Calls, [&](const SourceCall &Each) {
    return Each.From->InSystemHeader != Step.File.empty() ||
           (Each.From->InSystemHeader && !Each.From->IsInstance &&
            Each.From->Name != Step.PlainName);
  });
  narrow(Step.Calls,
         [&](const SourceCall &Each) { return Each.file() == Step.File; });
  narrow(Step.Calls, [&](const SourceCall &Each) {
    return Each.From->Name == Step.PlainName;
  });
  const uint64_t Signature = hashOfSignature(F.Function);
  Entry->second.IsCertain = narrow(Step.Calls, [&](const SourceCall &Each) {
    return Each.From->Signature == Signature;
  });
  return Entry->second;
}

/// Compilers put an implicit call, such as a destructor's, on any line. So a
/// file is stale only if a good share of its frames have no call.
void CallIndex::findStaleFiles() {
  struct Evidence {
    std::set<unsigned> Lines;
    std::set<unsigned> Empty;
  };
  std::map<StringRef, Evidence> ByFile;
  for (const Profile::Stack &Stack : Run.Stacks) {
    StringRef Callee;
    for (const uint32_t Index : Run.framesOf(Stack, MostFrames)) {
      const StackStep &Step = match(Index).Step;
      // GCC splits a function, and has it call its own other part.
      const StringRef Inner = std::exchange(Callee, Step.PlainName);
      if (Inner.starts_with("~") || Inner == Step.PlainName ||
          Step.File.empty() || !Step.Line ||
          !Files[path::filename(Step.File)].Functions.contains(Step.PlainName))
        continue;
      ByFile[Step.File].Lines.insert(Step.Line);
      if (Step.Calls.empty())
        ByFile[Step.File].Empty.insert(Step.Line);
    }
  }
  for (const auto &[File, Seen] : ByFile)
    if (4 * Seen.Empty.size() >= Seen.Lines.size())
      Stale.emplace(File, *Seen.Empty.begin());
}

bool CallIndex::reachesProject() {
  for (uint32_t Index = 0; Index < Run.Frames.size(); ++Index)
    if (const StackStep &Step = match(Index).Step;
        !Step.File.empty() &&
        Files[path::filename(Step.File)].Functions.contains(Step.PlainName))
      return true;
  return false;
}

/// Tells instantiations apart by who calls them. A library's that nothing ties
/// to the project may be one that the project does not have.
void CallIndex::keepReachable(const StackStep &Outer, StackStep &Inner) const {
  llvm::SmallDenseSet<FunctionKey> Reached;
  SmallVector<FunctionKey> Frontier;
  for (const SourceCall &Each : Outer.Calls)
    Frontier.push_back(Each.Site->Callee);
  for (unsigned Hops = 0; Hops <= MostHops && !Frontier.empty(); ++Hops) {
    llvm::erase_if(Frontier, [&](FunctionKey Key) {
      return !Key || !Reached.insert(Key).second;
    });
    if (narrow(Inner.Calls, [&](const SourceCall &Each) {
          return Reached.contains(Each.From->Key);
        }))
      return;
    for (const FunctionKey Key : std::exchange(Frontier, {}))
      for (const Caller *Function : Functions.lookup(Key))
        for (const CallSite &Site : Function->Calls)
          Frontier.push_back(Site.Callee);
  }
  llvm::erase_if(Inner.Calls, [](const SourceCall &Each) {
    return Each.From->InSystemHeader && Each.From->IsInstance;
  });
}

/// GCC and linkers fold instantiations whose code is the same, and keep one
/// name. So the one that \p Outer calls counts for more than that name.
void CallIndex::unfold(const StackStep &Outer, StackStep &Inner) const {
  const SourceCall Named = Inner.Calls.front();
  SmallVector<SourceCall, 2> Called;
  for (const SourceCall &Each : Outer.Calls) {
    if (Each.Site->Callee == Named.From->Key)
      return;
    for (const Caller *Function : Functions.lookup(Each.Site->Callee))
      for (const CallSite &Site : Function->Calls)
        if (Function->Name == Named.From->Name &&
            Function->File == Named.From->File &&
            Site.FirstLine <= Inner.Line && Inner.Line <= Site.LastLine)
          Called.push_back({Function, &Site});
  }
  if (!Called.empty())
    Inner.Calls = std::move(Called);
}

/// Appends \p Outer, with the calls that can lead to \p Inner, and then the
/// frames between the two that tail calls have removed. \p Inner is null at the
/// allocator.
void CallIndex::bridge(StackStep Outer, const StackStep *Inner,
                       SmallVectorImpl<StackStep> &Into) const {
  auto EntersInner = [&](const SourceCall &Each) {
    return Inner && llvm::any_of(Inner->Calls, [&](const SourceCall &Next) {
             return Next.From->Key && Next.From->Key == Each.Site->Callee;
           });
  };
  auto NamesInner = [&](const SourceCall &Each) {
    return Inner && !Inner->PlainName.empty() &&
           Each.Site->CalleeName == Inner->PlainName;
  };
  for (unsigned Hops = 0;; ++Hops) {
    const bool IsJoined =
        narrow(Outer.Calls, EntersInner) || narrow(Outer.Calls, NamesInner);
    // Neither a profile's last frame nor a tail call is the work of a
    // constructor.
    if (!IsJoined)
      narrow(Outer.Calls,
             [](const SourceCall &Each) { return Each.Site->ReturnsPointer; });
    StackStep Lost{.Calls = {},
                   .File = {},
                   .Function = {},
                   .PlainName = {},
                   .IsRecorded = false};
    for (const SourceCall &Each : IsJoined || Hops == MostHops
                                      ? ArrayRef<SourceCall>()
                                      : ArrayRef(Outer.Calls))
      for (const Caller *Function : Functions.lookup(Each.Site->Callee))
        for (const CallSite &Site : Function->Calls)
          if (Site.ReturnsPointer || NamesInner({Function, &Site}))
            Lost.Calls.push_back({Function, &Site});
    Into.push_back(std::exchange(Outer, std::move(Lost)));
    if (Outer.Calls.empty())
      return;
  }
}

SmallVector<StackStep, 0> CallIndex::resolve(const Profile::Stack &Stack) {
  SmallVector<StackStep, 0> Recorded;
  const auto Frames = Run.framesOf(Stack, MostFrames);
  for (const uint32_t Index : llvm::reverse(Frames)) {
    const Match &Found = match(Index);
    StackStep Step = Found.Step;
    Step.IsStale = Stale.contains(Step.File);
    if (Step.IsStale)
      Step.Calls.clear();
    if (llvm::any_of(Step.Calls, [](const SourceCall &Each) {
          return Each.From->IsInstance;
        })) {
      const auto Known =
          llvm::find_if(llvm::reverse(Recorded), [](const StackStep &Outer) {
            return !Outer.Calls.empty();
          });
      const StackStep &Outer = Known == Recorded.rend() ? StackStep() : *Known;
      if (Found.IsCertain)
        unfold(Outer, Step);
      else
        keepReachable(Outer, Step);
    }
    Recorded.push_back(std::move(Step));
  }
  SmallVector<StackStep, 0> Steps;
  for (const auto [Index, Step] : llvm::enumerate(Recorded))
    bridge(std::move(Step),
           Index + 1 < Recorded.size() ? &Recorded[Index + 1] : nullptr, Steps);
  std::ranges::reverse(Steps);
  return Steps;
}

} // namespace padlint
