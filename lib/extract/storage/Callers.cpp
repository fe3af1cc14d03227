// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/storage/Callers.h"
#include "ast/Statements.h"
#include "extract/storage/CallReader.h"
#include "extract/storage/Requests.h"
#include "model/Encoding.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Demangle/Demangle.h"

using namespace clang;

namespace padlint {

static bool isInLibrary(const Decl &D) {
  return D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation());
}

/// The canonical declarations of the library's functions that can allocate.
static llvm::DenseSet<const Decl *>
findAllocating(ArrayRef<const Decl *> Bodies) {
  llvm::DenseMap<const Decl *, SmallVector<const Decl *, 2>> CallersOf;
  SmallVector<const Decl *> Pending;
  for (const Decl *D : Bodies) {
    const auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function || !isInLibrary(*Function))
      continue;
    auto Note = [&](const Stmt &S) {
      if (const FunctionDecl *Callee = calleeOf(S)) {
        if (isDeclaredAllocator(*Callee) || isa<CXXNewExpr>(S))
          Pending.push_back(Function->getCanonicalDecl());
        else
          CallersOf[Callee->getCanonicalDecl()].push_back(
              Function->getCanonicalDecl());
      }
      return true;
    };
    walkStatements(Function->getBody(), Note);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        walkStatements(Initializer->getInit(), Note);
  }
  llvm::DenseSet<const Decl *> Found;
  while (!Pending.empty())
    if (const Decl *Next = Pending.pop_back_val(); Found.insert(Next).second)
      llvm::append_range(Pending, CallersOf[Next]);
  return Found;
}

void addCallers(ArrayRef<const Decl *> Bodies, ASTContext &Context,
                StoredTypes &Types, Places &Where, Program &Into) {
  const llvm::DenseSet<const Decl *> Allocating = findAllocating(Bodies);
  auto IsKept = [&](const Decl &D) {
    return !isInLibrary(D) || Allocating.contains(D.getCanonicalDecl());
  };
  ASTNameGenerator Mangler(Context);
  llvm::DenseMap<const Decl *, FunctionKey> Keys;
  auto KeyOf = [&](const FunctionDecl &Function) {
    const auto [Known, IsNew] = Keys.try_emplace(Function.getCanonicalDecl());
    if (IsNew && IsKept(Function))
      Known->second = stableHash(
          Mangler.getName(&Function),
          Function.isExternallyVisible()
              ? std::string()
              : Where.locate(Function.getCanonicalDecl()->getLocation()).File);
    return Known->second;
  };

  for (const Decl *D : Bodies) {
    if (!IsKept(*D))
      continue;
    Caller Result;
    Result.TargetId = Types.targetId();
    Result.InSystemHeader = isInLibrary(*D);
    if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
      Result.Key = KeyOf(*Function);
      Result.Name = debugName(*Function);
      Result.IsInstance = Function->isTemplateInstantiation() ||
                          Function->getTemplateInstantiationPattern();
      if (Result.IsInstance)
        Result.Signature =
            hashOfSignature(llvm::demangle(Mangler.getName(Function)));
    }
    readCalls(*D, KeyOf, Types, Where, Result);
    if (!Result.Calls.empty())
      Into.Callers.emplace(stableHash(Result), std::move(Result));
  }
}

} // namespace padlint
