// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A YAML file as a tree, with its aliases resolved. LLVM's own nodes can be
/// visited only once, and its YAML I/O cannot say which key was meant.

#ifndef PADLINT_CONFIG_YAML_H
#define PADLINT_CONFIG_YAML_H

#include "model/LLVM.h"
#include <deque>

namespace padlint {

struct YAMLValue {
  enum Kind : uint8_t { Null, Scalar, List, Map };

  Kind Is = Null;
  std::string Text = {};
  std::vector<const YAMLValue *> Items = {};
  /// Those of a `<<` key are among them.
  std::vector<std::pair<const YAMLValue *, const YAMLValue *>> Pairs = {};
  unsigned Line = 0;
  unsigned Column = 0;
};

struct YAMLTree {
  /// One for each document.
  std::vector<const YAMLValue *> Roots;
  std::deque<YAMLValue> Values;
};

Expected<YAMLTree> parseYAML(StringRef Text, StringRef Path);

} // namespace padlint

#endif // PADLINT_CONFIG_YAML_H
