// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The precompiled header of the code that reads the AST.

#ifndef PADLINT_CMAKE_PCH_AST_H
#define PADLINT_CMAKE_PCH_AST_H

#include "Support.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"

#endif // PADLINT_CMAKE_PCH_AST_H
