// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Judges the unparsed statements of one file.

#ifndef PADLINT_FIX_UNSEEN_INSPECTOR_H
#define PADLINT_FIX_UNSEEN_INSPECTOR_H

#include "fix/unseen/Statements.h"
#include "fix/unseen/Suspicions.h"
#include "model/Text.h"

namespace padlint {

class Inspector {
public:
  Inspector(StringRef File, StringRef Text, const Vocabulary &Names,
            const KnownFunctions &Known, std::vector<Suspicion> &Into)
      : File(File), Positions(Text), Names(Names), Known(Known), Out(Into) {}

  /// Call in the order of the file, since a statement can declare names.
  void inspect(const Statement &S);

private:
  using Tokens = ArrayRef<TextToken>;

  Meaning meaningOf(const TextToken &Token) const;
  Meaning meaningOf(Tokens Some) const;
  void learnDeclarations(const Statement &S);
  void learnFunction(Tokens Declarator, const SiteSet &Result);
  SiteSet findListOwners(const Statement &S, size_t Open, Tokens List) const;
  void inspectLists(const Statement &S);
  void inspectConstructor(Tokens All);
  void inspectCall(const TextToken &Callee, Tokens Arguments);
  void inspectAddresses(Tokens All);
  void suspect(SiteSet Sites, Code What, const TextToken &At,
               Suspicion::Strength Is = Suspicion::Doubt);
  void inspectHandovers(Tokens All);

  StringRef File;
  PositionFinder Positions;
  const Vocabulary &Names;
  const KnownFunctions &Known;
  std::vector<Suspicion> &Out;
  /// What the unparsed text declares itself: for the file, and for the function
  /// at hand.
  llvm::StringMap<Meaning> Globals;
  llvm::StringMap<Meaning> Locals;
  /// The open block is a record's or a namespace's, whose names outlive it.
  bool InRecord = false;
};

} // namespace padlint

#endif // PADLINT_FIX_UNSEEN_INSPECTOR_H
