// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where the searches for order-dependent code leave what they find.

#ifndef PADLINT_EXTRACT_USERECORDER_H
#define PADLINT_EXTRACT_USERECORDER_H

#include "ast/Places.h"
#include "ast/Types.h"
#include "facts/Program.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"

namespace padlint {

class UseRecorder {
public:
  UseRecorder(clang::ASTContext &Context, Places &Where, Program &Into)
      : Context(Context), Where(Where), Out(Into) {}

  clang::ASTContext &context() const { return Context; }

  /// The lists from now on are in \p D.
  void enter(const clang::Decl &D) { Owner = &D; }

  /// The identity of \p Record, if it is one that `fix` could reorder.
  std::optional<SiteId> siteOf(const clang::RecordDecl *Record);

  void freeze(const clang::RecordDecl *Record, const Reason &Why,
              clang::SourceLocation Loc);
  /// Freezes each record of which an object of \p Type holds the bytes.
  void freezeAll(clang::QualType Type, const Reason &Why,
                 clang::SourceLocation Loc);
  /// Holds \p Last, and the fields before it, in place.
  void pinThrough(const clang::FieldDecl &Last, const Reason &Why,
                  clang::SourceLocation Loc);
  void keepOrder(const clang::FieldDecl &First, const clang::FieldDecl &Second,
                 const Reason &Why, clang::SourceLocation Loc);

  /// The fields from \p First to \p Last stay side by side.
  void keepTogether(const clang::FieldDecl &First, const clang::FieldDecl &Last,
                    const Reason &Why, clang::SourceLocation Loc);

  /// A list for \p Record whose elements are between \p Begin and \p End, which
  /// are places where text is spelled.
  std::optional<OrderedList> startList(const clang::RecordDecl *Record,
                                       clang::SourceLocation Loc,
                                       clang::SourceLocation Begin,
                                       clang::SourceLocation End);
  void add(OrderedList List) { Out.Lists.insert(std::move(List)); }
  /// Notes a list whose order no record decides, such as an array's. It starts
  /// \p Skipped bytes after \p Loc. A record that shares its text must stay.
  void addOtherList(clang::SourceLocation Loc, unsigned Skipped = 0);
  /// Notes that this expansion of a macro has been added as a list.
  void claim(clang::FileID Expansion) { Claimed.insert(Expansion); }
  /// Notes the expansions that nobody has claimed as other lists.
  void finish();

private:
  std::string nameSharedText(clang::SourceLocation Loc,
                             clang::SourceLocation Begin) const;
  void addFact(const clang::RecordDecl *Record, OrderFact Fact,
               clang::SourceLocation Loc);

  clang::ASTContext &Context;
  Places &Where;
  Program &Out;
  const clang::Decl *Owner = nullptr;
  llvm::DenseMap<const clang::RecordDecl *, std::optional<SiteId>> Sites;
  llvm::DenseSet<clang::FileID> Claimed;
  llvm::DenseSet<clang::SourceLocation> OtherLists;
};

} // namespace padlint

#endif // PADLINT_EXTRACT_USERECORDER_H
