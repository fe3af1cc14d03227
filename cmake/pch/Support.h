// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The precompiled header of the code that needs no AST.

#ifndef PADLINT_CMAKE_PCH_SUPPORT_H
#define PADLINT_CMAKE_PCH_SUPPORT_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"
#include <map>
#include <set>
#include <unordered_map>

#endif // PADLINT_CMAKE_PCH_SUPPORT_H
