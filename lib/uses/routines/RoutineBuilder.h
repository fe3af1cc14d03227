// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Keeps the holders, steps and calls of one routine as they are found.

#ifndef PADLINT_USES_ROUTINES_ROUTINEBUILDER_H
#define PADLINT_USES_ROUTINES_ROUTINEBUILDER_H

#include "uses/routines/ShapeCollector.h"

namespace padlint {

/// What the routines of one translation unit share.
struct RoutineContext {
  clang::ASTContext &AST;
  Places &Where;
  Symbols &Keys;
  ShapeCollector &Shapes;
  /// The functions and blocks that have been mentioned, and are yet to be read.
  SmallVectorImpl<const clang::Decl *> &Pending;
  std::set<std::string> &AssemblyWords;
};

/// Any HolderId that it gives or takes may be zero, and then nothing is noted.
class RoutineBuilder {
public:
  RoutineBuilder(const RoutineContext &Context, const clang::Decl &Owner);

  const RoutineContext &context() const { return Context; }
  Routine &routine() { return Result; }
  /// A library keeps objects in arrays of bytes all the time, and never looks.
  bool isInSystemHeader() const { return InSystemHeader; }

  /// A temporary for a value of \p Type, or for the address of an \p Object.
  HolderId temporary(clang::QualType Type);
  HolderId addressOf(clang::QualType Object);
  HolderId temporaryLike(HolderId Model);
  HolderId record(const clang::RecordDecl *Record);
  /// What the variable or field \p Name holds. For an array of numbers, its
  /// address.
  HolderId storage(const clang::ValueDecl &Name);
  /// Likewise, as another function sees a variable that it has captured.
  HolderId sharedStorage(const clang::ValueDecl &Name);
  /// One holder of the form Void for the whole program.
  HolderId shared(SymbolKey Key, StringRef Name);
  HolderId function(const clang::Decl &Function, StringRef Name);

  bool has(HolderId Id, Form Is) const {
    return Id && Result.Holders[Id - 1].Is == Is;
  }
  void noteMeasured(const clang::RecordDecl *Record);

  void step(Step::Kind Is, HolderId From, HolderId To,
            clang::SourceLocation Loc, StringRef Name = "",
            SymbolKey Symbol = 0);
  void mark(Step::Kind Is, HolderId Id, clang::SourceLocation Loc) {
    step(Is, Id, 0, Loc);
  }
  void add(Call C, clang::SourceLocation Loc);

  /// Drops the holders that nothing refers to.
  Routine finish();

private:
  HolderId add(std::optional<Holder> H,
               const clang::RecordDecl *Record = nullptr);
  HolderId named(const clang::ValueDecl &Name, bool IsShared);
  Location locate(clang::SourceLocation Loc);

  const RoutineContext &Context;
  const clang::Decl &Owner;
  bool InSystemHeader;
  Routine Result;
  llvm::DenseMap<std::pair<const clang::Decl *, unsigned>, HolderId> Known;
  llvm::DenseMap<HolderId, const clang::RecordDecl *> Records;
};

} // namespace padlint

#endif // PADLINT_USES_ROUTINES_ROUTINEBUILDER_H
