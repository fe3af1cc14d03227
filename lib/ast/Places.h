// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Turns Clang's source locations into ones that outlive a translation unit.

#ifndef PADLINT_AST_PLACES_H
#define PADLINT_AST_PLACES_H

#include "model/Record.h"
#include "clang/Basic/SourceLocation.h"
#include <map>

namespace clang {
class FileEntryRef;
class ObjCInterfaceDecl;
class RecordDecl;
class SourceManager;
} // namespace clang

namespace padlint {

class Places {
public:
  /// Files under \p Root are named relative to it.
  Places(const clang::SourceManager &Sources, std::string Root)
      : Sources(Sources), Root(std::move(Root)) {}

  /// The one name of \p File, by whatever path it was reached. Empty for text
  /// that the compiler made up.
  const std::string &nameOf(clang::FileID File);
  std::string nameOf(clang::FileEntryRef Entry) const;

  /// Where \p Loc is written or, inside a macro, where that is used.
  Location locate(clang::SourceLocation Loc);
  /// Where \p Loc is written in each macro that brings it there, innermost
  /// first.
  std::vector<Location> locateInMacros(clang::SourceLocation Loc);
  unsigned lineOf(clang::SourceLocation Loc) const;

  /// The offset in \p File of \p Loc, or of the macro or #include that brings
  /// it there.
  std::optional<unsigned> positionIn(clang::FileID File,
                                     clang::SourceLocation Loc) const;

  Authorship authorOf(clang::SourceLocation Loc);
  SiteId siteOf(const clang::RecordDecl &Definition);
  SiteId siteOf(const clang::ObjCInterfaceDecl &Definition);

private:
  const clang::SourceManager &Sources;
  std::string Root;
  std::map<clang::FileID, std::string> Names;
};

/// The definition of \p Record as it is written: for an instantiation, the
/// template's.
const clang::RecordDecl &writtenDefinition(const clang::RecordDecl &Record);

/// The folder of the headers that padlint supplies. No such folder exists.
inline constexpr StringRef BuiltinFolder = "/padlint-builtin";

} // namespace padlint

#endif // PADLINT_AST_PLACES_H
