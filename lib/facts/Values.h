// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the code does with each field, and which numbers it can hold.

#ifndef PADLINT_FACTS_VALUES_H
#define PADLINT_FACTS_VALUES_H

#include "model/Encoding.h"
#include "model/Record.h"
#include <set>

namespace padlint {

/// Names, across files, a field, an enumeration, a variable, a parameter, the
/// result of a function, or a function.
using ValueKey = uint64_t;

inline ValueKey keyOfMember(SiteId Site, const std::string &Name) {
  return stableHash(Site, Name);
}

/// Every range holds zero, which is what memory starts as.
struct ValueRange {
  int64_t Min = 0;
  int64_t Max = 0;

  /// The values of an integer type. At 64 bits, that stands for any value.
  static ValueRange ofType(unsigned Bits, bool IsSigned);
  /// The width of the narrowest type that holds them, with a sign if needed.
  unsigned bits() const;
  bool contains(const ValueRange &Other) const {
    return Min <= Other.Min && Other.Max <= Max;
  }
  void add(const ValueRange &Other) {
    *this = {std::min(Min, Other.Min), std::max(Max, Other.Max)};
  }
  auto operator<=>(const ValueRange &) const = default;

  void map(auto &IO) {
    IO("min", Min);
    IO("max", Max);
  }
};

/// What an expression may give.
struct Values {
  ValueRange Known;
  /// The places whose values it passes on as they are.
  std::set<ValueKey> Copies = {};
  /// Those whose bits it combines or converts.
  std::set<ValueKey> Mixes = {};

  void add(const Values &Other);
  auto operator<=>(const Values &) const = default;

  void map(auto &IO) {
    IO("known", Known);
    IO("copies", Copies);
    IO("mixes", Mixes);
  }
};

/// Where code that was not parsed could store into a place.
struct Exposure {
  /// Any use of this name that can see the file Home may.
  std::string Name;
  std::string Home;
  /// So may LocalName, or any word if that is empty, from Begin to End of Home.
  std::string LocalName = {};
  unsigned Begin = 0;
  unsigned End = 0;

  auto operator<=>(const Exposure &) const = default;

  void map(auto &IO) {
    IO("name", Name);
    IO("home", Home);
    IO("local_name", LocalName);
    IO("begin", Begin);
    IO("end", End);
  }
};

/// What one file stores into a place that holds an integer.
struct ValuePlace {
  ValueKey Key = 0;
  /// The values of its type.
  ValueRange Limits;
  Values Stored;
  Exposure Unparsed;
  /// For a field, its record.
  SiteId Site = 0;
  /// This file has the definition, and so tells all about a result or a global.
  bool IsDefined = false;
  bool IsAssigned = false;
  /// Other programs that link with this code can store into it.
  bool IsExternal = false;

  auto operator<=>(const ValuePlace &) const = default;

  void map(auto &IO) {
    IO("key", Key);
    IO("limits", Limits);
    IO("stored", Stored);
    IO("unparsed", Unparsed);
    IO("site", Site);
    IO("defined", IsDefined);
    IO("assigned", IsAssigned);
    IO("external", IsExternal);
  }
};

/// One way in which code uses a field or an enumeration.
struct ValueUse {
  enum Kind : uint8_t {
    Read,
    /// Outside the object's initialization. Function says where.
    Written,
    /// It is an index into an array of more than characters.
    Index,
    Incremented,
    Decremented,
    // These have a place, since they stand in the way of some advice.
    Addressed, ///< A pointer or a reference to it exists.
    Measured,  ///< By sizeof, typeof or the like.
    Promoted,  ///< Arithmetic relies on the width or the sign of its type.
    Typed,     ///< Overloads, `auto` or a narrowing in braces rely on its type.
    Deduced, ///< Another type comes from it, or GCC would not treat a bit-field
             ///< alike.
    AsBytes, ///< Its record's bytes are compared, or filled with a pattern.
    Computed, ///< It is given a value that may be anything.
  };

  ValueKey Subject = 0;
  Kind Is = Read;
  ValueKey Function = 0;
  Location Where = {};

  auto operator<=>(const ValueUse &) const = default;

  void map(auto &IO) {
    IO("subject", Subject);
    IO("is", Is);
    IO("function", Function);
    IO("where", Where);
  }
};

/// Bytes of a file. It is empty where a macro wrote the text.
struct TextSpan {
  unsigned Begin = 0;
  unsigned End = 0;

  explicit operator bool() const { return End; }
  auto operator<=>(const TextSpan &) const = default;

  void map(auto &IO) {
    IO("begin", Begin);
    IO("end", End);
  }
};

/// What advice needs to know of a field's declaration.
struct FieldTraits {
  enum Kind : uint8_t { Other, Bool, Integer, Enum };

  ValueKey Key = 0;
  Kind Is = Other;
  ValueKey EnumKey = 0;
  /// Empty if another field shares it.
  TextSpan TypeText;
  TextSpan NameText;
  bool IsSigned = false;
  /// It is volatile or atomic, or depends on a template's argument.
  bool IsFixed = false;
  /// It does its work by existing, or says that it is unused.
  bool IsWanted = false;
  /// It has a default value, which before C++20 no bit-field may have.
  bool BarsBitField = false;

  auto operator<=>(const FieldTraits &) const = default;

  void map(auto &IO) {
    IO("key", Key);
    IO("is", Is);
    IO("enum", EnumKey);
    IO("type_text", TypeText);
    IO("name_text", NameText);
    IO("signed", IsSigned);
    IO("fixed", IsFixed);
    IO("wanted", IsWanted);
    IO("bars_bit_field", BarsBitField);
  }
};

struct EnumTraits {
  ValueKey Key = 0;
  std::string Name;
  Location Where;
  ValueRange Enumerators;
  /// From the end of the name to the end of the underlying type, if it has one.
  /// Empty where none can be written, as in C.
  TextSpan BaseText;

  auto operator<=>(const EnumTraits &) const = default;

  void map(auto &IO) {
    IO("key", Key);
    IO("name", Name);
    IO("where", Where);
    IO("enumerators", Enumerators);
    IO("base_text", BaseText);
  }
};

struct FunctionTraits {
  ValueKey Key = 0;
  std::string Name;
  std::set<ValueKey> Callees = {};
  /// The functions that it passes as arguments, after the name of the receiver.
  std::set<std::pair<std::string, ValueKey>> Handed = {};

  auto operator<=>(const FunctionTraits &) const = default;

  void map(auto &IO) {
    IO("key", Key);
    IO("name", Name);
    IO("callees", Callees);
    IO("handed", Handed);
  }
};

/// From the pass for values. Each set may have several entries for one key.
struct ValueFacts {
  std::set<ValuePlace> Places;
  std::set<ValueUse> Uses;
  std::set<FieldTraits> Fields;
  std::set<EnumTraits> Enums;
  std::set<FunctionTraits> Functions;

  explicit operator bool() const { return !Fields.empty(); }
  void merge(ValueFacts &Other);

  void map(auto &IO) {
    IO("places", Places);
    IO("uses", Uses);
    IO("fields", Fields);
    IO("enums", Enums);
    IO("functions", Functions);
  }
};

} // namespace padlint

#endif // PADLINT_FACTS_VALUES_H
