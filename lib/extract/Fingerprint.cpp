// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Fingerprint.h"
#include "ast/Names.h"
#include "extract/Symbols.h"
#include "extract/UseRecorder.h"
#include "model/Encoding.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace padlint {

static uint64_t fingerprintMembers(const Expr &List, ArrayRef<Expr *> Values,
                                   const FieldDecl *UnionMember) {
  uint64_t Sum = 0;
  auto Add = [&](const std::string &Name) {
    if (Values.empty())
      return;
    if (const uint64_t Value = fingerprint(Values.front()))
      Sum += stableHash(Name, Value);
    Values = Values.drop_front();
  };
  const RecordDecl *Record =
      List.getType()->isArrayType() ? nullptr : recordOf(List.getType());
  if (UnionMember) {
    Add(nameOfField(*UnionMember));
  } else if (Record) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      for (const unsigned Index : llvm::seq(Class->getNumBases()))
        Add(std::to_string(Index));
    FieldNamer Name;
    for (const FieldDecl *Member : Record->fields())
      if (const std::string Label = Name(*Member); !Member->isUnnamedBitField())
        Add(Label);
  }
  for (size_t Index = 0; !Values.empty(); ++Index)
    Add(std::to_string(Index));
  return Sum;
}

/// What sets \p S apart from other nodes of its class with the same children.
static std::string payloadOf(const Stmt &S) {
  // A literal from a macro may be __LINE__, which edits change.
  if (const auto *Number = dyn_cast<IntegerLiteral>(&S);
      Number && Number->getLocation().isFileID())
    return toString(Number->getValue(), 16, /*Signed=*/false);
  if (const auto *Number = dyn_cast<FloatingLiteral>(&S))
    return toString(Number->getValue().bitcastToAPInt(), 16, /*Signed=*/false);
  if (const auto *Character = dyn_cast<CharacterLiteral>(&S))
    return std::to_string(Character->getValue());
  if (const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(&S))
    return Truth->getValue() ? "true" : "false";
  if (const auto *Text = dyn_cast<clang::StringLiteral>(&S);
      Text && Text->getBeginLoc().isFileID())
    return Text->getBytes().str();
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S);
      Name && Name->getLocation().isFileID())
    return (Name->getDecl()->getParentFunctionOrMethod() ? "" : "::") +
           plainName(*Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return Member->getMemberNameInfo().getAsString();
  if (const auto *Operator = dyn_cast<BinaryOperator>(&S))
    return Operator->getOpcodeStr().str();
  if (const auto *Operator = dyn_cast<UnaryOperator>(&S))
    return UnaryOperator::getOpcodeStr(Operator->getOpcode()).str();
  return {};
}

uint64_t fingerprint(const Stmt *Initializer) {
  if (const auto *Value = dyn_cast_or_null<Expr>(Initializer))
    Initializer = Value->IgnoreImplicit();
  if (const auto *Default = dyn_cast_or_null<CXXDefaultInitExpr>(Initializer))
    return fingerprint(Default->getExpr());
  if (!Initializer || isa<ImplicitValueInitExpr, NoInitExpr>(Initializer))
    return 0;
  if (const auto *Number = dyn_cast<IntegerLiteral>(Initializer);
      Number && Number->getValue().isZero())
    return 0;
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(Initializer);
      Construction && Construction->getConstructor()->isDefaultConstructor())
    return 0;
  if (const auto *List = dyn_cast<InitListExpr>(Initializer))
    return fingerprintMembers(*List, List->inits(),
                              List->getInitializedFieldInUnion());
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(Initializer))
    return fingerprintMembers(*List, List->getInitExprs(),
                              List->getInitializedFieldInUnion());

  uint64_t Hash =
      stableHash(Initializer->getStmtClass(), payloadOf(*Initializer));
  // The lists in a closure's body have fingerprints of their own.
  if (!isa<LambdaExpr>(Initializer))
    for (const Stmt *Part : Initializer->children())
      Hash = stableHash(Hash, fingerprint(Part));
  return Hash;
}

} // namespace padlint
