// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads statements as moves of addresses between holders. Expressions.cpp,
/// Calls.cpp and Statements.cpp each have a part of the class.

#ifndef PADLINT_USES_ROUTINES_EVALUATOR_H
#define PADLINT_USES_ROUTINES_EVALUATOR_H

#include "uses/routines/RoutineBuilder.h"
#include "clang/AST/Expr.h"

namespace clang {
class AsmStmt;
class CXXNewExpr;
} // namespace clang

namespace padlint {

/// Each expression must be evaluated once, since that is what notes its steps.
class Evaluator {
public:
  explicit Evaluator(RoutineBuilder &Out) : Out(Out), AST(Out.context().AST) {}

  void run(const clang::Stmt *S);
  /// Gives \p Value, which may be a list, to the variable or field \p Name.
  void initialize(const clang::ValueDecl &Name, const clang::Expr *Value);
  void declare(const clang::VarDecl &Variable);

private:
  // Statements.cpp
  void runAssembly(const clang::AsmStmt &Assembly);
  void store(HolderId To, clang::QualType Type, const clang::Expr *Value);
  void fillRecord(const clang::RecordDecl &Record,
                  ArrayRef<clang::Expr *> Values,
                  const clang::FieldDecl *UnionMember);
  void capture(const clang::ValueDecl &Variable, clang::SourceLocation Loc);
  HolderId close(const clang::Expr &Closure);

  // Expressions.cpp
  /// What \p E yields. For an object, that is its address.
  HolderId value(const clang::Expr *E);
  HolderId address(const clang::Expr &Object);
  HolderId addressOfName(const clang::Expr &Object,
                         const clang::ValueDecl &Name);
  /// What the object \p Written holds, which is about to be read or written.
  HolderId access(const clang::Expr &Written, Step::Kind How = Step::Access);
  const clang::ValueDecl *enterName(const clang::Expr &Object);
  HolderId cast(const clang::CastExpr &Cast);
  HolderId convert(HolderId From, clang::QualType FromObject,
                   clang::QualType ToObject, clang::SourceLocation Loc,
                   Step::Kind Is = Step::Assign);
  HolderId unary(const clang::UnaryOperator &Operator);
  HolderId binary(const clang::BinaryOperator &Operator);
  HolderId advance(HolderId Base, const clang::Expr &Offset, bool Subtracts,
                   HolderId Into = 0);
  HolderId either(HolderId A, HolderId B, clang::SourceLocation Loc);
  HolderId other(const clang::Expr &E);
  HolderId wrapper(const clang::Expr &E);

  // Calls.cpp
  HolderId call(const clang::CallExpr &Site);
  std::optional<HolderId> callLike(const clang::Expr &E);
  HolderId callBuiltin(const clang::Expr &Site,
                       ArrayRef<const clang::Expr *> Arguments);
  HolderId finishCall(Call C, const clang::Decl *Callee,
                      ArrayRef<const clang::Expr *> Arguments,
                      const clang::Expr &Site);
  HolderId argument(const clang::Expr &Pointer,
                    ArrayRef<const clang::Expr *> Later);
  HolderId construct(const clang::CXXNewExpr &New);
  HolderId variableArguments();

  RoutineBuilder &Out;
  clang::ASTContext &AST;
  /// The calls whose results are only tested for zero, and the records that the
  /// results of others are taken for.
  llvm::DenseSet<const clang::Expr *> Tested;
  llvm::DenseMap<const clang::Expr *, const clang::RecordDecl *> TakenFor;
  /// Inside the arguments of a call that yields memory.
  bool IsSizingMemory = false;
};

/// The name of \p Function in the table of known functions.
std::string tableName(const clang::FunctionDecl &Function);

} // namespace padlint

#endif // PADLINT_USES_ROUTINES_EVALUATOR_H
