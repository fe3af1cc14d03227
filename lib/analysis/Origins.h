// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where the value of a node may come from, and what is done with it.

#ifndef PADLINT_ANALYSIS_ORIGINS_H
#define PADLINT_ANALYSIS_ORIGINS_H

#include "facts/Facts.h"

namespace padlint {

/// One for each bit of Origin::Number.
inline constexpr size_t MostParameters = 64;

struct Origin {
  enum Kind : uint8_t {
    // A value holds at most one of each of these.
    /// Anything.
    Foreign,
    /// The largest constant.
    Constant,
    /// New memory, whose size is not that of a record.
    Fresh,
    /// A pointer that a function with the role `holds` gave back.
    Held,
    /// Bytes that a function reads or writes for a file or a peer.
    External,
    /// Code that is loaded at run time.
    Loaded,

    // These stand for whatever a caller passes. Number has a bit for each
    // parameter.
    /// One parameter, or the product of several.
    Parameter,
    /// New memory of that size.
    Block,

    // These have a Source, and never leave their function.
    /// The address of a record that has lost its type, or of new memory for
    /// one.
    Object,
    /// The address of a field. Number is its size.
    Field,
    /// A whole number of records, in bytes. Number is zero unless it is known.
    Size,
    /// That, and room for more.
    SizeAndMore,
    Offset,
    /// The address of a field, less its offset.
    Container,
    Function,
    /// What memcmp says of the bytes of a record.
    Ordering,
  };

  enum Flags : uint8_t {
    /// A field's address has been cast.
    IsCast = 1,
    /// A length has shown that a callee stays within the field.
    IsBounded = 2,
    /// A pointer has moved on, or a size has been multiplied.
    IsMoved = 4,
    /// A pointer may be to whatever follows the object.
    IsNext = 8,
    /// A constant is only the largest of several.
    IsAtMost = 16,
  };

  Kind Is = Foreign;
  uint8_t Has = 0;
  const Fact *Source = nullptr;
  uint64_t Number = 0;
  /// The call whose result it is, if it has no Source.
  const Call *Producer = nullptr;

  bool isSymbolic() const { return Is == Parameter || Is == Block; }
  bool operator==(const Origin &) const = default;
};

/// A set of origins. An empty one is zero, or a null pointer.
class Value {
public:
  Value() = default;
  Value(Origin Only) : Origins{Only} {}

  /// Each returns whether the value has grown.
  bool add(const Origin &Added);
  bool add(const Value &Added);

  const Origin *begin() const { return Origins.begin(); }
  const Origin *end() const { return Origins.end(); }
  bool empty() const { return Origins.empty(); }
  bool has(Origin::Kind Is) const;
  /// Whether every origin is of the kind \p Is, and for the record \p Type.
  bool isOnly(Origin::Kind Is, SymbolKey Type) const;
  /// The most bytes that it can count, if that is known.
  std::optional<uint64_t> upperBound() const;
  /// What a caller needs to know of it: no origin that has a Source.
  Value forCallers() const;

  bool operator==(const Value &) const = default;

private:
  SmallVector<Origin, 1> Origins;
};

Value multiply(const Value &Left, const Value &Right);
/// The same for an operator in the code, whose \p Product the compiler may
/// know.
Value multiplyInPlace(const Value &Left, const Value &Right, uint64_t Product);
Value addSizes(const Value &Left, const Value &Right);
/// \p Pointer, once it has lost its type as \p Erasure tells.
Value erase(const Value &Pointer, const Fact &Erasure);
/// What memcmp gives for \p Pointer.
Value compare(const Value &Pointer);
/// The address of new memory of \p Length bytes.
Value allocate(const Value &Length);
/// What is left of \p Pointer once it has moved by an unknown amount.
Value advance(const Value &Pointer);
/// \p Symbolic, for a call with \p Arguments.
Value substitute(const Value &Symbolic, ArrayRef<Value> Arguments);

/// Something that is done with values.
struct Use {
  enum Kind : uint8_t {
    Escape,
    Return,
    /// Subject is read or written as Number bytes with the likeness Type.
    Access,
    /// Subject moves, or is an operand of arithmetic that no rule covers.
    Step,
    /// Subject is taken to point to a Type that is aligned to Number bytes.
    Retype,
    /// Something is added to the size Subject.
    Extend,
    /// Subject is passed on together with Length.
    Span,
    /// Every byte at Subject is set to Length.
    Pattern,
    // A function with a role gets Subject and Length, and perhaps Other.
    Fill,
    Copy,
    Compare,
    Read,
    Hold,
    StartThread,
  };

  Kind Is = Escape;
  Value Subject = {};
  Value Other = {};
  Value Length = {};
  SymbolKey Type = 0;
  uint64_t Number = 0;
  /// The function with the role.
  StringRef Function = {};
  Location Where = {};
  /// It is in a callee, to which Subject went without its type.
  bool IsInCallee = false;

  /// Whether the two differ in no more than their place.
  bool isLike(const Use &U) const {
    return std::tie(Is, Subject, Other, Length, Type, Number, IsInCallee) ==
           std::tie(U.Is, U.Subject, U.Other, U.Length, U.Type, U.Number,
                    U.IsInCallee);
  }
};

} // namespace padlint

#endif // PADLINT_ANALYSIS_ORIGINS_H
