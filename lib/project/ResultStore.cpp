// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/ResultStore.h"
#include "model/Encoding.h"
#include "project/AtomicFile.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Endian.h"

namespace padlint {

static constexpr uint64_t SecondsPerDay = uint64_t{24} * 60 * 60;

static uint64_t secondsNow() {
  return llvm::sys::toTimeT(std::chrono::system_clock::now());
}

void ResultStore::load(StringRef Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Buffer || (*Buffer)->getBufferSize() < sizeof(uint64_t))
    return;
  const uint64_t Stated =
      llvm::support::endian::read64le((*Buffer)->getBufferStart());
  const StringRef Body = (*Buffer)->getBuffer().drop_front(sizeof(uint64_t));
  if (std::exchange(Checksum, Stated) == Stated ||
      Stated != llvm::xxh3_64bits(Body))
    return;
  Contents Loaded =
      llvm::expectedToOptional(decode<Contents>(Body)).value_or(Contents());
  if (Saved.Entries.empty())
    Saved = std::move(Loaded);
  else
    absorb(std::move(Loaded));
}

void ResultStore::absorb(Contents Other) {
  buildIndex();
  std::vector<uint32_t> Pieces;
  std::vector<uint32_t> Probes;
  for (auto &[Id, Bytes] : Other.Pieces)
    Pieces.push_back(addPiece(Id, std::move(Bytes)));
  for (Probe &Look : Other.Probes)
    Probes.push_back(addProbe(std::move(Look)));
  auto IdentityOf = [](const Entry &E) {
    return stableHash(E.Key, E.Probes, E.Root);
  };
  llvm::DenseSet<uint64_t> Known;
  for (const Entry &E : Saved.Entries)
    Known.insert(IdentityOf(E));
  for (Entry &E : Other.Entries) {
    for (uint32_t &Index : E.Pieces)
      Index = Pieces[Index];
    for (uint32_t &Index : E.Probes)
      Index = Probes[Index];
    if (Known.insert(IdentityOf(E)).second)
      Saved.Entries.push_back(std::move(E));
  }
}

