// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Options.h"
#include "OptionNames.h"
#include "config/Spelling.h"
#include "clang/Basic/Version.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/xxhash.h"

namespace padlint {

namespace cl = llvm::cl;

/// Indexed by Format.
static constexpr std::array<StringRef, 7> FormatNames{
    "text", "json", "sarif", "github", "markdown", "html", "gitlab"};

namespace {
/// Registers an option with several verbs.
struct For {
  For(std::initializer_list<cl::SubCommand *> Verbs) : Verbs(Verbs) {}
  void apply(cl::Option &Option) const {
    for (cl::SubCommand *Each : Verbs)
      Option.addSubCommand(*Each);
  }
  SmallVector<cl::SubCommand *> Verbs;
};

struct Flags {
  cl::SubCommand Check{
      "check",
      "Report the records that a new order would shrink (the default)"};
  cl::SubCommand Show{
      "show", "Print layouts: fields, holes, heap buckets and the best order"};
  cl::SubCommand Verify{
      "verify", "Compare padlint's layouts with Clang's, or with a binary's"};
  cl::SubCommand Fix{
      "fix", "Reorder fields, and mend the code that depends on their order"};
  cl::SubCommand Diff{"diff", "Show what changed between two JSON reports"};
  cl::SubCommand Merge{"merge", "Join the JSON reports of shards"};
  cl::SubCommand Serve{"lsp", "Run a language server on stdin and stdout"};
  cl::SubCommand Census{
      "census", "Count the bytes of a real run, and plan what to do first"};
  cl::SubCommand Advise{"advise",
                        "Find the savings that need more than a new order"};

  For Parsing{&Check, &Show, &Verify, &Fix, &Census, &Advise};
  For Building{&Check, &Show, &Verify, &Fix, &Census, &Advise, &Serve};
  For Judging{&Check, &Show, &Verify, &Fix, &Census, &Advise, &Merge, &Serve};
  For Gating{&Check, &Merge};
  For Counting{&Check, &Fix, &Census, &Advise};
  For Printing{&Check, &Show, &Verify, &Diff, &Merge, &Fix, &Census, &Advise};

  cl::list<std::string> Paths{
      cl::Positional, cl::desc("[FILE | DIR]... [-- COMPILER_FLAGS]"), Parsing};
  cl::list<std::string> Compared{cl::Positional, cl::desc("OLD NEW"),
                                 cl::sub(Diff)};
  cl::list<std::string> Shards{cl::Positional, cl::desc("REPORT..."),
                               cl::sub(Merge)};
  cl::opt<std::string> Database{
      "p",
      cl::desc("The build folder, the compilation database in it, or an\nXcode "
               "project or workspace"),
      cl::value_desc("path"), Building};
  cl::list<std::string> XcodeTargets{
      "xcode-target",
      cl::desc("Take only this target of the Xcode project; repeatable"),
      cl::value_desc("name"), Parsing};
  cl::opt<std::string> XcodeConfiguration{
      "xcode-configuration",
      cl::desc(
          "Take this configuration of the Xcode project; default: Release"),
      cl::value_desc("name"), Parsing};
  cl::list<std::string> Targets{
      "target",
      cl::desc("Lay out for this target instead of the command's; repeatable"),
      cl::value_desc("triple"), Building};
  cl::list<std::string> ExtraArgs{"extra-arg",
                                  cl::desc("Add this to every compile command"),
                                  cl::value_desc("arg"), Building};
  cl::list<std::string> RemovedArgs{
      "remove-arg", cl::desc("Remove this from every compile command"),
      cl::value_desc("arg"), Building};
  cl::list<std::string> QueryDrivers{
      "query-driver",
      cl::desc("Run the compilers at these paths, to learn their headers\nand "
               "macros; repeatable"),
      cl::value_desc("glob"), cl::CommaSeparated, Building};
  cl::list<std::string> Binaries{
      "binary",
      cl::desc("With verify, also compare with the DWARF in this file.\nWith "
               "--profile, this is a program or library that\nhas moved. "
               "Repeatable"),
      cl::value_desc("file"), cl::sub(Verify), Counting};

