// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// One change to a record that may make it smaller.

#ifndef PADLINT_ADVICE_PROPOSAL_H
#define PADLINT_ADVICE_PROPOSAL_H

#include "facts/Values.h"
#include "model/Advice.h"

namespace padlint {

/// One way to declare the changed fields.
struct FieldForm {
  /// The new type, or that beneath an enumeration.
  std::optional<Scalar> Type = {};
  std::optional<unsigned> Width = {};
  bool IsSigned = false;
  /// How a `bool` is spelled.
  StringRef Keyword = {};
  /// What to do, and why that is sound.
  std::string Action = {};
  /// What the user must check first. Empty if the change is proven.
  std::string Caveat = {};
  /// Whether `fix` can make the change, if it is a narrowing.
  bool IsWritable = true;

  bool narrows() const { return Type || Width; }
};

struct Proposal {
  StepKind Kind = StepKind::NarrowInteger;
  /// More than one only for those of one enumeration.
  std::vector<std::string> Fields;
  /// From the smallest to the gentlest.
  SmallVector<FieldForm, 2> Forms;
  /// Roughly what it frees. The search tries the largest first.
  uint64_t Bits = 0;
  /// The base that the field would move into.
  SiteId Base = 0;
};

/// A change in one of its forms.
struct Choice {
  const Proposal *What = nullptr;
  const FieldForm *How = nullptr;

  auto operator<=>(const Choice &) const = default;
};

/// A member that a profile shows to be little used.
struct ColdField {
  std::string File;
  std::string Record;
  std::string Field;
  std::string Evidence;
};

} // namespace padlint

#endif // PADLINT_ADVICE_PROPOSAL_H
