// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where the searches for order-dependent code leave what they find.

#ifndef PADLINT_USES_USERECORDER_H
#define PADLINT_USES_USERECORDER_H

#include "ast/Places.h"
#include "ast/Types.h"
#include "model/Program.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/DenseMap.h"

namespace padlint {

class UseRecorder {
public:
  UseRecorder(clang::ASTContext &Context, Places &Where, Program &Into)
      : Context(Context), Where(Where), Out(Into) {}

  clang::ASTContext &context() const { return Context; }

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

private:
  void addFact(const clang::RecordDecl *Record, OrderFact Fact,
               clang::SourceLocation Loc);

  clang::ASTContext &Context;
  Places &Where;
  Program &Out;
  llvm::DenseMap<const clang::RecordDecl *, std::optional<SiteId>> Sites;
};

} // namespace padlint

#endif // PADLINT_USES_USERECORDER_H
