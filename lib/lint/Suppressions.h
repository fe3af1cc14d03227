// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Applies the comments that silence findings, and notices idle ones.

#ifndef PADLINT_LINT_SUPPRESSIONS_H
#define PADLINT_LINT_SUPPRESSIONS_H

#include "model/Report.h"
#include "model/SourceNotes.h"

namespace padlint {

class Suppressions {
public:
  explicit Suppressions(const SourceNotes &Notes) : Notes(Notes) {}

  /// The `padlint: keep` comments on \p R as a whole.
  SmallVector<const Marker *> keepsOnRecord(const Record &R) const;
  /// Those on \p F, a field of \p R.
  SmallVector<const Marker *> keepsOnField(const Record &R,
                                           const Field &F) const;

  /// Whether a NOLINT comment hides \p F. If so, it counts as used.
  bool hides(const Finding &F);
  void markUsed(ArrayRef<const Marker *> Markers) {
    Used.insert(Markers.begin(), Markers.end());
  }

  /// Notes that \p R was checked, so that idle comments on it are reported.
  void markChecked(const Record &R);

  /// One finding for each comment on a checked record that names padlint and
  /// hid nothing. A bare NOLINT may be meant for another tool.
  std::vector<Finding> findUnused() const;

  /// Gives \p F its line of source, if that was read.
  void quote(Finding &F);
  const FileNotes &notesOn(const std::string &File) const;

private:
  ArrayRef<Marker> markersIn(const std::string &File) const {
    return notesOn(File).Markers;
  }

  const SourceNotes &Notes;
  /// By line, of which one may hold any number of findings.
  std::map<const std::string *, PositionFinder> Columns;
  llvm::DenseSet<const Marker *> Used;
  std::map<const Marker *, std::pair<std::string, const Record *>> Checked;
};

} // namespace padlint

#endif // PADLINT_LINT_SUPPRESSIONS_H
