// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The layout of every platform but Microsoft's, and of Objective-C classes.

#ifndef PADLINT_RULES_ITANIUM_H
#define PADLINT_RULES_ITANIUM_H

#include "rules/FieldPlacer.h"
#include <memory>

namespace padlint {

class LayoutEngine;

std::unique_ptr<FieldPlacer> makeItaniumPlacer(const Record &R,
                                               LayoutEngine &Engine);

} // namespace padlint

#endif // PADLINT_RULES_ITANIUM_H
