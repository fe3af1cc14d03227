// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/ResultStore.h"
#include "model/Encoding.h"
#include "project/AtomicFile.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Endian.h"

namespace padlint {

void ResultStore::load(StringRef Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Buffer || (*Buffer)->getBufferSize() < sizeof(uint64_t))
    return;
  const StringRef Body = (*Buffer)->getBuffer().drop_front(sizeof(uint64_t));
  if (llvm::support::endian::read64le((*Buffer)->getBufferStart()) ==
      llvm::xxh3_64bits(Body))
    Saved =
        llvm::expectedToOptional(decode<Contents>(Body)).value_or(Contents());
}

ResultStore::Contents ResultStore::compacted() const {
  Contents Live{{}, {}, Saved.Entries};
  auto Compact = [&](auto Indices, const auto &From, auto &To) {
    std::vector<std::optional<uint32_t>> NewIndex(From.size());
    for (Entry &E : llvm::make_second_range(Live.Entries)) {
      for (uint32_t &Index : E.*Indices) {
        std::optional<uint32_t> &Moved = NewIndex[Index];
        if (!Moved) {
          Moved = To.size();
          To.push_back(From[Index]);
        }
        Index = *Moved;
      }
    }
  };
  Compact(&Entry::Pieces, Saved.Pieces, Live.Pieces);
  Compact(&Entry::Probes, Saved.Probes, Live.Probes);
  return Live;
}

Error ResultStore::save(StringRef Path) const {
  const std::string Body = encode(compacted());
  std::string Checksum(sizeof(uint64_t), '\0');
  llvm::support::endian::write64le(Checksum.data(), llvm::xxh3_64bits(Body));
  return writeAtomically(Path, Checksum + Body);
}

void ResultStore::retainCurrent(ArrayRef<uint64_t> Keys, SourceFiles &Files) {
  const llvm::DenseSet<uint64_t> Wanted(Keys.begin(), Keys.end());
  llvm::BitVector Checked(Saved.Probes.size());
  llvm::BitVector Holds(Saved.Probes.size());
  auto IsCurrent = [&](uint32_t Index) {
    if (!Checked.test(Index)) {
      const Probe &Earlier = Saved.Probes[Index];
      Checked.set(Index);
      Holds[Index] = Files.confirms(
          {absoluteFrom(Earlier.Path, Root), Earlier.State, Earlier.IsListing});
    }
    return Holds.test(Index);
  };
  std::erase_if(Saved.Entries, [&](const auto &Known) {
    return !Wanted.contains(Known.first) ||
           !llvm::all_of(Known.second.Probes, IsCurrent);
  });
}

void ResultStore::buildIndex() {
  for (const auto &[Index, Piece] : llvm::enumerate(Saved.Pieces))
    PieceIndex[Piece.first] = Index;
  for (const auto &[Index, Look] : llvm::enumerate(Saved.Probes))
    ProbeIndex[stableHash(Look)] = Index;
}

void ResultStore::add(uint64_t Key, JobResult Result) {
  if (PieceIndex.empty())
    buildIndex();
  for (auto &[Id, Bytes] : Result.NewPieces)
    if (PieceIndex.try_emplace(Id, Saved.Pieces.size()).second)
      Saved.Pieces.emplace_back(Id, std::move(Bytes));

  Entry Added{{}, {}, Result.Failed};
  Added.Pieces.reserve(Result.Pieces.size());
  for (const uint64_t Id : Result.Pieces)
    Added.Pieces.push_back(PieceIndex.at(Id));
  Added.Probes.reserve(Result.Probes.size());
  for (Probe &Look : Result.Probes) {
    Look.Path = relativeTo(Look.Path, Root);
    const auto [It, IsNew] =
        ProbeIndex.try_emplace(stableHash(Look), Saved.Probes.size());
    if (IsNew)
      Saved.Probes.push_back(std::move(Look));
    Added.Probes.push_back(It->second);
  }
  Saved.Entries[Key] = std::move(Added);
}

Expected<Program> ResultStore::merge() const {
  llvm::BitVector Live(Saved.Pieces.size());
  for (const Entry &E : llvm::make_second_range(Saved.Entries))
    for (const uint32_t Index : E.Pieces)
      Live.set(Index);
  Program Whole;
  for (const unsigned Index : Live.set_bits()) {
    // Decoding adds to what is there.
    Decoder In(Saved.Pieces[Index].second);
    In.read(Whole);
    if (Error Failure = In.takeError())
      return Failure;
  }
  return Whole;
}

std::vector<Probe> ResultStore::contentsRead(ArrayRef<uint64_t> Keys) const {
  llvm::BitVector Made(Saved.Probes.size());
  for (const uint64_t Key : Keys)
    if (const auto Known = Saved.Entries.find(Key);
        Known != Saved.Entries.end())
      for (const uint32_t Index : Known->second.Probes)
        Made.set(Index);
  std::vector<Probe> Looks;
  for (const unsigned Index : Made.set_bits())
    if (const Probe &Look = Saved.Probes[Index]; Look.wasRead())
      Looks.push_back({absoluteFrom(Look.Path, Root), Look.State});
  return Looks;
}

std::set<std::string> ResultStore::filesRead(ArrayRef<uint64_t> Keys) const {
  std::set<std::string> Files;
  for (const Probe &Look : contentsRead(Keys))
    Files.insert(relativeTo(realPath(Look.Path, Root), Root));
  return Files;
}

} // namespace padlint
