// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The results of jobs, with what each depends on. Saved, it is the cache.

#ifndef PADLINT_PROJECT_RESULTSTORE_H
#define PADLINT_PROJECT_RESULTSTORE_H

#include "project/Pieces.h"
#include "llvm/ADT/DenseMap.h"

namespace padlint {

class ResultStore {
public:
  /// Paths under \p Root are kept relative, so a store serves any checkout.
  explicit ResultStore(std::string Root) : Root(std::move(Root)) {}

  /// Takes the store that \p Path holds. A damaged or absent file is the same
  /// as an empty one.
  void load(StringRef Path);
  /// Replaces \p Path at once, so concurrent runs see the old or the new.
  Error save(StringRef Path) const;

  /// Forgets all but those of \p Keys that \p Files shows to be still true.
  void retainCurrent(ArrayRef<uint64_t> Keys, SourceFiles &Files);
  bool has(uint64_t Key) const { return Saved.Entries.contains(Key); }
  void add(uint64_t Key, JobResult Result);

  /// The results of all jobs, as one.
  Expected<Program> merge() const;
  bool failed(uint64_t Key) const { return Saved.Entries.at(Key).Failed; }
  /// The real paths of the files that the jobs \p Keys read, relative to the
  /// root.
  std::set<std::string> filesRead(ArrayRef<uint64_t> Keys) const;

  /// Their looks at those files, by absolute path.
  std::vector<Probe> contentsRead(ArrayRef<uint64_t> Keys) const;

private:
  struct Entry {
    std::vector<uint32_t> Pieces;
    std::vector<uint32_t> Probes;
    bool Failed = false;

    void map(auto &IO) {
      IO("pieces", Pieces);
      IO("probes", Probes);
      IO("failed", Failed);
    }
  };
  struct Contents {
    std::vector<std::pair<uint64_t, std::string>> Pieces;
    std::vector<Probe> Probes;
    std::map<uint64_t, Entry> Entries;

    void map(auto &IO) {
      IO("pieces", Pieces);
      IO("probes", Probes);
      IO("entries", Entries);
    }
  };

  void buildIndex();
  /// Only what some entry needs.
  Contents compacted() const;

  std::string Root;
  Contents Saved;
  llvm::DenseMap<uint64_t, uint32_t> PieceIndex;
  llvm::DenseMap<uint64_t, uint32_t> ProbeIndex;
};

} // namespace padlint

#endif // PADLINT_PROJECT_RESULTSTORE_H
