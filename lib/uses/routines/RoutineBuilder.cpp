// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "uses/routines/RoutineBuilder.h"
#include "ast/Names.h"
#include "uses/routines/Forms.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

RoutineBuilder::RoutineBuilder(const RoutineContext &Context, const Decl &Owner)
    : Context(Context), Owner(Owner),
      InSystemHeader(Context.AST.getSourceManager().isInSystemHeader(
          Owner.getLocation())) {
  Result.File = Context.Where.locate(Owner.getLocation()).File;
}

HolderId RoutineBuilder::add(std::optional<Holder> H,
                             const RecordDecl *Record) {
  if (!H || H->Is == Form::Record)
    return H ? record(Record) : 0;
  Result.Holders.push_back(std::move(*H));
  return Result.Holders.size();
}

HolderId RoutineBuilder::record(const RecordDecl *Record) {
  if (!Record)
    return 0;
  HolderId &Id = Known[{Record->getCanonicalDecl(), true}];
  if (!Id) {
    // Most are dropped, so the key and the name wait for finish().
    Result.Holders.push_back({.Is = Form::Record});
    Id = Result.Holders.size();
    Records[Id] = Record;
  }
  return Id;
}

HolderId RoutineBuilder::temporary(QualType Type) {
  const std::optional<Holder> H = holderOf(Type, Context.AST);
  return H ? add(H, recordBehind(Type)) : 0;
}

HolderId RoutineBuilder::addressOf(QualType Object) {
  return add(holderOfAddress(Object, Context.AST), recordBehind(Object));
}

HolderId RoutineBuilder::temporaryLike(HolderId Model) {
  if (!Model || has(Model, Form::Record))
    return Model;
  return add(Holder{.Size = Result.Holders[Model - 1].Size,
                    .Is = Result.Holders[Model - 1].Is});
}

HolderId RoutineBuilder::named(const ValueDecl &Name, bool IsShared) {
  const std::pair<const Decl *, unsigned> Key(Name.getCanonicalDecl(),
                                              IsShared);
  if (const auto Found = Known.find(Key); Found != Known.end())
    return Found->second;
  const QualType Type = Name.getType();
  std::optional<Holder> H =
      Type->isArrayType() ? holderOfAddress(Type, Context.AST) : std::nullopt;
  if (!H || H->Is != Form::Data)
    H = holderOf(Type, Context.AST);
  if (H && IsShared && H->Is != Form::Record) {
    H->Key = Context.Keys.keyOf(Name);
    H->Name = Name.getNameAsString();
  }
  const HolderId Id = H ? add(H, recordBehind(Type)) : 0;
  return Known[Key] = Id;
}

HolderId RoutineBuilder::storage(const ValueDecl &Name) {
  const auto *Variable = dyn_cast<VarDecl>(&Name);
  const bool IsOwn =
      Variable && Variable->hasLocalStorage() && !Variable->isInitCapture() &&
      Variable->getDeclContext() == dyn_cast<DeclContext>(&Owner);
  return named(Name, !IsOwn);
}

HolderId RoutineBuilder::sharedStorage(const ValueDecl &Name) {
  return named(Name, /*IsShared=*/true);
}

HolderId RoutineBuilder::shared(SymbolKey Key, StringRef Name) {
  return add(Holder{Key, Name.str()});
}

HolderId RoutineBuilder::function(const Decl &Function, StringRef Name) {
  Context.Pending.push_back(&Function);
  return add(Holder{.Key = Context.Keys.keyOf(Function),
                    .Name = Name.str(),
                    .Is = Form::Function,
                    .IsConstant = true});
}

void RoutineBuilder::noteMeasured(const RecordDecl *Record) {
  if (const HolderId Id = record(Record))
    Result.Holders[Id - 1].IsMeasured = true;
}

/// A routine has one file, so what comes from another is given its own place.
Location RoutineBuilder::locate(SourceLocation Loc) {
  const Location Where = Context.Where.locate(Loc);
  return Where.File == Result.File ? Where
                                   : Context.Where.locate(Owner.getLocation());
}

void RoutineBuilder::step(Step::Kind Is, HolderId From, HolderId To,
                          SourceLocation Loc, StringRef Name,
                          SymbolKey Symbol) {
  const bool NeedsEnd = Is <= Step::Overlap;
  if (!From || (NeedsEnd && (!To || (From == To && (Is == Step::Assign ||
                                                    has(From, Form::Record))))))
    return;
  const Location Where = locate(Loc);
  Result.Steps.push_back(
      {Is, From, To, Where.Line, Where.Column, Name.str(), Symbol});
}

void RoutineBuilder::add(Call C, SourceLocation Loc) {
  if (!C.Result && !C.Object && llvm::none_of(C.Arguments, std::identity()))
    return;
  const Location Where = locate(Loc);
  C.Line = Where.Line;
  C.Column = Where.Column;
  Result.Calls.push_back(std::move(C));
}

Routine RoutineBuilder::finish() {
  std::vector<Holder> All = std::exchange(Result.Holders, {});
  std::vector<HolderId> NewIds(All.size() + 1);
  auto Keep = [&](HolderId &Id) {
    if (Id && !NewIds[Id]) {
      Holder &H = Result.Holders.emplace_back(std::move(All[Id - 1]));
      NewIds[Id] = Result.Holders.size();
      if (const RecordDecl *Record = Records.lookup(Id)) {
        H.Key = Context.Keys.keyOf(*Record);
        H.Name = qualifiedName(*Record, /*WithArguments=*/false);
        Context.Shapes.add(*Record);
      }
    }
    Id = NewIds[Id];
  };
  llvm::for_each(Result.Parameters, Keep);
  Keep(Result.Rest);
  Keep(Result.Result);
  for (Step &S : Result.Steps) {
    Keep(S.From);
    Keep(S.To);
  }
  for (Call &C : Result.Calls) {
    llvm::for_each(C.Arguments, Keep);
    for (HolderId *Id : {&C.Pointer, &C.Object, &C.Result})
      Keep(*Id);
  }
  return std::move(Result);
}

} // namespace padlint
