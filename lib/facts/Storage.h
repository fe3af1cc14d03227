// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where the source puts objects: calls that may allocate, and variables.

#ifndef PADLINT_FACTS_STORAGE_H
#define PADLINT_FACTS_STORAGE_H

#include "model/Location.h"
#include "model/Type.h"

namespace padlint {

enum class Storage : uint8_t { Heap, Static, Stack, Member };

/// `sizeof(Ty)` or `offsetof(Ty, Field)`, times a count.
struct SizeTerm {
  Type Ty;
  std::string TypeName;
  /// Empty for `sizeof`.
  std::string Field;
  /// Zero if the count is known only at run time.
  uint64_t Count = 1;

  void map(auto &IO) {
    IO("type", Ty);
    IO("type_name", TypeName);
    IO("field", Field);
    IO("count", Count);
  }
};

/// What a size holds besides its terms and its constant.
enum class Remainder : uint8_t {
  None,
  /// The size that the caller asked for, as in a wrapper of `malloc`.
  Argument,
  /// A multiple of that, as in `capacity * element_size`.
  ScaledArgument,
  Unknown,
};

/// A number of bytes, as the source computes it.
struct SizeFormula {
  std::vector<SizeTerm> Terms;
  int64_t Constant = 0;
  /// How much a mask may round the sum down.
  uint64_t Slack = 0;
  Remainder Rest = Remainder::None;

  bool forwards() const {
    return Rest == Remainder::Argument || Rest == Remainder::ScaledArgument;
  }

  void map(auto &IO) {
    IO("terms", Terms);
    IO("constant", Constant);
    IO("slack", Slack);
    IO("rest", Rest);
  }
};

/// Identifies a function, or one instantiation of it, across files.
using FunctionKey = uint64_t;

/// A call or a `new`. Its place is the one that debug information gives, so
/// `#line` counts.
struct CallSite {
  /// Empty if it is that of the function.
  std::string File;
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
  /// Zero, and empty, for a call through a pointer.
  FunctionKey Callee = 0;
  std::string CalleeName;
  /// The sizes that it may pass, one for each way through the function.
  std::vector<SizeFormula> Sizes;
  /// The field or variable that it works on, or that gets its result.
  std::string Holder;
  bool ReturnsPointer = false;
  /// The source alone shows that it allocates.
  bool Allocates = false;

  void map(auto &IO) {
    IO("file", File);
    IO("first_line", FirstLine);
    IO("last_line", LastLine);
    IO("callee", Callee);
    IO("callee_name", CalleeName);
    IO("sizes", Sizes);
    IO("holder", Holder);
    IO("returns_pointer", ReturnsPointer);
    IO("allocates", Allocates);
  }
};

/// A function that can be on the stack of an allocation.
struct Caller {
  FunctionKey Key = 0;
  uint64_t TargetId = 0;
  /// Without scopes or arguments. Empty for the initializer of a global.
  std::string Name;
  /// The hashOfSignature of its demangled name.
  uint64_t Signature = 0;
  std::string File;
  std::vector<CallSite> Calls;
  bool IsInstance = false;
  bool InSystemHeader = false;

  void map(auto &IO) {
    IO("key", Key);
    IO("target", TargetId);
    IO("name", Name);
    IO("signature", Signature);
    IO("file", File);
    IO("calls", Calls);
    IO("instance", IsInstance);
    IO("system", InSystemHeader);
  }
};

/// A hash that ignores spaces, on which demanglers differ.
uint64_t hashOfSignature(StringRef Demangled);

/// A variable with static or thread storage.
struct StaticVariable {
  std::string Name;
  Location Where;
  uint64_t TargetId = 0;
  Type Ty;
  /// The elements that its initializer gives a flexible array.
  uint64_t TrailingCount = 0;
  /// It can be written, or is filled in at run time.
  bool NeedsRAM = false;
  /// The program's image holds its value.
  bool NeedsFlash = false;

  void map(auto &IO) {
    IO("name", Name);
    IO("where", Where);
    IO("target", TargetId);
    IO("type", Ty);
    IO("trailing_count", TrailingCount);
    IO("ram", NeedsRAM);
    IO("flash", NeedsFlash);
  }
};

/// What a record of raw bytes has room for. Containers keep their elements so.
struct RawStorage {
  RecordId Element = 0;
  uint64_t Count = 1;

  void map(auto &IO) {
    IO("element", Element);
    IO("count", Count);
  }
};

} // namespace padlint

#endif // PADLINT_FACTS_STORAGE_H
