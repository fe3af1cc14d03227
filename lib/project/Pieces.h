// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Cuts the result of one file into pieces that other files share, so that a
/// header's records are sent, stored and merged once.

#ifndef PADLINT_PROJECT_PIECES_H
#define PADLINT_PROJECT_PIECES_H

#include "facts/Program.h"
#include "project/SourceFiles.h"
#include "llvm/ADT/DenseSet.h"

namespace padlint {

/// What a worker tells of one job.
struct JobResult {
  /// The identities of all its pieces.
  std::vector<uint64_t> Pieces;
  /// Those that this worker has not sent before. Each encodes a Program.
  std::map<uint64_t, std::string> NewPieces;
  std::vector<Probe> Probes;
  bool Failed = false;
  /// It holds only for a checkout at this very path.
  bool DependsOnRoot = false;

  void map(auto &IO) {
    IO("pieces", Pieces);
    IO("new_pieces", NewPieces);
    IO("probes", Probes);
    IO("failed", Failed);
    IO("depends_on_root", DependsOnRoot);
  }
};

class PieceCutter {
public:
  JobResult cut(Program Whole);

private:
  llvm::DenseSet<uint64_t> Sent;
};

} // namespace padlint

#endif // PADLINT_PROJECT_PIECES_H
