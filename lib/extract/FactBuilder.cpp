// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/FactBuilder.h"

#include "ast/Names.h"
#include "extract/Pointers.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

Extraction::Extraction(ASTContext &Context, const std::string &Root,
                       Program &Into)
    : Context(Context), Out(Into), Where(Context.getSourceManager(), Root),
      Uses(Context, Where, Into), Keys(Where), Types(Uses, Where, Keys, Into) {}

bool hasNodes(QualType Type, Extraction &Unit) {
  if (Type.isNull() || Type->isDependentType())
    return false;
  if (Type->isPointerType())
    return !Unit.Types.keyBehind(Type);
  return Type->isIntegerType() && !Type->isEnumeralType() &&
         !Unit.Context.isPromotableIntegerType(Type);
}

FactBuilder::FactBuilder(Extraction &Unit, const Decl &Root) : Unit(Unit) {
  Result.Where = Unit.Where.locate(Root.getLocation());
  if (const auto *Named = dyn_cast<NamedDecl>(&Root))
    Result.Name = plainName(*Named);
  const auto *Function = dyn_cast<FunctionDecl>(&Root);
  // The linker may take another definition in place of a weak one.
  if (!Function || !Function->doesThisDeclarationHaveABody() ||
      Function->isWeak())
    return;
  const SourceManager &Sources = Unit.Context.getSourceManager();
  Result.Begin = Sources.getDecomposedExpansionLoc(Root.getBeginLoc()).second;
  Result.End = Sources.getDecomposedExpansionLoc(Root.getEndLoc()).second;
  Result.IsShared = Function->isExternallyVisible() ||
                    !Sources.isInMainFile(Root.getLocation());
  Result.Key = Unit.Keys.keyOf(*Function);
  Result.Type = Unit.Types.keyOfSignature(*Function);
  for (const ParmVarDecl *Parameter : Function->parameters()) {
    declare(*Parameter);
    Result.Parameters.push_back(nodeOf(*Parameter));
  }
  if (hasNodes(Function->getReturnType(), Unit))
    Result.Result = Result.NodeCount++;
}

Location FactBuilder::locate(SourceLocation Loc) const {
  Location Place = Loc.isValid() ? Unit.Where.locate(Loc) : Result.Where;
  if (Place.File == Result.Where.File)
    Place.File.clear();
  return Place;
}

void FactBuilder::add(Fact Added, SourceLocation Loc) {
  if (Added.Is == Fact::Escape &&
      (!Added.From || !Escaped.insert(Added.From).second))
    return;
  Added.Where = locate(Loc);
  Result.Facts.push_back(std::move(Added));
}

Node FactBuilder::define(Fact Added, SourceLocation Loc) {
  Added.To = Result.NodeCount++;
  add(std::move(Added), Loc);
  return Result.Facts.back().To;
}

Node FactBuilder::add(Call Added, QualType Returned, SourceLocation Loc) {
  if (hasNodes(Returned, Unit))
    Added.Result.Value = Result.NodeCount++;
  Added.Where = locate(Loc);
  return Result.Calls.emplace_back(std::move(Added)).Result.Value;
}

void FactBuilder::addUnknown(QualType Type, StringRef Construct,
                             SourceLocation Loc, Code Why) {
  if (const SymbolKey Key = Unit.Types.keyBehind(Type))
    add({.Is = Fact::Unknown, .Type = Key, .Name = Construct.str(), .Why = Why},
        Loc);
}

void FactBuilder::addReturn(const Expr &Returned) {
  if (Result.Result)
    add({.Is = Fact::Copy, .To = Result.Result, .From = take(Returned)},
        Returned.getExprLoc());
}

void FactBuilder::addEscape(const FunctionDecl &Function, SourceLocation Loc) {
  add({.Is = Fact::Escape, .From = valueOf({.Function = &Function}, Loc)}, Loc);
}

void FactBuilder::declare(const VarDecl &Local) {
  if (!Local.hasLocalStorage() || Variables.contains(&Local))
    return;
  // A buffer's node stands for its address, so that its bytes can be traced.
  const QualType Type = Local.getType();
  if (Type->isArrayType() && isByte(Unit.Context.getBaseElementType(Type)))
    Variables[&Local] = define({Fact::Copy}, Local.getLocation());
  else if (hasNodes(Type, Unit))
    Variables[&Local] = Result.NodeCount++;
}

void FactBuilder::expose(Node Local, SourceLocation Loc) {
  if (!Local || !Exposed.insert(Local).second)
    return;
  add({.Is = Fact::Escape, .From = Local}, Loc);
  add({.Is = Fact::Copy, .To = Local}, Loc);
}