  cl::opt<std::string> Heap{
      "allocator",
      cl::desc("bucket16, apple-magazine, apple-xzone, glibc, musl, "
               "jemalloc,\nmimalloc, tcmalloc (of gperftools), kmalloc, scudo, "
               "newlib,\nnewlib-nano, dlmalloc or windows; default: the "
               "target's usual one"),
      cl::value_desc("name"), Judging};
  cl::list<std::string> Records{
      "record",
      cl::desc(
          "Report only the records with this name or typedef;\nrepeatable"),
      cl::value_desc("glob"), Judging};
  cl::list<std::string> Superclasses{
      "superclass-size",
      cl::desc("Give the size of an Objective-C superclass "
               "whose\n@implementation is not in the project"),
      cl::value_desc("class=bytes"), Judging};
  cl::opt<bool> SystemHeaders{
      "system-headers", cl::desc("Report the records of system headers too"),
      Judging};
  cl::opt<unsigned> MinSaving{
      "min-saving",
      cl::desc("Report only savings of at least this many bytes: for\none "
               "object, or with a census, for all objects together"),
      cl::value_desc("bytes"), Judging};
  cl::opt<bool> HeapOnly{
      "heap-only",
      cl::desc("Report only savings that make the heap block smaller"),
      Judging};
  cl::list<std::string> Enabled{
      "enable",
      cl::desc("Turn on a rule that is off by default: exposed-padding"),
      cl::value_desc("rule"),
      cl::CommaSeparated,
      Gating,
      For{&Show, &Serve}};
  cl::opt<bool> ReportUnused{"report-unused-suppressions",
                             cl::desc("Report comments that hide no finding"),
                             Gating};
  cl::opt<std::string> Baseline{"baseline",
                                cl::desc("Hide the findings in this file"),
                                cl::value_desc("file"), Gating};
  cl::opt<std::string> WriteBaseline{
      "write-baseline",
      cl::desc("Write the current findings to this file, for --baseline"),
      cl::value_desc("file"), Gating};
  cl::opt<std::string> Run{"run",
                           cl::desc("Run this command, and count its heap"),
                           cl::value_desc("command"), Counting};
  cl::opt<std::string> Profile{
      "profile",
      cl::desc("Count the heap in this file of heaptrack, DHAT, "
               "jemalloc,\ngperftools, Apple's heap or xctrace"),
      cl::value_desc("file"), Counting};
  cl::opt<std::string> SaveProfile{
      "save-profile", cl::desc("Keep the profile of --run here, for --profile"),
      cl::value_desc("file"), Counting};
  cl::list<std::string> Counts{
      "count",
      cl::desc("Assume N objects of this record on the heap; repeatable"),
      cl::value_desc("record=N"), Counting};
  cl::opt<bool> TakeCensus{
      "census",
      cl::desc("Rank by the bytes in static variables, without a profile"),
      For{&Check, &Fix, &Advise}};
  cl::opt<unsigned> Top{"top",
                        cl::desc("The rows in each table of a census, and the "
                                 "budgets to\nwrite; default 10, 0 for all"),
                        cl::value_desc("count"), cl::init(10),
                        For{&Check, &Census, &Advise}};
  cl::opt<bool> WriteBudgets{
      "write-budgets",
      cl::desc("Add budgets for the largest records to the settings"),
      cl::sub(Census)};

