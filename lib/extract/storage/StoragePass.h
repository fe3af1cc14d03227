// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The pass that collects allocation sites and variables, for a census.

#ifndef PADLINT_EXTRACT_STORAGE_STORAGEPASS_H
#define PADLINT_EXTRACT_STORAGE_STORAGEPASS_H

#include "ast/Pass.h"

namespace padlint {

std::unique_ptr<Pass> makeStoragePass();

} // namespace padlint

#endif // PADLINT_EXTRACT_STORAGE_STORAGEPASS_H
