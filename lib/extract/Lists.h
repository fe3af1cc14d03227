// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds the lists in the source that follow a record's field order.

#ifndef PADLINT_EXTRACT_LISTS_H
#define PADLINT_EXTRACT_LISTS_H

#include "extract/UseRecorder.h"

namespace clang {
class CXXConstructExpr;
class CXXConstructorDecl;
class CXXParenListInitExpr;
class DecompositionDecl;
class InitListExpr;
} // namespace clang

namespace padlint {

/// \p List is the semantic form of a list that has braces of its own. Adds it,
/// and the lists within it whose braces are elided.
void addBracedLists(const clang::InitListExpr &List, UseRecorder &Uses);
void addParenthesisedList(const clang::CXXParenListInitExpr &List,
                          UseRecorder &Uses);
/// In a template, the same text may also initialize an aggregate.
void addArgumentList(const clang::CXXConstructExpr &Construction,
                     UseRecorder &Uses);

void addConstructorList(const clang::CXXConstructorDecl &Constructor,
                        UseRecorder &Uses);
void addBindingList(const clang::DecompositionDecl &Bindings,
                    UseRecorder &Uses);
} // namespace padlint

#endif // PADLINT_EXTRACT_LISTS_H
