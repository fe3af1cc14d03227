// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The Microsoft layout, as Clang implements it.

#ifndef PADLINT_RULES_MICROSOFT_H
#define PADLINT_RULES_MICROSOFT_H

#include "rules/FieldPlacer.h"
#include <memory>

namespace padlint {

class LayoutEngine;

std::unique_ptr<FieldPlacer> makeMicrosoftPlacer(const Record &R,
                                                 LayoutEngine &Engine);

} // namespace padlint

#endif // PADLINT_RULES_MICROSOFT_H
