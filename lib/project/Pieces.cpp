// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "project/Pieces.h"
#include "model/Encoding.h"

namespace padlint {

JobResult PieceCutter::cut(Program Whole) {
  JobResult Result;
  Result.Failed = !Whole.Problems.empty();
  // A message may quote a path.
  Result.DependsOnRoot = Whole.DependsOnRoot || Result.Failed;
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

  // The key of each is a hash already, so one that was sent costs nothing more.
  auto CutByKey = [&](auto Member) {
    for (auto &[Key, Value] : std::exchange(Whole.*Member, {})) {
      if (!IsNew(Key))
        continue;
      Program Piece;
      (Piece.*Member).emplace(Key, std::move(Value));
      Result.NewPieces.emplace(Key, encode(Piece));
    }
  };
  CutByKey(&Program::Functions);
  CutByKey(&Program::Shapes);
  CutByKey(&Program::Callers);
  CutByKey(&Program::Exposures);

  // Most of these are about the fields and the parameters in headers.
  auto CutValues = [&](auto Member, unsigned Kind) {
    for (const auto &Value : std::exchange(Whole.Numbers.*Member, {})) {
      if (const uint64_t Key = stableHash(Kind, Value); IsNew(Key)) {
        Program Piece;
        (Piece.Numbers.*Member).insert(Value);
        Result.NewPieces.emplace(Key, encode(Piece));
      }
    }
  };
  CutValues(&ValueFacts::Places, 0);
  CutValues(&ValueFacts::Uses, 1);
  CutValues(&ValueFacts::Fields, 2);
  CutValues(&ValueFacts::Enums, 3);

  std::map<uint64_t, Program> Groups;
  auto Group = [&](auto Member, auto KeyOf) {
    while (!(Whole.*Member).empty()) {
      auto Next = (Whole.*Member).extract((Whole.*Member).begin());
      (Groups[std::invoke(KeyOf, Next.value())].*Member)
          .insert(std::move(Next));
    }
  };
  Group(&Program::Facts, &OrderFact::Site);
  Group(&Program::Lists, &OrderedList::Site);
  Group(&Program::Mentions, [](const Mention &Name) { return Name.Type; });
  Group(&Program::Readings,
        [](const FileReading &Reading) { return stableHash(Reading.File); });
  Group(&Program::DeclaredVariables, [](const ExternalVariable &Variable) {
    return stableHash(Variable.Where.File);
  });
  // Most files have most of the same typedefs, so that many groups are equal.
  Group(&Program::Typedefs, [](const Typedef &Alias) {
    return llvm::xxh3_64bits(Alias.Name) % 16;
  });
  llvm::for_each(llvm::make_second_range(Groups), Add);
  Add(Whole);
  return Result;
}

} // namespace padlint
