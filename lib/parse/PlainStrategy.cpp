// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The first try for a file that no other strategy takes.

#include "parse/SkippingStrategy.h"

namespace padlint {

namespace {
class PlainStrategy final : public SkippingStrategy {
public:
  StringRef name() const override { return "plain"; }

protected:
  bool start() override { return task().isFirstTry(); }
};
} // namespace

std::unique_ptr<Strategy> makePlainStrategy() {
  return std::make_unique<PlainStrategy>();
}

} // namespace padlint
