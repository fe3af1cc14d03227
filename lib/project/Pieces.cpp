// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/Pieces.h"
#include "model/Encoding.h"

namespace padlint {

JobResult PieceCutter::cut(Program Whole) {
  JobResult Result;
  Result.Failed = !Whole.Problems.empty();
  auto IsNew = [&](uint64_t Id) {
    Result.Pieces.push_back(Id);
    return Sent.insert(Id).second;
  };
  auto Add = [&](const Program &Piece) {
    std::string Bytes = encode(Piece);
    if (const uint64_t Id = stableHash(Bytes); IsNew(Id))
      Result.NewPieces.emplace(Id, std::move(Bytes));
  };

  for (auto &[Id, R] : std::exchange(Whole.Records, {})) {
    auto Clangs = Whole.observedBy(Producer::Clang).extract(Id);
    if (const uint64_t Key = stableHash(Id, Clangs.empty()); IsNew(Key)) {
      Program Piece;
      Piece.Records.emplace(Id, std::move(R));
      Piece.observedBy(Producer::Clang).insert(std::move(Clangs));
      Result.NewPieces.emplace(Key, encode(Piece));
    }
  }

  std::map<SiteId, Program> Uses;
  while (!Whole.Facts.empty()) {
    auto Fact = Whole.Facts.extract(Whole.Facts.begin());
    Uses[Fact.value().Site].Facts.insert(std::move(Fact));
  }
  while (!Whole.Lists.empty()) {
    auto List = Whole.Lists.extract(Whole.Lists.begin());
    Uses[List.value().Site].Lists.insert(std::move(List));
  }
  llvm::for_each(llvm::make_second_range(Uses), Add);
  Add(Whole);
  return Result;
}

} // namespace padlint
