// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The results of jobs, with what each depends on. Saved, it is the cache.

#ifndef PADLINT_PROJECT_RESULTSTORE_H
#define PADLINT_PROJECT_RESULTSTORE_H

#include "project/Pieces.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace padlint {

/// Names a job alike in a checkout at any path.
struct JobKey {
  uint64_t File = 0;
  uint64_t Command = 0;

  auto operator<=>(const JobKey &) const = default;
  void map(auto &IO) {
    IO("file", File);
    IO("command", Command);
  }
};

/// Holds several versions of each job's result, of which at most one is
/// *current*: it fits the files as they are, and queries go to it.
class ResultStore {
public:
  /// Paths under \p Root are kept relative, so a store serves any checkout.
  explicit ResultStore(std::string Root) : Root(std::move(Root)) {}

  /// Takes the store that \p Path holds. A damaged or absent file is the same
  /// as an empty one.
  void load(StringRef Path);
  bool needsSaving() const { return HasNews; }
  /// Replaces \p Path at once, so concurrent runs see the old or the new. What
  /// another run has put there since load() is kept.
  Error save(StringRef Path);

  /// Leaves no job with a current result.
  void deselect() { Current.clear(); }
  /// Makes current, for each of \p Keys, a version that \p Files shows to be
  /// true.
  void select(ArrayRef<JobKey> Keys, SourceFiles &Files, bool IsTrial);
  void deselect(JobKey Key) { Current.erase(Key); }
  bool has(JobKey Key) const { return Current.contains(Key); }
  /// It becomes current. A trial is of text that is not on disk.
  void add(JobKey Key, JobResult Result, bool IsTrial);

  /// Adds the current results to \p Whole.
  Error merge(Program &Whole) const;
  bool failed(JobKey Key) const {
    return Saved.Entries[Current.at(Key)].Failed;
  }
  /// The looks of the jobs \p Keys at the files that they read, by absolute
  /// path.
  std::vector<Probe> contentsRead(ArrayRef<JobKey> Keys) const;
  /// The real paths of those files, relative to the root.
  std::set<std::string> filesRead(ArrayRef<JobKey> Keys) const;

private:
  struct Entry {
    JobKey Key;
    std::vector<uint32_t> Pieces;
    std::vector<uint32_t> Probes;
    /// Set if no other will do.
    std::string Root;
    /// In seconds since 1970.
    uint64_t LastUse = 0;
    bool Failed = false;
    bool IsTrial = false;

    void map(auto &IO) {
      IO("key", Key);
      IO("pieces", Pieces);
      IO("probes", Probes);
      IO("root", Root);
      IO("last_use", LastUse);
      IO("failed", Failed);
      IO("trial", IsTrial);
    }
  };
  struct Contents {
    std::vector<std::pair<uint64_t, std::string>> Pieces;
    std::vector<Probe> Probes;
    /// The newest last.
    std::vector<Entry> Entries;

    void map(auto &IO) {
      IO("pieces", Pieces);
      IO("probes", Probes);
      IO("entries", Entries);
    }
  };

  uint32_t addPiece(uint64_t Id, std::string Bytes);
  uint32_t addProbe(Probe Look);
  void buildIndex();
  void absorb(Contents Other);
  /// The entries that are worth keeping, with only what they need.
  Contents compacted() const;
  /// Which probes are reads by one of \p Keys.
  llvm::BitVector findReads(ArrayRef<JobKey> Keys) const;
  const std::string &nameOf(uint32_t ProbeNumber) const;

  std::string Root;
  Contents Saved;
  /// That of the file as it was last read or written.
  uint64_t Checksum = 0;
  bool HasNews = false;
  /// Indices into the entries.
  std::map<JobKey, size_t> Current;
  llvm::DenseMap<uint64_t, uint32_t> PieceIndex;
  llvm::DenseMap<uint64_t, uint32_t> ProbeIndex;
  mutable llvm::DenseMap<uint32_t, std::string> Names;
};

} // namespace padlint

#endif // PADLINT_PROJECT_RESULTSTORE_H