void FactBuilder::give(const Expr &E, Operand Meaning) {
  if (!Meaning.Held && !Meaning.Field && !Meaning.Function)
    return;
  Indices[&E] = Operands.size();
  Operands.push_back({&E, Meaning});
}

std::optional<Operand> FactBuilder::take(const Expr &E, Operand::Category Is) {
  const auto Found = Indices.find(&E);
  if (Found == Indices.end() || Operands[Found->second].Meaning.Is != Is)
    return std::nullopt;
  Operands[Found->second].IsTaken = true;
  return Operands[Found->second].Meaning;
}

void FactBuilder::discard(const Stmt *S) {
  if (const auto Found = Indices.find(S); Found != Indices.end())
    Operands[Found->second].IsTaken = true;
}

void FactBuilder::forward(const Stmt *Child, const Expr &Parent) {
  if (const auto Found = Indices.find(Child); Found != Indices.end()) {
    discard(Child);
    give(Parent, Operands[Found->second].Meaning);
  }
}

/// The address of `a.b.c` is within a field of each of the records around it.
Node FactBuilder::addressOf(const MemberExpr &Field) {
  const QualType Type = Field.getType();
  const auto &Innermost = *cast<FieldDecl>(Field.getMemberDecl());
  const uint64_t Bytes = bytesOf(Type, Unit.Context).value_or(0);
  // An empty array that is not last only marks a place among the fields.
  const bool IsArray = Type->isArrayType() && (Bytes || mayRunOn(Innermost));
  const Node Address = Result.NodeCount++;
  for (const MemberExpr *Step = &Field; Step;) {
    const auto *Member = dyn_cast<FieldDecl>(Step->getMemberDecl());
    if (!Member || !ownerOf(*Member))
      break;
    add({.Is = IsArray ? Fact::ArrayAddress : Fact::FieldAddress,
         .To = Address,
         .Type = Unit.Types.keyOf(*ownerOf(*Member)),
         .Other = recordOf(Type) ? Unit.Types.keyOf(Type) : 0,
         .Number = IsArray && !Bytes ? UINT64_MAX : Bytes,
         .Name = nameOfField(*Member)},
        Field.getExprLoc());
    Step = Step->isArrow()
               ? nullptr
               : dyn_cast<MemberExpr>(Step->getBase()->IgnoreParenImpCasts());
  }
  return Address;
}

Node FactBuilder::valueOf(const Operand &Meaning, SourceLocation Loc) {
  if (Meaning.Field)
    return addressOf(*Meaning.Field);
  if (!Meaning.Function)
    return Meaning.Held;
  const FunctionDecl &Function = *Meaning.Function;
  const bool IsKnown = isStandard(Function) || Function.isPureVirtual();
  return define({.Is = Fact::FunctionAddress,
                 .Type = IsKnown ? 0 : Unit.Types.keyOfSignature(Function),
                 .Other = Unit.Keys.keyOf(Function),
                 .Name = plainName(Function)},
                Loc);
}

Node FactBuilder::take(const Expr &E) {
  if (const std::optional<Operand> Meaning = take(E, Operand::Value))
    return valueOf(*Meaning, E.getExprLoc());
  std::optional<int64_t> Number = evaluate(E, Unit.Context);
  if (E.getType()->isPointerType() &&
      E.IgnoreParenCasts()->isNullPointerConstant(
          Unit.Context, Expr::NPC_ValueDependentIsNotNull))
    Number = 0;
  return Number ? define({.Is = Fact::Constant,
                          .Number = static_cast<uint64_t>(*Number)},
                         E.getExprLoc())
                : 0;
}

void FactBuilder::abandon(const Given &Untaken) {
  const auto &[Giver, Meaning, IsTaken] = Untaken;
  // Without a cast, the address of a field is used as that field's type.
  if (Meaning.Field)
    return;
  const SourceLocation Loc = Giver->getExprLoc();
  if (Meaning.Is == Operand::Variable)
    expose(Meaning.Held, Loc);
  else if (Meaning.Is == Operand::Object && Meaning.Held)
    add({.Is = Fact::Access,
         .From = Meaning.Held,
         .Other = likenessOf(Giver->getType(), Unit.Context),
         .Number = bytesOf(Giver->getType(), Unit.Context).value_or(0)},
        Loc);
  else
    add({.Is = Fact::Escape, .From = valueOf(Meaning, Loc)}, Loc);
}

FunctionFacts FactBuilder::finish() {
  for (const Given &Each : Operands)
    if (!Each.IsTaken)
      abandon(Each);
  return std::move(Result);
}

} // namespace padlint
