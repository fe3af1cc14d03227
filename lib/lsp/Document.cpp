// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/Document.h"
#include "lint/Baseline.h"
#include "model/Encoding.h"
#include "parse/Parser.h"
#include "project/IncludeIndex.h"
#include "report/Wording.h"
#include "toolchain/FileTypes.h"
#include "workspace/Workspace.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace path = llvm::sys::path;

Inputs Document::inputs() const {
  return {path::parent_path(Path).str(),
          Options.DatabasePath,
          {Path},
          Options.Flags,
          /*AreUnsaved=*/true};
}

uint64_t Document::stampConfiguration() const {
  std::vector<std::string> Files{Config.Baseline};
  for (StringRef Folder = path::parent_path(Path); !Folder.empty();
       Folder = path::parent_path(Folder))
    Files.push_back(absoluteFrom(SettingsFileName, Folder));
  if (Options.DatabasePath.empty())
    Files.push_back(findDatabase(Path).value_or(""));
  else
    Files.insert(Files.end(),
                 {Options.DatabasePath,
                  absoluteFrom("compile_commands.json", Options.DatabasePath)});
  uint64_t Hash = 0;
  for (const std::string &File : Files)
    if (llvm::sys::fs::file_status Status; !llvm::sys::fs::status(File, Status))
      Hash = stableHash(
          Hash, File, Status.getSize(),
          Status.getLastModificationTime().time_since_epoch().count());
  return Hash;
}

Error Document::configure() {
  Jobs.clear();
  Preambles.clear();
  Stamp = stampConfiguration();
  if (Error Failure = findSettings(path::parent_path(Path)).moveInto(Config))
    return Failure;
  if (Error Failure =
          Options.Override ? Options.Override(Config) : Error::success())
    return Failure;
  Stamp = stampConfiguration();
  Expected<JobList> List = findJobs(inputs(), Config);
  if (!List)
    return List.takeError();
  Jobs = std::move(List->Jobs);
  SourceFolder = std::move(List->SourceFolder);
  return Error::success();
}

/// Runs \p Parse in a child, which shares the preamble and can crash alone.
static Expected<Program> inChild(const WorkerLimits &Limits,
                                 llvm::function_ref<Program()> Parse) {
  Program Result;
  std::string Crash;
  Error Failure = runInWorkers(
      1, Limits, [&](size_t) { return encode(Parse()); },
      [&](size_t, Expected<std::string> Bytes) {
        Crash = spell(
            takeCause((Bytes ? decode<Program>(*Bytes) : Bytes.takeError())
                          .moveInto(Result))
                .Why);
      });
  if (Failure || !Crash.empty())
    return Failure ? std::move(Failure) : createStringError(Crash);
  return Result;
}

Expected<Program> Document::parseAlone(const Overlay &Buffers) {
  const auto Files = llvm::makeIntrusiveRefCnt<SourceFiles>(Buffers);
  Program Result;
  std::vector<Command> Commands;
  for (const Job &J : Jobs)
    llvm::append_range(Commands, makeCommands(J, Config, *Files, Result));
  for (const Command &Compile : Commands)
    Preambles[Compile.Arguments].update(Compile, Text, Buffers);

  return inChild(Options.Analysis.Limits, [&] {
    for (const Command &Compile : Commands) {
      auto Attach = [&](clang::CompilerInvocation &Invocation,
                        FileSystem &Seen) {
        Preambles[Compile.Arguments].attach(Invocation, Seen, Text);
      };
      Result.merge(
          Parser({{Config.Root, /*SystemHeaders=*/false, /*References=*/true},
                  {.Exposure = Config.ChecksExposedPadding},
                  /*Deep=*/true,
                  /*ServesManyFiles=*/false,
                  Attach})
              .parse(Compile, Files));
    }
    return std::move(Result);
  });
}

std::optional<Job> Document::findIncluder() const {
  const std::optional<JobList> All = llvm::expectedToOptional(
      findJobs(inputs(), Config, /*WholeDatabase=*/true));
  return All ? IncludeIndex(listSources(*All, Config.Root).Files, Config.Root)
                   .findIncluder(name(), *All, Config.Root)
             : std::nullopt;
}

Error Document::analyse(const Overlay &Buffers) {
  IsDirty = IsAdvised = false;
  Source = {};
  Results = {};
  if (Error Failure = Jobs.empty() || isConfigurationStale() ? configure()
                                                             : Error::success())
    return Failure;
  if (Error Failure = parseAlone(Buffers).moveInto(Source))
    return Failure;
  // Many headers parse only after what their users include first.
  if (const std::optional<Job> Includer =
          isHeader(Path) && !Source.Problems.empty() ? findIncluder()
                                                     : std::nullopt) {
    auto Parse = [&] {
      return Parser({{Config.Root}})
          .parse(*Includer, Config,
                 llvm::makeIntrusiveRefCnt<SourceFiles>(Buffers));
    };
    if (Error Failure =
            inChild(Options.Analysis.Limits, Parse).moveInto(Source))
      return Failure;
  }

  // Only records with a layout from Clang are reported, and only those that
  // this file defines or names matter.
  const std::string Name = name();
  std::set<RecordId> Named;
  for (const Reference &Use : Source.References)
    Named.insert(Use.Subject);
  std::erase_if(Source.observedBy(Producer::Clang), [&](const auto &Known) {
    const Record &R = Source.record(Known.first);
    return R.Where.File != Name && !R.ObjC && !Named.contains(Known.first);
  });
  VendorFinder Vendors(Config.Root, SourceFolder);
  Results =
      lint(Source, readProjectNotes(Source, Config, Vendors, Buffers), Config)
          .Results;
  // A preamble hides what limits the order of another file's records.
  for (Entry &E : Results.Records)
    if (E.Where.File != Name && !E.ObjC)
      E.Suggested.reset();
  return applyBaselineFile(Config.Baseline, Results.Findings).takeError();
}

void Document::advise(const Overlay &Buffers) {
  if (std::exchange(IsAdvised, true) || Jobs.empty())
    return;
  JobList Own;
  Own.Jobs = Jobs;
  Own.SourceFolder = SourceFolder;
  FixRequest Request;
  Request.Buffers = Buffers;
  Request.Wants = [Name = name()](const RecordKey &Key) {
    return Key.first == Name;
  };
  Request.SeeksOmittedFiles = false;
  Request.Narrows = true;
  AnalysisOptions Analysis = Options.Analysis;
  Analysis.CacheFolder.clear();
  Analysis.Passes.Uses = Analysis.Passes.Values = true;
  Analyser Parser(Own, Config, Analysis);
  Workspace Alone(Parser, Own, Config, Request);
  // The diagnostics tell of a file that cannot be parsed.
  if (!llvm::errorToBool(Alone.open()))
    attachAdvice(Alone.advise(), Results);
}

std::map<std::string, const Document *>
documentsByPath(const Documents &Open, const Document &Origin) {
  std::map<std::string, const Document *> Chosen;
  for (const Document &Each : llvm::make_second_range(Open))
    if (const Document *&Known = Chosen[Each.Path];
        !Known || Known->LastEdit < Each.LastEdit)
      Known = &Each;
  Chosen[Origin.Path] = &Origin;
  return Chosen;
}

Overlay buffersFor(const Documents &Open, const Document &Origin) {
  Overlay Buffers;
  for (const auto &[Path, Each] : documentsByPath(Open, Origin))
    Buffers.emplace(Path, Each->Text);
  return Buffers;
}

} // namespace padlint