  cl::opt<std::string> Style{
      "format",
      cl::desc("text (the default), json, markdown, html, sarif, github "
               "or\ngitlab; census and advise take the first four, diff\nthe "
               "first three, and fix the first two"),
      cl::value_desc("name"), cl::init("text"), Printing};
  cl::opt<std::string> Output{
      "o",
      cl::desc("Write the output here. Without --format, the name\nchooses it: "
               ".json, .sarif, .md or .html"),
      cl::value_desc("file"), cl::init("-"), Printing};
  cl::opt<bool> Explain{
      "explain", cl::desc("Give the reason for each placement"), cl::sub(Show)};
  cl::opt<bool> Words{"words", cl::desc("Draw each object as machine words"),
                      cl::sub(Show)};
  cl::opt<bool> Expand{"expand",
                       cl::desc("List the fields of nested records too"),
                       cl::sub(Show)};
  cl::opt<bool> Containers{"containers",
                           cl::desc("List the records that contain each one"),
                           cl::sub(Show)};
  cl::opt<bool> StandardStreams{
      "stdio",
      cl::desc("Accepted for editors that pass it; it changes nothing"),
      cl::sub(Serve)};
  cl::list<std::string> WhatIfs{
      "what-if",
      cl::desc("Try another type for a field. Leave the type empty to\nremove "
               "the field. Repeatable"),
      cl::value_desc("record::field=type"), For{&Show, &Census, &Advise}};
  cl::opt<bool> Narrows{
      "narrow",
      cl::desc("Also give fields the narrower types that 'advise' has proven"),
      cl::sub(Fix)};
  cl::opt<std::string> Test{
      "test",
      cl::desc("Keep only the edits with which this shell command passes"),
      cl::value_desc("command"), cl::sub(Fix)};
  cl::opt<bool> OnlyDiff{"diff", cl::desc("Print a patch, and change no file"),
                         cl::sub(Fix)};
  cl::list<std::string> Allowed{
      "allow",
      cl::desc("Also edit records that are not proven safe (unproven), a\n"
               "library's public interface (abi), or another project's\n"
               "code (vendored); repeatable"),
      cl::value_desc("kind"), cl::CommaSeparated, cl::sub(Fix)};
  cl::opt<bool> Undo{"undo",
                     cl::desc("Take back the edits of an interrupted run"),
                     cl::sub(Fix)};
  cl::opt<unsigned> Workers{
      "j", cl::desc("The number of workers; default: all cores"),
      cl::value_desc("count"), cl::Prefix, Building};
  cl::opt<std::string> Shard{
      "shard", cl::desc("Check only part I of N of the files; I starts at 1"),
      cl::value_desc("I/N"), For{&Check, &Show, &Verify}};
  cl::opt<bool> Deep{
      "deep", cl::desc("Parse function bodies too, and report their errors"),
      Parsing};
  cl::opt<std::string> CacheFolder{
      "cache-dir",
      cl::desc("Keep the cache here; default: the user's cache folder"),
      cl::value_desc("dir"), Building};
  cl::opt<bool> NoCache{"no-cache",
                        cl::desc("Neither read nor write the cache"), Building};
  cl::opt<unsigned> Timeout{
      "timeout",
      cl::desc("Give up on a file after this long; default 120, 0 for never"),
      cl::value_desc("seconds"), cl::init(WorkerLimits().Seconds), Building};
  cl::opt<unsigned> Memory{
      "memory-limit",
      cl::desc("Give up on a file that needs more; default 4096, 0 for never"),
      cl::value_desc("MiB"), cl::init(WorkerLimits().Mebibytes), Building};
  cl::opt<bool> AllowErrors{
      "allow-errors",
      cl::desc("List files that fail to parse, but do not exit with 2"),
      Parsing, For{&Diff, &Merge}};
  cl::opt<bool> Statistics{
      "statistics",
      cl::desc("Say how many files were parsed, and where the time went"),
      For{&Check, &Show, &Verify, &Census, &Advise}};

  cl::extrahelp Pointers{R"(
Without a command, padlint runs check. Without inputs, it reads the
compile_commands.json in this folder, in build/ or in a parent folder, or else
the Xcode project here.

  padlint -p build src/      check the files under src/
  padlint show a.c -- -Iinc  show the layouts of one file, with these flags
  padlint census --run=./app find the changes that save the most memory
  padlint fix --diff         print the patch that reorders the fields

See 'padlint COMMAND --help' for its options, and 'man padlint'.
)"};

  /// Indexed by Verb.
  std::array<const cl::SubCommand *, 9> verbs() const {
    return {&Check, &Show,  &Verify, &Fix,   &Diff,
            &Merge, &Serve, &Census, &Advise};
  }
  Error override(Settings &Config, StringRef WorkingFolder) const;
};
} // namespace

Error Flags::override(Settings &Config, StringRef WorkingFolder) const {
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

static AnalysisOptions readAnalysisOptions(const Flags &Given,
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

static Error readCensusOptions(const Flags &Given, Options &Into) {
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
  static const Flags Given;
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
