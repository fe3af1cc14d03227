// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Why a file failed, a layout is kept or a fix is refused: a code, and the
/// names that go with it. Only `report` turns one into prose.

#ifndef PADLINT_MODEL_REASON_H
#define PADLINT_MODEL_REASON_H

#include "model/Location.h"

namespace padlint {

enum class Code : uint8_t {
#define CODE(Id, Name) Id,
#include "model/Codes.def"
};

/// The names in reports, indexed by value.
ArrayRef<StringRef> enumNames(Code);

struct Reason {
  Code Is = Code::Verbatim;
  /// Of the records, fields or functions concerned.
  std::vector<std::string> Names = {};
  /// What completes it, as the cause of a skip does.
  std::vector<Reason> Details = {};

  static Reason verbatim(std::string Text) {
    return {Code::Verbatim, {std::move(Text)}};
  }

  /// False for a value that was never set.
  explicit operator bool() const {
    return Is != Code::Verbatim || !Names.empty();
  }
  std::strong_ordering operator<=>(const Reason &Other) const;
  bool operator==(const Reason &Other) const { return (*this <=> Other) == 0; }

  void map(auto &IO) {
    IO("code", Is);
    IO.sparse("names", Names);
    IO.sparse("details", Details);
  }
};

/// The reason \p Is, about \p Names.
inline Reason because(Code Is, const auto &...Names) {
  return {Is, {std::string(Names)...}};
}

/// A reason with its place. Without a file, the record's own place is meant.
struct Cause {
  Reason Why;
  Location Where = {};

  /// By place first, as a report lists them.
  std::strong_ordering operator<=>(const Cause &Other) const {
    return std::tie(Where, Why) <=> std::tie(Other.Where, Other.Why);
  }
  bool operator==(const Cause &) const = default;

  void map(auto &IO) {
    Where.map(IO);
    IO.worded("message", Why);
  }
};

/// Something that could not be analysed.
using Problem = Cause;

/// Starts a notice that is a warning.
inline constexpr StringRef WarningMark = "warning: ";

/// An error that keeps its cause, for takeCause.
Error fail(Reason Why, Location Where = {});
inline Error fail(Code Is, Location Where = {}) {
  return fail(Reason{Is}, std::move(Where));
}

/// The cause that \p Failure was made from, or else its text.
Cause takeCause(Error Failure);

} // namespace padlint

#endif // PADLINT_MODEL_REASON_H
