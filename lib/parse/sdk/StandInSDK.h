// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Lets code for Apple's platforms parse where there is no SDK.

#ifndef PADLINT_PARSE_SDK_STANDINSDK_H
#define PADLINT_PARSE_SDK_STANDINSDK_H

#include "ast/UnknownMacros.h"
#include "parse/ParseOptions.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace padlint {

class ConditionWatcher;
struct ParseError;

/// Supplies padlint's own declarations for the headers that are missing, finds
/// the project's headers by name, and declares the unknown classes and
/// protocols that the errors of one parse reveal, for the next. A type that is
/// used by value gets a placeholder, which is marked so that no size rests on
/// it.
class StandInSDK {
public:
  StandInSDK(std::string MainFile, std::string Root);

  void attach(clang::CompilerInvocation &Invocation, FileSystem &Files);
  void watch(clang::Preprocessor &Reader);
  /// Returns whether there is now more to declare, so that the parse which
  /// ended in \p Errors should be run again.
  bool learn(const ParseErrors &Errors, const clang::ASTContext &Context);

  /// False for a file that needs nothing from an SDK.
  bool isInUse() const { return InUse; }
  /// Adds to \p Errors what the last parse had no way to know.
  void addGaps(ParseErrors &Errors);

  /// Adds to \p Into what was assumed and which of its own headers are missing.
  void report(StringRef Assumed, Program &Into) const;

private:
  bool mayExtendClass(StringRef Name) const;
  std::string prelude() const;
  void learnMacros(const ParseErrors &Errors, const clang::ASTContext &Context);
  void learnName(const ParseError &E, const clang::ASTContext &Context);
  size_t knowledge() const {
    return InUse + NeedsLibrary + Values.size() + Objects.size() +
           Pointees.size() + Classes.size() + Protocols.size() + Macros.size();
  }

  std::string MainFile;
  std::string Root;
  /// Kept from one parse to the next, since it indexes the whole project.
  FileSystem Finder;
  /// Owned by the preprocessor of the parse at hand.
  ConditionWatcher *Conditions = nullptr;
  /// Unknown types: those that are used by value, those of them that a property
  /// retains, and those behind a `*`.
  std::set<std::string> Values;
  std::set<std::string> Objects;
  std::set<std::string> Pointees;
  std::set<std::string> Classes;
  std::set<std::string> Protocols;
  /// Only the role and the form of each outlive a parse.
  std::map<std::string, UnknownMacro> Macros;
  /// Those in quotes, which no SDK would have supplied.
  std::set<std::string> MissingHeaders;
  bool InUse = false;
  bool MissedHeader = false;
  /// A header of the C++ standard library was not found.
  bool MissedLibrary = false;
  bool NeedsLibrary = false;
};

} // namespace padlint

#endif // PADLINT_PARSE_SDK_STANDINSDK_H
