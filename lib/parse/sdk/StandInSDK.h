// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Lets code for Apple's platforms parse where there is no SDK.

#ifndef PADLINT_PARSE_SDK_STANDINSDK_H
#define PADLINT_PARSE_SDK_STANDINSDK_H

#include "parse/ParseOptions.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace padlint {

/// Supplies padlint's own declarations for the headers that are missing, finds
/// the project's headers by name, and declares the unknown classes and
/// protocols that the errors of one parse reveal, for the next. A type that is
/// used by value is never made up.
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
  /// Adds to \p Into what was assumed and which of its own headers are missing.
  void report(StringRef Assumed, Program &Into) const;

private:
  std::string prelude() const;
  size_t knowledge() const {
    return InUse + Pointees.size() + Classes.size() + Protocols.size() +
           Macros.size();
  }

  std::string MainFile;
  std::string Root;
  /// Kept from one parse to the next, since it indexes the whole project.
  FileSystem Finder;
  std::set<std::string> Pointees;
  std::set<std::string> Classes;
  std::set<std::string> Protocols;
  /// What each unknown macro of an @implementation is taken to stand for.
  std::map<std::string, std::string> Macros;
  /// Those in quotes, which no SDK would have supplied.
  std::set<std::string> MissingHeaders;
  bool InUse = false;
  bool MissedHeader = false;
};

} // namespace padlint

#endif // PADLINT_PARSE_SDK_STANDINSDK_H
