// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Finds which files provide and import C++20 modules, from their text.

#ifndef PADLINT_PROJECT_MODULEGRAPH_H
#define PADLINT_PROJECT_MODULEGRAPH_H

#include "model/LLVM.h"
#include "toolchain/Job.h"

namespace padlint {

/// Whether \p Path has an extension that only a module's interface gets.
bool isModuleInterface(StringRef Path);

/// Sets the Imports of \p Jobs, from the modules that \p Database provides.
void addImports(std::vector<Job> &Jobs, ArrayRef<Job> Database);

} // namespace padlint

#endif // PADLINT_PROJECT_MODULEGRAPH_H
