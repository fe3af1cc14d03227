// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Writes facts as text, for tests and for debugging.

#ifndef PADLINT_FACTS_PRINTER_H
#define PADLINT_FACTS_PRINTER_H

#include "facts/Program.h"

namespace padlint {

/// One line for each fact of \p Function, and then one for each call.
std::string printFacts(const FunctionFacts &Function, const Program &Source);

} // namespace padlint

#endif // PADLINT_FACTS_PRINTER_H
