// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "model/Reason.h"
#include <array>

namespace padlint {

ArrayRef<StringRef> enumNames(Code) {
  static constexpr std::array Names{
#define CODE(Id, Name) StringRef(Name),
#include "model/Codes.def"
  };
  return Names;
}

std::strong_ordering Reason::operator<=>(const Reason &Other) const {
  return std::tie(Is, Names, Details) <=>
         std::tie(Other.Is, Other.Names, Other.Details);
}

namespace {
struct CausedError final : llvm::ErrorInfo<CausedError> {
  static const char ID;

  explicit CausedError(Cause Held) : Held(std::move(Held)) {}

  void log(raw_ostream &OS) const override {
    OS << enumNames(Code())[static_cast<size_t>(Held.Why.Is)];
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  Cause Held;
};
} // namespace

const char CausedError::ID = 0;

Error fail(Reason Why, Location Where) {
  return llvm::make_error<CausedError>(Cause{std::move(Why), std::move(Where)});
}

Cause takeCause(Error Failure) {
  Cause Result;
  handleAllErrors(
      std::move(Failure), [&](const CausedError &E) { Result = E.Held; },
      [&](const llvm::ErrorInfoBase &E) {
        Result.Why = Reason::verbatim(E.message());
      });
  return Result;
}

} // namespace padlint
