// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Collects the facts of one declaration.

#ifndef PADLINT_EXTRACT_FACTBUILDER_H
#define PADLINT_EXTRACT_FACTBUILDER_H

#include "extract/ShapeCollector.h"

#include "clang/AST/Expr.h"

namespace padlint {

/// What the declarations of one translation unit share.
struct Extraction {
  Extraction(clang::ASTContext &Context, const std::string &Root,
             Program &Into);

  clang::ASTContext &Context;
  Program &Out;
  Places Where;
  UseRecorder Uses;
  Symbols Keys;
  ShapeCollector Types;
};

/// What an expression stands for, until its parent takes it.
struct Operand {
  enum Category : uint8_t {
    /// The value in Held, or else the address of Field or Function.
    Value,
    /// The object at that address.
    Object,
    /// The local variable Held.
    Variable,
  };

  Category Is = Value;
  Node Held = 0;
  const clang::MemberExpr *Field = nullptr;
  const clang::FunctionDecl *Function = nullptr;
};

/// Expressions are visited after their children. Each may give an operand, and
/// a parent that knows what it does with that operand takes it. Whatever is
/// never taken escapes. So a construct, type or attribute that nobody has
/// thought of makes a record unproven, and never proven.
class FactBuilder {
public:
  FactBuilder(Extraction &Unit, const clang::Decl &Root);

  Extraction &unit() const { return Unit; }

  /// Adds \p Added, and returns the new node that it sets.
  Node define(Fact Added, clang::SourceLocation Loc);
  void add(Fact Added, clang::SourceLocation Loc);
  /// Returns the node of the result, if that is of a type that has one.
  Node add(Call Added, clang::QualType Returned, clang::SourceLocation Loc);
  /// Notes that the records which \p Type names take part in \p Construct.
  void addUnknown(clang::QualType Type, StringRef Construct,
                  clang::SourceLocation Loc, Code Why = Code::UnknownConstruct);
  void addReturn(const clang::Expr &Returned);
  /// Notes that \p Function may be called from anywhere.
  void addEscape(const clang::FunctionDecl &Function,
                 clang::SourceLocation Loc);

  /// Gives \p Local a node, if its type has one.
  void declare(const clang::VarDecl &Local);
  Node nodeOf(const clang::ValueDecl &Local) const {
    return Variables.lookup(&Local);
  }
  /// Notes that code without facts can read and write the variable \p Local.
  void expose(Node Local, clang::SourceLocation Loc);

  void give(const clang::Expr &E, Operand Meaning);
  void give(const clang::Expr &E, Node Value) { give(E, {.Held = Value}); }
  bool has(const clang::Expr &E) const { return Indices.contains(&E); }
  /// Takes the operand of \p E, if it has one of the category \p Is.
  std::optional<Operand> take(const clang::Expr &E, Operand::Category Is);
  /// Takes the value of \p E.
  Node take(const clang::Expr &E);
  /// Makes the operand of \p Child that of \p Parent.
  void forward(const clang::Stmt *Child, const clang::Expr &Parent);
  /// Takes the operand of \p S, of which nothing more becomes.
  void discard(const clang::Stmt *S);

  FunctionFacts finish();

private:
  struct Given {
    const clang::Expr *Giver;
    Operand Meaning;
    bool IsTaken = false;
  };

  Location locate(clang::SourceLocation Loc) const;
  Node addressOf(const clang::MemberExpr &Field);
  Node valueOf(const Operand &Meaning, clang::SourceLocation Loc);
  void abandon(const Given &Untaken);

  Extraction &Unit;
  FunctionFacts Result;
  llvm::DenseMap<const clang::ValueDecl *, Node> Variables;
  std::vector<Given> Operands;
  llvm::DenseMap<const clang::Stmt *, size_t> Indices;
  llvm::DenseSet<Node> Escaped;
  llvm::DenseSet<Node> Exposed;
};

/// Whether values of \p Type get nodes: it is an integer that can hold a size,
/// or a pointer to memory or to numbers.
bool hasNodes(clang::QualType Type, Extraction &Unit);

} // namespace padlint

#endif // PADLINT_EXTRACT_FACTBUILDER_H
