// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Writes the files of a fix so that an interrupted run can be finished or
/// undone.

#ifndef PADLINT_FIX_JOURNAL_H
#define PADLINT_FIX_JOURNAL_H

#include "fix/Fixer.h"

namespace padlint {

/// In the project's root while files are being written, and only then.
inline constexpr StringRef JournalName = ".padlint-fix.journal";

inline constexpr StringRef RecoveryHint =
    "run 'padlint fix' again, or 'padlint fix --undo' to take the edits back";

/// Fails unless each file that \p Result was made from, edited or not, is still
/// as it was read.
Error checkInputs(const FixResult &Result, StringRef Root);

/// Writes the journal, and a draft beside each file. Whatever could fail does
/// so here, and then nothing is left behind.
Error prepareChanges(const FileChanges &Changes, StringRef Root);

/// Writes all of \p Changes, or none.
Error commitChanges(const FileChanges &Changes, StringRef Root);

/// Takes the files from the edits \p From to the edits \p To, which are on
/// trial: the journal stays until keepTrial() or recover(). Only the files that
/// differ are written, so that a build does no more than it must.
Error switchTrial(const FileChanges &From, const FileChanges &To,
                  StringRef Root);
Error keepTrial(StringRef Root);

bool hasJournal(StringRef Root);

enum class Recovery : uint8_t { Finish, Undo };
/// Brings every file of an interrupted fix to its new text, or to its old.
/// Edits that were on trial are always undone. Returns a sentence that says
/// what was done.
Expected<std::string> recover(StringRef Root, Recovery Direction);

} // namespace padlint

#endif // PADLINT_FIX_JOURNAL_H
