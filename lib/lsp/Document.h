// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A file that is open in the editor, and what padlint makes of it.

#ifndef PADLINT_LSP_DOCUMENT_H
#define PADLINT_LSP_DOCUMENT_H

#include "lint/Lint.h"
#include "lsp/Preamble.h"
#include "model/Text.h"
#include "project/Analyser.h"
#include "project/Jobs.h"

namespace padlint {

/// What the command line asks of the server.
struct ServerOptions {
  /// From -p, or empty.
  std::string DatabasePath;
  std::optional<std::vector<std::string>> Flags;
  std::function<Error(Settings &)> Override;
  AnalysisOptions Analysis;
};

class Document {
public:
  /// \p Path is real.
  Document(std::string URI, std::string Path, const ServerOptions &Options)
      : URI(std::move(URI)), Path(std::move(Path)), Options(Options) {}

  /// Whether the settings, the baseline or the database differ from those last
  /// used.
  bool isConfigurationStale() const { return stampConfiguration() != Stamp; }
  /// Parses the file, which is in \p Buffers. Fails for bad settings or a bad
  /// database.
  Error analyse(const Overlay &Buffers);

  Inputs inputs() const;
  const Settings &settings() const { return Config; }
  /// The file's name in a Location.
  std::string name() const { return relativeTo(Path, Config.Root); }
  const Program &program() const { return Source; }
  const Report &report() const { return Results; }
  /// Adds the advice to report(). That takes a deep parse, so it waits until
  /// someone asks.
  void advise(const Overlay &Buffers);
  PositionFinder positions() const {
    return PositionFinder(Text, /*CountsMark=*/true);
  }

  std::string URI;
  std::string Path;
  std::string Text;
  /// Counts the edits to all documents, so that the latest is known.
  uint64_t LastEdit = 0;
  int64_t Version = 0;
  bool IsDirty = true;

private:
  uint64_t stampConfiguration() const;
  Error configure();
  Expected<Program> parseAlone(const Overlay &Buffers);
  std::optional<Job> findIncluder() const;

  const ServerOptions &Options;
  uint64_t Stamp = 0;
  Settings Config;
  std::vector<Job> Jobs;
  /// See JobList.
  std::string SourceFolder;
  /// By the arguments of the command.
  std::map<std::vector<std::string>, Preamble> Preambles;
  Program Source;
  Report Results;
  bool IsAdvised = false;
};

/// By URI. Links can give one file several.
using Documents = std::map<std::string, Document>;

/// The document that stands for each real path: \p Origin for its own, and
/// otherwise the one that was edited last.
std::map<std::string, const Document *> documentsByPath(const Documents &Open,
                                                        const Document &Origin);
/// The text of those.
Overlay buffersFor(const Documents &Open, const Document &Origin);

} // namespace padlint

#endif // PADLINT_LSP_DOCUMENT_H
