// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A collection pass turns a finished AST into plain values. The command, the
/// plugins and the language server all run the same ones.

#ifndef PADLINT_AST_PASS_H
#define PADLINT_AST_PASS_H

#include "ast/IncludeGraph.h"
#include "facts/Program.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace padlint {

class ParseErrors;

struct CollectOptions {
  /// Files under this folder are named relative to it.
  std::string Root;
  bool SystemHeaders = false;
  /// Whether to fill Program::References.
  bool References = false;
};

/// How the build's own compiler differs from the Clang that parses.
struct BuildCompiler {
  /// Zero unless it is GCC.
  unsigned GCCMajor = 0;
  /// The code was parsed with other version macros than it has.
  bool HasOtherMacros = false;
  /// It would find a C library, whether or not Clang has.
  bool IsHosted = false;
  /// See GCCDialect.
  bool PacksAll = false;
};

struct ParsedUnit {
  clang::ASTContext &Context;
  const clang::Preprocessor &Macros;
  const ParseErrors &Errors;
  const CollectOptions &Options;
  /// The main file as it is written, with nothing hidden.
  StringRef MainText;
  BuildCompiler Builder = {};
  /// Those that no pass could watch.
  const IncludeGraph *PrecompiledIncludes = nullptr;
};

/// One object serves one translation unit.
class Pass {
public:
  virtual ~Pass() = default;

  /// Called before the parse, for what leaves no trace in the AST.
  virtual void watch(clang::Preprocessor &) {}

  /// \p Into has the results of the passes before this one.
  virtual void collect(const ParsedUnit &Unit, Program &Into) = 0;
};

} // namespace padlint

#endif // PADLINT_AST_PASS_H
