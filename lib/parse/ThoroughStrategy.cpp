// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Parses everything, since a shortcut must not be what breaks a file.

#include "parse/Strategy.h"

using namespace clang;

namespace padlint {

namespace {
class ThoroughStrategy final : public Strategy {
public:
  StringRef name() const override { return "thorough"; }

  bool takes(const ParseTask &Task) override {
    return Task.Options.allowsShortcuts();
  }

  Review review(const FinishedRun &) override { return Review::Accept; }
};
} // namespace

std::unique_ptr<Strategy> makeThoroughStrategy() {
  return std::make_unique<ThoroughStrategy>();
}

} // namespace padlint
