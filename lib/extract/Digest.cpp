// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Digest.h"

#include "ast/Names.h"
#include "extract/Pointers.h"
#include "model/Encoding.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/ODRHash.h"

#include <numeric>

using namespace clang;

namespace padlint {

static unsigned hashAsWritten(QualType Type) {
  ODRHash Hash;
  Hash.AddQualType(Type);
  return Hash.CalculateHash();
}

uint64_t Digest::hashOf(QualType Type) {
  const QualType Plain = Type.getCanonicalType();
  const auto [Entry, IsNew] = Known.try_emplace(Plain.getAsOpaquePtr());
  if (IsNew)
    Entry->second = hashAsWritten(Plain);
  return Entry->second;
}

/// Instances of one template are one overload, whatever their arguments.
uint64_t Digest::hashOf(const FunctionDecl &Callee) {
  const FunctionDecl *Pattern =
      Callee.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  const FunctionDecl &Written = Pattern ? *Pattern : Callee;
  const auto [Entry, IsNew] = Known.try_emplace(&Written);
  if (IsNew) {
    std::string Name;
    llvm::raw_string_ostream Stream(Name);
    Written.printQualifiedName(Stream, reportPolicy(Context));
    Entry->second = stableHash(Name, hashAsWritten(Written.getType()));
  }
  return Entry->second;
}

void Digest::add(const Expr &E) {
  const FunctionDecl *Callee = nullptr;
  if (const auto *Called = dyn_cast<CallExpr>(&E))
    Callee = Called->getDirectCallee();
  else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    Callee = Construction->getConstructor();
  if (Callee && !Callee->isDefaulted())
    Callees.insert(hashOf(*Callee));

  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&E)) {
    if (isa<DeclRefExpr, MemberExpr, CallExpr>(Cast->IgnoreParenCasts()))
      Conversions.insert(stableHash(Cast->getCastKind(), hashOf(E.getType())));
  } else if (isa<DeclRefExpr, CallExpr, ExplicitCastExpr>(E)) {
    Values.insert(stableHash(hashOf(E.getType())));
  }
  if (isa<DeclRefExpr, ConstantExpr, SubstNonTypeTemplateParmExpr,
          TypeTraitExpr, ConceptSpecializationExpr, RequiresExpr,
          CXXNoexceptExpr>(E))
    if (const std::optional<int64_t> Value = evaluate(E, Context)) {
      const auto *Name = dyn_cast<DeclRefExpr>(&E);
      Values.insert(
          stableHash(*Value, Name ? Name->getNameInfo().getAsString() : ""));
    }
}

void Digest::finish(FunctionFacts &Into) {
  auto Sum = [](llvm::DenseSet<uint64_t> Hashes) {
    return std::accumulate(Hashes.begin(), Hashes.end(), uint64_t{0});
  };
  Into.CalleeDigest = Sum(std::exchange(Callees, {}));
  Into.ValueDigest = Sum(std::exchange(Values, {}));
  Into.ConversionDigest = Sum(std::exchange(Conversions, {}));
}

} // namespace padlint
