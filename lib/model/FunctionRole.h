// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What a function does with the pointers that it is given.

#ifndef PADLINT_MODEL_FUNCTIONROLE_H
#define PADLINT_MODEL_FUNCTIONROLE_H

#include "model/LLVM.h"
#include <array>

namespace padlint {

enum class FunctionRole : uint8_t {
  /// It looks at no byte, and keeps no address: free.
  Ignores,
  /// It also returns new memory: malloc.
  Allocates,
  /// Its result holds what its first pointer held: realloc.
  Reallocates,
  /// It sets every byte alike: memset.
  Fills,
  /// It copies between its first two pointers: memcpy.
  Copies,
  /// It compares the bytes at its first two pointers: memcmp.
  Compares,
  /// It hands its pointers to the function that it is given: qsort.
  CallsBack,
  /// Likewise, in a new thread: pthread_create.
  StartsThread,
  /// It only keeps a pointer, and hands it back as it was: g_list_append.
  Holds,
  /// Its result belongs to code that is loaded at run time: dlsym.
  LoadsCode,
  /// It depends on the bytes: fwrite.
  Reads,
};

/// The names in the settings, indexed by FunctionRole.
inline constexpr std::array<StringRef, 11> FunctionRoleNames{
    "ignores", "allocates",  "reallocates", "fills",
    "copies",  "compares",   "calls-back",  "starts-thread",
    "holds",   "loads-code", "reads"};

} // namespace padlint

#endif // PADLINT_MODEL_FUNCTIONROLE_H