ResultStore::Contents ResultStore::compacted() const {
  // Enough for a few branches, of a file with few commands. Trials are counted
  // apart, so that they push out nothing that was on disk.
  constexpr unsigned MostOtherVersions = 6;
  constexpr uint64_t LongestUnused = 30 * SecondsPerDay;
  auto Order = llvm::to_vector(llvm::seq(Saved.Entries.size()));
  llvm::stable_sort(Order, [&](size_t A, size_t B) {
    return Saved.Entries[A].LastUse < Saved.Entries[B].LastUse;
  });
  Contents Live;
  std::map<std::pair<uint64_t, bool>, unsigned> Versions;
  for (const size_t Index : llvm::reverse(Order)) {
    const Entry &E = Saved.Entries[Index];
    if ((has(E.Key) && Current.at(E.Key) == Index) ||
        (E.LastUse + LongestUnused > secondsNow() &&
         ++Versions[{E.Key.File, E.IsTrial}] <= MostOtherVersions))
      Live.Entries.push_back(E);
  }
  std::ranges::reverse(Live.Entries);

  auto Compact = [&](auto Indices, const auto &From, auto &To) {
    std::vector<std::optional<uint32_t>> NewIndex(From.size());
    for (Entry &E : Live.Entries) {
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

Error ResultStore::save(StringRef Path) {
  load(Path);
  const std::string Body = encode(compacted());
  Checksum = llvm::xxh3_64bits(Body);
  HasNews = false;
  std::string Header(sizeof(uint64_t), '\0');
  llvm::support::endian::write64le(Header.data(), Checksum);
  return writeAtomically(Path, Header + Body);
}

void ResultStore::select(ArrayRef<JobKey> Keys, SourceFiles &Files,
                         bool IsTrial) {
  const std::set<JobKey> Wanted(Keys.begin(), Keys.end());
  llvm::BitVector Checked(Saved.Probes.size());
  llvm::BitVector Holds(Saved.Probes.size());
  auto IsTrue = [&](uint32_t Index) {
    if (!Checked.test(Index)) {
      Probe Earlier = Saved.Probes[Index];
      Earlier.Path = absoluteFrom(Earlier.Path, Root);
      for (std::string *Other : {&Earlier.RealPath, &Earlier.SameAs})
        if (!Other->empty())
          *Other = absoluteFrom(*Other, Root);
      Checked.set(Index);
      Holds[Index] = Files.confirms(Earlier);
    }
    return Holds.test(Index);
  };
  const uint64_t Now = secondsNow();
  for (const size_t Index : llvm::reverse(llvm::seq(Saved.Entries.size()))) {
    Entry &E = Saved.Entries[Index];
    if (!Wanted.contains(E.Key) || has(E.Key) ||
        (!E.Root.empty() && E.Root != Root) || !llvm::all_of(E.Probes, IsTrue))
      continue;
    Current[E.Key] = Index;
    E.IsTrial &= IsTrial;
    // A run that parses nothing writes nothing, as long as nothing may expire.
    HasNews |= std::exchange(E.LastUse, Now) + SecondsPerDay < Now;
  }
}

void ResultStore::buildIndex() {
  if (!PieceIndex.empty())
    return;
  for (const auto &[Index, Piece] : llvm::enumerate(Saved.Pieces))
    PieceIndex[Piece.first] = Index;
  for (const auto &[Index, Look] : llvm::enumerate(Saved.Probes))
    ProbeIndex[stableHash(Look)] = Index;
}

uint32_t ResultStore::addPiece(uint64_t Id, std::string Bytes) {
  const auto [Known, IsNew] = PieceIndex.try_emplace(Id, Saved.Pieces.size());
  if (IsNew)
    Saved.Pieces.emplace_back(Id, std::move(Bytes));
  return Known->second;
}

uint32_t ResultStore::addProbe(Probe Look) {
  const auto [Known, IsNew] =
      ProbeIndex.try_emplace(stableHash(Look), Saved.Probes.size());
  if (IsNew)
    Saved.Probes.push_back(std::move(Look));
  return Known->second;
}

void ResultStore::add(JobKey Key, JobResult Result, bool IsTrial) {
  buildIndex();
  for (auto &[Id, Bytes] : Result.NewPieces)
    addPiece(Id, std::move(Bytes));
  Entry Added{
      Key,           {},     {}, Result.DependsOnRoot ? Root : "", secondsNow(),
      Result.Failed, IsTrial};
  Added.Pieces.reserve(Result.Pieces.size());
  for (const uint64_t Id : Result.Pieces)
    Added.Pieces.push_back(PieceIndex.at(Id));
  Added.Probes.reserve(Result.Probes.size());
  for (Probe &Look : Result.Probes) {
    for (std::string *Path : {&Look.Path, &Look.RealPath, &Look.SameAs})
      *Path = relativeTo(*Path, Root);
    Added.Probes.push_back(addProbe(std::move(Look)));
  }
  Current[Key] = Saved.Entries.size();
  Saved.Entries.push_back(std::move(Added));
  HasNews = true;
}

Error ResultStore::merge(Program &Whole) const {
  llvm::BitVector Live(Saved.Pieces.size());
  for (const size_t Number : llvm::make_second_range(Current))
    for (const uint32_t Index : Saved.Entries[Number].Pieces)
      Live.set(Index);
  for (const unsigned Index : Live.set_bits()) {
    // Decoding adds to what is there.
    Decoder In(Saved.Pieces[Index].second);
    In.read(Whole);
    if (Error Failure = In.takeError())
      return Failure;
  }
  return Error::success();
}

const std::string &ResultStore::nameOf(uint32_t ProbeNumber) const {
  std::string &Name = Names[ProbeNumber];
  if (const Probe &Look = Saved.Probes[ProbeNumber]; Name.empty())
    Name = Look.RealPath.empty() ? relativeTo(realPath(Look.Path, Root), Root)
                                 : Look.RealPath;
  return Name;
}

llvm::BitVector ResultStore::findReads(ArrayRef<JobKey> Keys) const {
  llvm::BitVector Made(Saved.Probes.size());
  for (const JobKey Key : Keys)
    if (const auto Known = Current.find(Key); Known != Current.end())
      for (const uint32_t Index : Saved.Entries[Known->second].Probes)
        Made[Index] = Saved.Probes[Index].wasRead();
  return Made;
}

std::vector<Probe> ResultStore::contentsRead(ArrayRef<JobKey> Keys) const {
  std::vector<Probe> Looks;
  const llvm::BitVector Reads = findReads(Keys);
  for (const unsigned Index : Reads.set_bits())
    Looks.push_back({absoluteFrom(Saved.Probes[Index].Path, Root),
                     Saved.Probes[Index].State});
  return Looks;
}

std::set<std::string> ResultStore::filesRead(ArrayRef<JobKey> Keys) const {
  std::set<std::string> Files;
  const llvm::BitVector Reads = findReads(Keys);
  for (const unsigned Index : Reads.set_bits())
    Files.insert(nameOf(Index));
  return Files;
}

} // namespace padlint
