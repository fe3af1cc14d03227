// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/Analyser.h"
#include "lint/ReadNotes.h"
#include "model/Encoding.h"
#include "parse/Parser.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Process.h"

namespace padlint {

/// A hash of \p J that is the same in a checkout at another path.
static uint64_t keyOf(const Job &J, StringRef Root) {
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
  for (const ModuleSource &Import : J.Imports)
    llvm::for_each(Import.Arguments, Add);
  return stableHash(Text, J.IsBare, J.IsAmongObjC);
}

Analyser::Analyser(std::vector<Job> Jobs, const Settings &Config,
                   AnalysisOptions Options)
    : Jobs(std::move(Jobs)), Config(Config), Options(std::move(Options)),
      Store(Config.Root) {
  for (const Job &J : this->Jobs)
    Keys.push_back(keyOf(J, Config.Root));
  if (const std::string Path = cachePath(); !Path.empty())
    Store.load(Path);
}

/// One file serves a whole run, which is what makes a warm run quick. The name
/// covers all that a result depends on, other than its command and its probes.
std::string Analyser::cachePath() const {
  if (Options.CacheFolder.empty() || Jobs.empty())
    return {};
  std::vector<std::optional<std::string>> Environment;
  for (const StringRef Name :
       {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH",
        "INCLUDE", "SDKROOT", "DEVELOPER_DIR", "PATH", "PADLINT_RESOURCE_DIR"})
    Environment.push_back(llvm::sys::Process::GetEnv(Name));
  const uint64_t Hash = stableHash(
      Options.CacheTag, Options.Deep, Options.Passes, Config.SystemHeaders,
      Config.Targets, Config.ExtraArgs, Config.RemovedArgs, Config.QueryDrivers,
      Environment, relativeTo(Jobs.front().File, Config.Root));
  // pruneCache removes only files with this prefix.
  return absoluteFrom("llvmcache-" + llvm::utohexstr(Hash),
                      Options.CacheFolder);
}

Error Analyser::saveCache() const {
  const std::string Path = cachePath();
  if (Path.empty() || !ParsedCount)
    return Error::success();
  if (const std::error_code Failure =
          llvm::sys::fs::create_directories(Options.CacheFolder))
    return llvm::createFileError(Options.CacheFolder, Failure);
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = 512 << 20;
  Policy.MaxSizeFiles = 500;
  llvm::pruneCache(Options.CacheFolder, Policy);
  return Store.save(Path);
}

Error Analyser::parseAll(ArrayRef<size_t> Stale, const Overlay &Edited) {
  // Each worker gets its own copy of these.
  const auto Files = llvm::makeIntrusiveRefCnt<SourceFiles>(Edited);
  PieceCutter Cutter;
  Parser Reader({{Config.Root, Config.SystemHeaders},
                 Options.Passes,
                 Options.Deep,
                 /*ServesManyFiles=*/true});
  auto Work = [&](size_t Index) {
    JobResult Result =
        Cutter.cut(Reader.parse(Jobs[Stale[Index]], Config, Files));
    Result.Probes = Files->takeProbes();
    return encode(Result);
  };

  size_t DoneCount = 0;
  auto Done = [&](size_t Index, Expected<std::string> Bytes) {
    if (Expected<JobResult> Result =
            Bytes ? decode<JobResult>(*Bytes) : Bytes.takeError())
      Store.add(Keys[Stale[Index]], std::move(*Result));
    else
      Crashes[Stale[Index]] = takeCause(Result.takeError()).Why;
    if (Options.Progress)
      Options.Progress(++DoneCount, Stale.size());
  };
  ParsedCount += Stale.size();
  return runInWorkers(Stale.size(), Options.Limits, Work, Done);
}

Error Analyser::parseUnreachedHeaders(SourceFiles &Files,
                                      const Overlay &Edited) {
  std::vector<uint64_t> Needed;
  for (const auto &[J, Key] : llvm::zip_equal(Jobs, Keys))
    if (!J.IsFallback)
      Needed.push_back(Key);
  if (Needed.size() == Jobs.size())
    return Error::success();

  const std::set<std::string> Reached = Store.filesRead(Needed);
  std::vector<size_t> Stale;
  for (const auto &[Index, J] : llvm::enumerate(Jobs)) {
    if (!J.IsFallback ||
        Reached.contains(relativeTo(realPath(J.File, "/"), Config.Root)))
      continue;
    Needed.push_back(Keys[Index]);
    if (!Store.has(Keys[Index]))
      Stale.push_back(Index);
  }
  Store.retainCurrent(Needed, Files);
  return parseAll(Stale, Edited);
}

Expected<Program> Analyser::run(const Overlay &Edited) {
  Crashes.clear();
  ParsedCount = 0;
  SourceFiles Files(Edited);
  Store.retainCurrent(Keys, Files);
  std::vector<size_t> Stale;
  for (const auto &[Index, J] : llvm::enumerate(Jobs))
    if (!J.IsFallback && !Store.has(Keys[Index]))
      Stale.push_back(Index);
  if (Error Failure = parseAll(Stale, Edited))
    return Failure;
  if (Error Failure = parseUnreachedHeaders(Files, Edited))
    return Failure;

  Expected<Program> Whole = Store.merge();
  if (!Whole)
    return Whole;
  for (const auto &[Index, Why] : Crashes)
    Whole->Problems.insert({Why, {relativeTo(Jobs[Index].File, Config.Root)}});
  if (Error Failure = Edited.empty() ? saveCache() : Error::success())
    Whole->Notices.insert("cannot write the cache: " +
                          toString(std::move(Failure)));
  return Whole;
}

Expected<size_t> Analyser::adopt(ArrayRef<Job> More, const Overlay &Edited) {
  const size_t First = Jobs.size();
  for (const Job &J : More) {
    Jobs.push_back(J);
    Keys.push_back(keyOf(J, Config.Root));
  }
  if (Error Failure =
          parseAll(llvm::to_vector(llvm::seq(First, Jobs.size())), Edited))
    return Failure;
  for (size_t Index = Jobs.size(); Index-- > First;) {
    if (!Crashes.erase(Index) && !Store.failed(Keys[Index]))
      continue;
    Jobs.erase(Jobs.begin() + Index);
    Keys.erase(Keys.begin() + Index);
  }
  return Jobs.size() - First;
}

std::map<std::string, Job>
Analyser::findReaders(std::set<std::string> Files) const {
  std::map<std::string, Job> Readers;
  auto Take = [&](const std::string &File, const Job &J) {
    if (Files.erase(File))
      Readers.emplace(File, J);
  };
  for (const Job &J : Jobs)
    Take(relativeTo(realPath(J.File, "/"), Config.Root), J);
  const std::set<std::string> Read = Files.empty() ? Files : filesRead();
  std::erase_if(Files,
                [&](const std::string &File) { return !Read.contains(File); });
  for (size_t Index = 0; Index < Jobs.size() && !Files.empty(); ++Index)
    for (const std::string &File : Store.filesRead(Keys[Index]))
      Take(File, Jobs[Index]);
  return Readers;
}

std::set<std::string> Analyser::filesReadBy(ArrayRef<Job> Some) const {
  return Store.filesRead(llvm::map_to_vector(
      Some, [&](const Job &J) { return keyOf(J, Config.Root); }));
}

std::vector<FailedJob> Analyser::failures() const {
  std::vector<FailedJob> Failures;
  for (const auto &[Index, J] : llvm::enumerate(Jobs)) {
    const std::string File = relativeTo(J.File, Config.Root);
    if (Crashes.contains(Index))
      Failures.push_back({File, std::nullopt});
    else if (Store.has(Keys[Index]) && Store.failed(Keys[Index]))
      Failures.push_back({File, Store.filesRead(Keys[Index])});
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
