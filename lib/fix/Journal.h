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

/// Writes all of \p Changes, or none if a file is no longer as it was read.
Error commitChanges(const std::map<std::string, FileChange> &Changes,
                    StringRef Root);

bool hasJournal(StringRef Root);

enum class Recovery : uint8_t { Finish, Undo };
/// Brings every file of an interrupted fix to its new text, or to its old.
Error recover(StringRef Root, Recovery Direction);

} // namespace padlint

#endif // PADLINT_FIX_JOURNAL_H
