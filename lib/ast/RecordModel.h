// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns struct, union and class definitions into the plain model.

#ifndef PADLINT_AST_RECORDMODEL_H
#define PADLINT_AST_RECORDMODEL_H

#include "ast/Names.h"
#include "ast/ParseErrors.h"
#include "ast/Pass.h"
#include "ast/Places.h"
#include "facts/Program.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class CXXRecordDecl;
} // namespace clang

namespace padlint {

/// What stands for Clang's layout of \p Partial, which has omissions.
ObservedLayout unobserved(const Record &Partial);

class RecordModeller {
public:
  RecordModeller(const ParsedUnit &Unit, Places &Where, Program &Into);

  /// Adds \p Declaration and its parts to the program. If it has no layout
  /// that can be trusted, adds a problem instead.
  std::optional<RecordId> add(const clang::RecordDecl &Declaration);

  /// Describes \p Members, which are written between \p Braces, and appends
  /// them to \p Into. Fails at the first that did not parse.
  Error addFields(ArrayRef<const clang::FieldDecl *> Members,
                  clang::SourceRange Braces, FieldNamer &Name, Record &Into);

  /// Whether \p Member of \p Holder can be laid out. If it cannot for want of
  /// an SDK, \p Holder gets the reason as an omission.
  bool isKnown(const clang::FieldDecl &Member, const RecordGaps &Undecided,
               Record &Holder);

  /// Gives \p Whole an omission for each of its parts that has some.
  void inheritOmissions(Record &Whole) const;

  /// Notes that the record \p R, of which the header is filled in, is left out.
  void skip(const Record &R, Error Damage);

  /// A key of Program::Targets.
  uint64_t targetId() const { return TargetId; }

private:
  /// Rough totals, by which a record is refused before anything lays it out.
  struct Bulk {
    double Bits = 0;
    double BasePaths = 1;
  };

  Record describeHeader(const clang::RecordDecl &Definition);
  Error describeContents(const clang::RecordDecl &Definition, Record &Into);
  void addGCCFacts(const clang::RecordDecl &Definition, Record &Into);
  Expected<ClassTraits> describeClass(const clang::CXXRecordDecl &Class);
  Expected<Field> describeField(const clang::FieldDecl &Member);
  SmallVector<const clang::FieldDecl *, 32>
  findKnownFields(const clang::RecordDecl &Definition, Record &Into);
  Bulk estimate(const Record &R) const;
  ObservedLayout askClang(const clang::RecordDecl &Definition);

  const clang::ASTContext &Context;
  Places &Where;
  const ParseErrors &Errors;
  bool SystemHeaders;
  BuildCompiler Builder;
  Program &Out;
  uint64_t TargetId;
  llvm::DenseMap<const clang::RecordDecl *, std::optional<RecordId>> Known;
  llvm::DenseMap<RecordId, Bulk> Bulks;
};

} // namespace padlint

#endif // PADLINT_AST_RECORDMODEL_H
