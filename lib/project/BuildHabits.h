// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Undoes what build tools do to a database, beyond one entry for each source.

#ifndef PADLINT_PROJECT_BUILDHABITS_H
#define PADLINT_PROJECT_BUILDHABITS_H

#include "model/LLVM.h"
#include "toolchain/Job.h"

namespace padlint {

/// The absolute path after -o, or nothing.
std::string outputOf(const Job &J);

/// Bear records both Clang's driver and the front end that it starts.
void dropFrontEndEntries(std::vector<Job> &Jobs);

/// Bazel's extractor lists each header that a source includes, with the command
/// of that source.
bool isEntryOfIncluder(const Job &J);

/// Has each command that uses a precompiled header include its source, where
/// another entry shows what that is.
void resolvePrecompiledHeaders(std::vector<Job> &Jobs);

/// For a unity build: a job for each source that one of \p Jobs includes.
std::vector<Job> splitUnityBuilds(ArrayRef<Job> Jobs);

} // namespace padlint

#endif // PADLINT_PROJECT_BUILDHABITS_H
