// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds what declarations need from the order of a record's fields.

#ifndef PADLINT_AST_ORDERFACTS_H
#define PADLINT_AST_ORDERFACTS_H

#include "ast/Places.h"
#include "model/Use.h"
#include <set>

namespace clang {
class CXXConstructorDecl;
class CXXCtorInitializer;
class FieldDecl;
class ObjCInterfaceDecl;
class StaticAssertDecl;
} // namespace clang

namespace padlint {

using FactSet = std::set<OrderFact>;

/// The records whose size or offsets \p Assertion states.
void addAssertionFacts(const clang::StaticAssertDecl &Assertion, Places &Where,
                       FactSet &Into);

/// The fields of \p Definition that follow others because of their types, their
/// default initializers or a defaulted comparison.
void addMemberFacts(const clang::RecordDecl &Definition, Places &Where,
                    FactSet &Into);

/// The same for the C++ objects among the ivars of \p Class, which is \p Site.
void addIvarFacts(const clang::ObjCInterfaceDecl &Class, SiteId Site,
                  FactSet &Into);

/// The fields that follow others because of how \p Constructor initializes
/// them.
void addConstructorFacts(const clang::CXXConstructorDecl &Constructor,
                         Places &Where, FactSet &Into);

/// The field of the class itself that \p Initializer sets, or null for a base.
const clang::FieldDecl *
outermostField(const clang::CXXCtorInitializer &Initializer);

} // namespace padlint

#endif // PADLINT_AST_ORDERFACTS_H
