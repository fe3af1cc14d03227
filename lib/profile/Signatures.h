// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Takes apart the function names in a profile, which are demangled text.

#ifndef PADLINT_PROFILE_SIGNATURES_H
#define PADLINT_PROFILE_SIGNATURES_H

#include "model/LLVM.h"
#include "llvm/ADT/STLExtras.h"

namespace padlint {

/// "insert", of "void ns::Tree<int>::insert<long>(long) const [clone .cold]".
StringRef plainNameIn(StringRef Signature);

/// "ns::Tree::insert", of the same.
std::string scopedNameIn(StringRef Signature);

/// Whether a profiler stops at the function with this plain name.
inline bool isAllocatorName(StringRef Name) {
  return llvm::is_contained({"malloc", "calloc", "realloc", "aligned_alloc",
                             "posix_memalign", "memalign", "operator new",
                             "operator new[]"},
                            Name);
}

} // namespace padlint

#endif // PADLINT_PROFILE_SIGNATURES_H
