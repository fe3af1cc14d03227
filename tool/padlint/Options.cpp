// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Options.h"
#include "CommandLine.h"
#include "OptionNames.h"
#include "config/Spelling.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/xxhash.h"

namespace padlint {

/// Indexed by Format.
static constexpr std::array<StringRef, 7> FormatNames{
    "text", "json", "sarif", "github", "markdown", "html", "gitlab"};

Error CommandLine::override(Settings &Config, StringRef WorkingFolder) const {
  for (const std::string &Triple : Targets)
    if (Error Failure = checkTriple(Triple))
      return Failure;
  if (!Targets.empty())
    Config.Targets.assign(Targets.begin(), Targets.end());
  llvm::append_range(Config.ExtraArgs, ExtraArgs);
  llvm::append_range(Config.RemovedArgs, RemovedArgs);
  for (const std::string &Glob : QueryDrivers)
    if (Error Failure = Patterns().add(Glob))
      return Failure;
  llvm::append_range(Config.QueryDrivers, QueryDrivers);
  if (Heap.getNumOccurrences()) {
    Config.Heap = parseAllocator(Heap);
    if (!Config.Heap)
      return createStringError(
          unknownName("allocator", Heap, allocatorNames()));
  }
  for (const std::string &Glob : Records)
    if (Error Failure = Config.Only.add(Glob))
      return Failure;
  for (const StringRef Pair : Superclasses) {
    const auto [Name, Text] = Pair.split('=');
    uint32_t Bytes = 0;
    if (Text.getAsInteger(10, Bytes))
      return createStringError(
          "--superclass-size takes a class and its bytes, as in UIView=400");
    Config.SuperclassSizes[Name.str()] = Bytes;
  }
  for (const std::string &Kind : Allowed) {
    bool *Flag = llvm::StringSwitch<bool *>(Kind)
                     .Case("abi", &Config.AllowsABI)
                     .Case("unproven", &Config.AllowsUnproven)
                     .Case("vendored", &Config.AllowsVendored)
                     .Default(nullptr);
    if (!Flag)
      return createStringError(unknownName("value of --allow", Kind,
                                           {"abi", "unproven", "vendored"}));
    *Flag = true;
  }

  for (const std::string &Name : Enabled)
    if (Error Failure = enableRule(Name, Config))
      return Failure;
  if (Baseline.getNumOccurrences())
    Config.Baseline =
        Baseline.empty() ? "" : absoluteFrom(Baseline, WorkingFolder);
  auto Take = [](const auto &Flag, auto &Setting) {
    if (Flag.getNumOccurrences())
      Setting = Flag;
  };
  Take(MinSaving, Config.MinSaving);
  Take(HeapOnly, Config.HeapOnly);
  Take(AllowErrors, Config.AllowsErrors);
  Take(ReportUnused, Config.ReportUnusedSuppressions);
  Config.SystemHeaders = SystemHeaders;
  Config.Explain = Explain;
  Config.Expands = Expand;
  Config.ListsContainers = Containers;
  return Error::success();
}

static void printVersion(raw_ostream &OS) {
  OS << "padlint " PADLINT_VERSION " (" << clang::getClangFullVersion()
     << ")\n";
}

/// Two builds of one version may encode or lay out differently.
static std::string identifyBuild(const char *Program) {
  const auto Binary = llvm::MemoryBuffer::getFile(
      llvm::sys::fs::getMainExecutable(Program,
                                       reinterpret_cast<void *>(&printVersion)),
      /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return formatv("{0} {1} {2}", PADLINT_VERSION, clang::getClangFullVersion(),
                 Binary ? llvm::xxh3_64bits((*Binary)->getBuffer()) : 0);
}

static AnalysisOptions readAnalysisOptions(const CommandLine &Given,
                                           const char *Program,
                                           StringRef WorkingFolder) {
  AnalysisOptions Result;
  Result.Limits = {Given.Workers
                       ? Given.Workers
                       : llvm::hardware_concurrency().compute_thread_count(),
                   Given.Timeout, Given.Memory};
  Result.Deep = Given.Deep;
  if (Given.NoCache)
    return Result;
  if (SmallString<128> Folder; !Given.CacheFolder.empty())
    Result.CacheFolder = absoluteFrom(Given.CacheFolder, WorkingFolder);
  else if (llvm::sys::path::cache_directory(Folder))
    Result.CacheFolder = absoluteFrom("padlint", Folder);
  Result.CacheTag = identifyBuild(Program);
  return Result;
}

/// The format that the name of the output file asks for.
static StringRef formatOfFile(StringRef Path) {
  return llvm::StringSwitch<StringRef>(llvm::sys::path::extension(Path).lower())
      .Case(".json", "json")
      .Case(".sarif", "sarif")
      .Case(".md", "markdown")
      .StartsWith(".htm", "html")
      .Default("text");
}

static Error readShard(StringRef Text, Options &Into) {
  const auto [Index, Count] = Text.split('/');
  if (!Text.empty() && (Index.getAsInteger(10, Into.ShardIndex) ||
                        Count.getAsInteger(10, Into.ShardCount) ||
                        !Into.ShardIndex || Into.ShardIndex > Into.ShardCount))
    return createStringError("--shard takes I/N, with I from 1 to N, not '" +
                             Text + "'");
  return Error::success();
}

static Error readCensusOptions(const CommandLine &Given, Options &Into) {
  CensusOptions &Result = Into.Counting;
  if (Given.Run.getNumOccurrences())
    Result.Command = Given.Run;
  if (Given.Profile.getNumOccurrences())
    Result.ProfilePath = Given.Profile;
  if (Given.Run.getNumOccurrences() + Given.Profile.getNumOccurrences() > 1)
    return createStringError("a census takes one --run or one --profile");
  Result.SavePath = Given.SaveProfile;
  if (Given.SaveProfile.getNumOccurrences() &&
      (!Result.Command || Result.SavePath.empty()))
    return createStringError("--save-profile needs a file, and --run");
  if (!Given.Binaries.empty() && Into.Action != Verb::Verify &&
      !Result.ProfilePath)
    return createStringError("--binary needs --profile");
  for (const StringRef Pair : Given.Counts) {
    const auto [Name, Text] = Pair.rsplit('=');
    uint32_t Count = 0;
    if (Text.getAsInteger(10, Count))
      return createStringError("--count takes a record and a number below "
                               "2^32, as in node=300000, not '" +
                               Pair + "'");
    Result.Counts[Name.str()] = Count;
  }
  Result.IsWanted = Into.Action == Verb::Census || Given.TakeCensus ||
                    Result.Command || Result.ProfilePath ||
                    !Result.Counts.empty() ||
                    (Into.Action == Verb::Advise && !Given.WhatIfs.empty());
  if (Result.IsWanted && Into.ShardCount)
    return createStringError(
        "a census needs the whole program, so it cannot take --shard");
  Result.Top = Given.Top ? Given.Top : SIZE_MAX;
  Result.WritesBudgets = Given.WriteBudgets;
  return Error::success();
}

Expected<Options> parseOptions(ArrayRef<const char *> Arguments) {
  // The library holds on to its options.
  static const CommandLine Given;
  Options Result;
  SmallVector<const char *> Own(
      Arguments.take_until([](StringRef Word) { return Word == "--"; }));
  if (Own.size() < Arguments.size())
    Result.Given.Flags.emplace(Arguments.begin() + Own.size() + 1,
                               Arguments.end());

  // `padlint help fix` is `padlint fix --help`.
  if (const StringRef Word = Own.size() > 1 ? Own[1] : "";
      (Word == "help" || Word == "version") && !llvm::sys::fs::exists(Word)) {
    Own.erase(Own.begin() + 1);
    Own.push_back(Word == "help" ? "--help" : "--version");
  }
  const StringRef First = Own.size() > 1 ? Own[1] : "";
  const auto Names =
      llvm::map_to_vector(Given.verbs(), [](const cl::SubCommand *Each) {
        return Each->getName();
      });
  if (const auto *Named = llvm::find(Names, First); Named != Names.end())
    Result.Action = static_cast<Verb>(Named - Names.begin());
  else if (!First.empty() && llvm::all_of(First, llvm::isAlpha) &&
           !llvm::sys::fs::exists(First))
    return createStringError(unknownName("command or file", First, Names));
  else if (!llvm::is_contained(
               {"-h", "-help", "--help", "-version", "--version"}, First))
    Own.insert(Own.begin() + 1, "check");

  cl::SetVersionPrinter(printVersion);
  cl::HideUnrelatedOptions(ArrayRef<const cl::OptionCategory *>());
  if (Error Failure = checkOptionNames(
          ArrayRef(Own).drop_front(),
          *Given.verbs()[static_cast<size_t>(Result.Action)], Given.verbs()))
    return Failure;
  std::string Complaint;
  llvm::raw_string_ostream Complaints(Complaint);
  if (!cl::ParseCommandLineOptions(
          static_cast<int>(Own.size()), Own.data(),
          "Finds and removes padding in C, Objective-C and C++ records.\n",
          &Complaints))
    return createStringError(
        Complaint.empty()
            ? "bad usage; see 'padlint " +
                  Names[static_cast<size_t>(Result.Action)].str() + " --help'"
            : llvm::join(
                  llvm::map_range(
                      llvm::split(StringRef(Complaint).trim(), '\n'),
                      [](StringRef Line) { return Line.split(": ").second; }),
                  " "));

  SmallString<256> Folder;
  if (const std::error_code Failure = llvm::sys::fs::real_path(".", Folder))
    return createStringError("cannot find the working folder: " +
                             Failure.message());
  const std::string Here(Folder);
  Result.Given.WorkingFolder = Here;
  Result.Given.DatabasePath = Given.Database;
  Result.Given.Xcode = {{Given.XcodeTargets.begin(), Given.XcodeTargets.end()},
                        Given.XcodeConfiguration};
  for (const auto *Paths : {&Given.Paths, &Given.Compared, &Given.Shards})
    llvm::append_range(Result.Given.Paths, *Paths);
  for (const std::string &Path : Result.Given.Paths)
    if (llvm::is_contained(Names, Path) && !llvm::sys::fs::exists(Path))
      return createStringError("the command '" + Path + "' must come first");
  Result.Override = [Here](Settings &Config) {
    return Given.override(Config, Here);
  };
  if (Result.Action != Verb::Diff && Result.Action != Verb::Merge)
    Result.Analysis = readAnalysisOptions(Given, Arguments.front(), Here);
  const auto *Style = llvm::find(FormatNames, Given.Style.getNumOccurrences()
                                                  ? StringRef(Given.Style)
                                                  : formatOfFile(Given.Output));
  if (Style == FormatNames.end())
    return createStringError(unknownName("format", Given.Style, FormatNames));
  Result.Style = static_cast<Format>(Style - FormatNames.begin());
  Result.Output = Given.Output;
  Result.WriteBaseline = Given.WriteBaseline;
  llvm::append_range(Result.Binaries, Given.Binaries);
  Result.Words = Given.Words;
  Result.OnlyDiff = Given.OnlyDiff;
  Result.Narrows = Given.Narrows;
  llvm::append_range(Result.WhatIfs, Given.WhatIfs);
  Result.Undo = Given.Undo;
  if (Given.Test.getNumOccurrences())
    Result.TestCommand = Given.Test;
  Result.Statistics = Given.Statistics;
  if (Error Failure = readShard(Given.Shard, Result))
    return Failure;
  if (Error Failure = readCensusOptions(Given, Result))
    return Failure;
  return Result;
}

} // namespace padlint
