// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/Analyser.h"
#include "lint/ReadNotes.h"
#include "model/Encoding.h"
#include "parse/Parser.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CachePruning.h"

namespace padlint {

JobKey Analyser::keyOf(const Job &J) const {
  const StringRef Root = Config.Root;
  std::string Text;
  auto Add = [&](StringRef Word) {
    while (!Word.empty()) {
      const auto [Before, After] = Word.split(Root);
      Text += Before;
      Text += Before.size() == Word.size() ? '\0' : '\1';
      Word = After;
    }
    Text += '\0';
  };
  Add(J.Directory);
  Add(J.File);
  llvm::for_each(J.Arguments, Add);
  if (!Options.CacheFolder.empty())
    Add(Digests.of(J));
  for (const ModuleSource &Import : J.Imports)
    llvm::for_each(Import.Arguments, Add);
  const uint64_t Command =
      stableHash(Text, J.IsBare, J.IsOptional, J.IsAmongObjC, J.IsAlone);
  // The store keeps few results of one file, but each of its inactive branches
  // may have a job. So those count as several files.
  constexpr uint64_t Shares = 64;
  return {stableHash(relativeTo(J.File, Root),
                     J.IsOptional ? Command % Shares : Shares),
          Command};
}

Analyser::Task Analyser::makeTask(const Job &J) const { return {J, keyOf(J)}; }

Analyser::Analyser(const JobList &Sources, const Settings &Config,
                   AnalysisOptions Options)
    : Config(Config), Options(std::move(Options)), Digests(Config),
      Store(Config.Root) {
  setJobs(Sources.Jobs);
  if (!this->Options.CacheFolder.empty())
    loadCache(Sources.Identity);
}

void Analyser::setJobs(ArrayRef<Job> Jobs) {
  Tasks.clear();
  for (const Job &J : Jobs)
    Tasks.push_back(makeTask(J));
}

/// One file serves a whole project, which is what makes a warm run quick. Its
/// name covers all that a result depends on, other than its command and its
/// probes.
void Analyser::loadCache(uint64_t Identity) {
  // The parse costs more than all the passes, so one verb's serves the others.
  PassSet &Passes = Options.Passes;
  if (Passes.Uses || Passes.Storage)
    Passes.Uses = Passes.Storage = Passes.Values = true;
  const uint64_t Hash = stableHash(
      Options.CacheTag, Identity, Options.Deep || Passes.needsEveryBody(),
      Passes, Config.SystemHeaders, Config.Targets, Config.ExtraArgs,
      Config.RemovedArgs, Config.QueryDrivers);
  // pruneCache removes only files with this prefix.
  CachePath =
      absoluteFrom("llvmcache-" + llvm::utohexstr(Hash), Options.CacheFolder);
  Store.load(CachePath);
}

void Analyser::saveCache() {
  if (CachePath.empty() || !Store.needsSaving())
    return;
  if (const std::error_code Failure =
          llvm::sys::fs::create_directories(Options.CacheFolder)) {
    CacheTrouble =
        toString(llvm::createFileError(Options.CacheFolder, Failure));
    return;
  }
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = 512 << 20;
  Policy.MaxSizeFiles = 500;
  llvm::pruneCache(Options.CacheFolder, Policy);
  CacheTrouble = toString(Store.save(CachePath));
}

/// A save writes the whole file, so saves get at most a small share of the
/// time.
void Analyser::saveCacheIfDue() {
  constexpr int WorkPerSave = 50;
  const auto Start = std::chrono::steady_clock::now();
  if (Start < NextSave)
    return;
  saveCache();
  NextSave = Start + std::chrono::seconds(1) +
             (std::chrono::steady_clock::now() - Start) * WorkPerSave;
}

Error Analyser::parse(ArrayRef<Task *> Stale, const Overlay &Edited) {
  // Each worker gets its own copy of these.
  const auto Files = llvm::makeIntrusiveRefCnt<SourceFiles>(Edited);
  PieceCutter Cutter;
  Parser Reader({{Config.Root, Config.SystemHeaders},
                 Options.Passes,
                 Options.Deep,
                 /*ServesManyFiles=*/true});
  auto Work = [&](size_t Index) {
    JobResult Result =
        Cutter.cut(Reader.parse(Stale[Index]->Compile, Config, Files));
    Result.Probes = Files->takeProbes();
    return encode(Result);
  };
  size_t DoneCount = 0;
  auto Done = [&](size_t Index, Expected<std::string> Bytes) {
    if (Expected<JobResult> Result =
            Bytes ? decode<JobResult>(*Bytes) : Bytes.takeError())
      Store.add(Stale[Index]->Key, std::move(*Result), !Edited.empty());
    else
      Stale[Index]->Crash = takeCause(Result.takeError()).Why;
    saveCacheIfDue();
    if (Options.Progress)
      Options.Progress(++DoneCount, Stale.size());
  };
  ParsedCount += Stale.size();
  return runInWorkers(Stale.size(), Options.Limits, Work, Done,
                      [&] { saveCache(); });
}

/// Gives each of \p Wanted a current result, or the reason for a crash.
Error Analyser::update(ArrayRef<Task *> Wanted, const Overlay &Edited) {
  SourceFiles Files(Edited);
  Store.select(llvm::map_to_vector(Wanted, std::mem_fn(&Task::Key)), Files,
               !Edited.empty());
  SmallVector<Task *> Stale(Wanted);
  llvm::erase_if(Stale, [&](const Task *Each) { return Store.has(Each->Key); });
  return parse(Stale, Edited);
}

Error Analyser::updateAll(const Overlay &Edited) {
  ParsedCount = 0;
  Store.deselect();
  SmallVector<Task *> Sources;
  SmallVector<Task *> Headers;
  for (Task &Each : Tasks) {
    Each.Crash.reset();
    (Each.Compile.IsFallback ? Headers : Sources).push_back(&Each);
  }
  if (Error Failure = update(Sources, Edited))
    return Failure;
  if (Headers.empty())
    return Error::success();
  llvm::erase_if(Headers, [&, Reached = filesRead()](const Task *Each) {
    return Reached.contains(
        relativeTo(realPath(Each->Compile.File, "/"), Config.Root));
  });
  return update(Headers, Edited);
}

Expected<Program> Analyser::run(const Overlay &Edited) {
  if (Error Failure = updateAll(Edited))
    return Failure;
  Program Whole;
  if (Error Failure = Store.merge(Whole))
    return Failure;
  for (const Task &Each : Tasks)
    if (Each.Crash)
      Whole.Problems.insert(
          {*Each.Crash, {relativeTo(Each.Compile.File, Config.Root)}});
  if (!CacheTrouble.empty())
    Whole.Notices.insert("cannot write the cache: " + CacheTrouble);
  return Whole;
}

Expected<size_t> Analyser::adopt(ArrayRef<Job> More, const Overlay &Edited) {
  const size_t First = Tasks.size();
  for (const Job &J : More)
    Tasks.push_back(makeTask(J));
  if (Error Failure = update(llvm::to_vector(llvm::make_pointer_range(
                                 llvm::drop_begin(Tasks, First))),
                             Edited))
    return Failure;
  for (size_t Index = Tasks.size(); Index-- > First;) {
    if (!Tasks[Index].Crash && Store.has(Tasks[Index].Key) &&
        !Store.failed(Tasks[Index].Key))
      continue;
    Store.deselect(Tasks[Index].Key);
    Tasks.erase(Tasks.begin() + Index);
  }
  return Tasks.size() - First;
}

std::vector<JobKey> Analyser::keys() const {
  const auto All = llvm::map_range(Tasks, std::mem_fn(&Task::Key));
  return {All.begin(), All.end()};
}

llvm::StringMap<const Job *> Analyser::findReaders() const {
  llvm::StringMap<const Job *> Readers;
  for (const Task &Each : Tasks)
    Readers.try_emplace(
        relativeTo(realPath(Each.Compile.File, "/"), Config.Root),
        &Each.Compile);
  for (const Task &Each : Tasks)
    for (const std::string &File : Store.filesRead(Each.Key))
      Readers.try_emplace(File, &Each.Compile);
  return Readers;
}

std::set<std::string> Analyser::filesReadBy(ArrayRef<Job> Some) const {
  return Store.filesRead(
      llvm::map_to_vector(Some, [&](const Job &J) { return keyOf(J); }));
}

std::vector<FailedJob> Analyser::failures() const {
  std::vector<FailedJob> Failures;
  for (const Task &Each : Tasks) {
    const std::string File = relativeTo(Each.Compile.File, Config.Root);
    if (Each.Crash)
      Failures.push_back({File, std::nullopt});
    else if (Store.has(Each.Key) && Store.failed(Each.Key))
      Failures.push_back({File, Store.filesRead(Each.Key)});
  }
  return Failures;
}

SourceNotes readProjectNotes(const Program &Source, const Settings &Config,
                             VendorFinder &Vendors, const Overlay &Edited) {
  SourceFiles Files(Edited);
  return readSourceNotes(
      Source, Config.SystemHeaders,
      [&](StringRef File) {
        Files.takeProbes();
        return Files.read(absoluteFrom(File, Config.Root));
      },
      Vendors);
}

} // namespace padlint
