// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// One way to parse a file. It prepares a run of Clang, and then reviews it.

#ifndef PADLINT_PARSE_STRATEGY_H
#define PADLINT_PARSE_STRATEGY_H

#include "ast/ParseErrors.h"
#include "parse/MacroDependencies.h"
#include "parse/ParseOptions.h"
#include "clang/AST/ASTConsumer.h"
#include <array>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace padlint {

/// The file at hand, and how it has fared so far.
struct ParseTask {
  const Command &Compile;
  const ParseOptions &Options;
  const clang::CompilerInvocation &Invocation;
  StringRef MainText;
  /// Those of the first strategy that fell back, if one has.
  const ParseErrors *EarlierErrors = nullptr;

  bool isFirstTry() const { return !EarlierErrors; }
  BuildCompiler builder() const;
};

/// A run of Clang that has ended, while its AST is alive.
struct FinishedRun {
  ParseErrors &Errors;
  const clang::ASTContext &Context;
  const MacroDependencies &Watched;
};

enum class Review : uint8_t {
  Accept,
  /// The strategy has learnt something that this run lacked.
  Retry,
  /// Try the next strategy. If none accepts, the first result stands.
  FallBack,
};

/// One object serves all the files of a worker, one after the other.
class Strategy {
public:
  virtual ~Strategy() = default;

  virtual StringRef name() const = 0;

  /// Whether to try this on \p Task, which lasts until conclude() returns.
  virtual bool takes(const ParseTask &Task) = 0;

  /// Sets up one run. Both arguments are that run's own.
  virtual void prepare(clang::CompilerInvocation &, FileSystem &) {}

  /// Gives what is to follow the run, and to choose the bodies that it skips.
  virtual std::unique_ptr<clang::ASTConsumer> watch(clang::CompilerInstance &) {
    return std::make_unique<clang::ASTConsumer>();
  }

  virtual Review review(const FinishedRun &Run) {
    return Run.Errors.all().empty() ? Review::Accept : Review::FallBack;
  }

  /// Those of a precompiled header of the user's that the run started after.
  virtual const IncludeGraph *precompiledIncludes() const { return nullptr; }
  /// Called with the file's result, whichever strategy gave it.
  virtual void conclude(Program &) {}
};

std::unique_ptr<Strategy> makeWithoutSDKStrategy();
std::unique_ptr<Strategy> makeHideCodeStrategy();
std::unique_ptr<Strategy> makeShareLibraryStrategy();
std::unique_ptr<Strategy> makePlainStrategy();
std::unique_ptr<Strategy> makeFreestandingStrategy();
std::unique_ptr<Strategy> makeWithoutPrefixStrategy();
std::unique_ptr<Strategy> makeClangModulesStrategy();
std::unique_ptr<Strategy> makeThoroughStrategy();

/// In the order in which they are tried.
inline constexpr std::array StrategyFactories{
    makeWithoutSDKStrategy,   makeHideCodeStrategy,
    makeShareLibraryStrategy, makePlainStrategy,
    makeFreestandingStrategy, makeWithoutPrefixStrategy,
    makeClangModulesStrategy, makeThoroughStrategy};

} // namespace padlint

#endif // PADLINT_PARSE_STRATEGY_H
