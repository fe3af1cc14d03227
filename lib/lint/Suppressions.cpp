// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lint/Suppressions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"

namespace padlint {

/// Whether \p Line is in the head of \p R, or holds only its closing brace.
static bool isAboutRecord(const Record &R, unsigned Line) {
  if (Line == R.Where.Line || Line == R.FirstLine)
    return true;
  if (Line < R.FirstLine || Line > R.LastLine)
    return false;
  const bool HasField = llvm::any_of(R.Fields, [&](const Field &F) {
    return F.Source.Line == Line && R.fileOf(F) == R.Where.File;
  });
  return !HasField && (Line <= R.BodyLine || Line == R.LastLine);
}

SmallVector<const Marker *> Suppressions::keepsOnRecord(const Record &R) const {
  SmallVector<const Marker *> Found;
  for (const Marker &M : markersIn(R.Where.File))
    if (M.isKeep() && isAboutRecord(R, M.First))
      Found.push_back(&M);
  return Found;
}

SmallVector<const Marker *> Suppressions::keepsOnField(const Record &R,
                                                       const Field &F) const {
  SmallVector<const Marker *> Found;
  const std::string &File = R.fileOf(F);
  for (const Marker &M : markersIn(File))
    if (M.isKeep() && M.First >= F.Source.FirstLine &&
        M.First <= F.Source.Line &&
        (M.First == F.Source.Line || M.Line < M.First) &&
        (File != R.Where.File || !isAboutRecord(R, M.First)))
      Found.push_back(&M);
  return Found;
}

/// Whether \p Comment is a NOLINT for the rule named \p RuleName.
static bool silences(const Marker &Comment, StringRef RuleName) {
  return llvm::any_of(llvm::split(Comment.Checks, ','), [&](StringRef Check) {
    // In clang-tidy, only a star has a meaning.
    if (Check.find_first_of("?[\\") != StringRef::npos)
      return false;
    auto Glob =
        llvm::expectedToOptional(llvm::GlobPattern::create(Check.trim()));
    return Glob && Glob->match(RuleName);
  });
}

bool Suppressions::hides(const Finding &F) {
  bool Hidden = false;
  auto Search = [&](const Location &Where) {
    for (const Marker &M : markersIn(Where.File)) {
      if (M.covers(Where) && silences(M, nameOf(F.Broken))) {
        Used.insert(&M);
        Hidden = true;
      }
    }
  };
  Search(F.Where);
  llvm::for_each(F.InMacros, Search);
  return Hidden;
}

void Suppressions::markChecked(const Record &R) {
  for (const Marker &M : markersIn(R.Where.File))
    if (M.First <= R.LastLine && M.Last >= R.FirstLine)
      Checked.try_emplace(&M, R.Where.File, &R);
}

std::vector<Finding> Suppressions::findUnused() const {
  std::vector<Finding> Findings;
  for (const auto &[M, Owner] : Checked) {
    if (Used.contains(M) ||
        !(M->isKeep() || StringRef(M->Checks).contains("padlint")))
      continue;
    Finding &F = Findings.emplace_back();
    F.Broken = Rule::UnusedSuppression;
    F.RecordName = F.Subject = Owner.second->writtenName();
    F.Where = {Owner.first, M->Line, M->Column};
    F.Message = formatv("this {0} hides nothing in '{1}'",
                        M->isKeep() ? "'padlint: keep'" : "NOLINT", F.Subject);
  }
  return Findings;
}

void Suppressions::quote(Finding &F) {
  // A generated file can be one line of a megabyte.
  constexpr size_t LongestLine = 1000;
  const auto &Lines = notesOn(F.Where.File).Lines;
  const auto Line = Lines.find(F.Where.Line);
  F.WideColumn = F.Where.Column;
  if (Line == Lines.end() || F.Where.Column - 1 > Line->second.size())
    return;
  PositionFinder &Finder =
      Columns.try_emplace(&Line->second, Line->second).first->second;
  F.WideColumn = Finder.at(F.Where.Column - 1).Column + 1;
  if (Line->second.size() <= LongestLine)
    F.SourceLine = Line->second;
}

const FileNotes &Suppressions::notesOn(const std::string &File) const {
  static const FileNotes None;
  const auto Found = Notes.find(File);
  return Found == Notes.end() ? None : Found->second;
}

} // namespace padlint
