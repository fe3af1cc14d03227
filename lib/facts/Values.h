// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the code does with each field, and which numbers it can hold.

#ifndef PADLINT_FACTS_VALUES_H
#define PADLINT_FACTS_VALUES_H

#include "model/Encoding.h"
#include "model/Record.h"
#include <set>

namespace padlint {

/// Names, across files, a field, an enumeration, a variable, a parameter, or
/// the result of a function.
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

/// What one file stores into a place that holds an integer.
struct ValuePlace {
  ValueKey Key = 0;
  /// The values of its type.
  ValueRange Limits;
  Values Stored;
  /// For a field, its record.
  SiteId Site = 0;
  /// This file has the definition, and so tells all about a result or a global.
  bool IsDefined = false;
  bool IsAssigned = false;

  void store(const Values &Given) {
    IsAssigned = true;
    Stored.add(Given);
  }

  auto operator<=>(const ValuePlace &) const = default;
  void map(auto &IO) {
    IO("key", Key);
    IO("limits", Limits);
    IO("stored", Stored);
    IO("site", Site);
    IO("defined", IsDefined);
    IO("assigned", IsAssigned);
  }
};

/// One way in which code uses a field or an enumeration.
struct ValueUse {
  enum Kind : uint8_t {
    Read,
    /// By the function Symbol, outside the object's initialization.
    Written,
    /// It is used as a condition, or is given one.
    Tested,
    /// It is an index into an array of more than characters.
    Index,
    Incremented,
    Decremented,
    // These have a place, since they stand in the way of some advice.
    /// A pointer or a reference to it exists, or its size or type is taken.
    Addressed,
    /// It is used as a number, and not as a truth value.
    Counted,
    /// The result of some code may depend on its type.
    Typed,
    /// A field gets a value that may be no truth value, or an enumeration one
    /// that may be no enumerator.
    Computed,
    /// The type of Symbol, which its file does not define, names the
    /// enumeration.
    Linked,
    /// So does the type with which a file defines Symbol.
    Defines,
    /// A value of the enumeration goes to the function Symbol, or to its
    /// result.
    Passed,
  };

  ValueKey Subject = 0;
  Kind Is = Read;
  std::string Symbol = {};
  Location Where = {};

  auto operator<=>(const ValueUse &) const = default;
  void map(auto &IO) {
    IO("subject", Subject);
    IO("is", Is);
    IO("symbol", Symbol);
    IO("where", Where);
  }
};

/// The languages in which a declaration must stay valid.
struct Dialects {
  bool C = false;
  bool C89 = false;
  bool CXX = false;
  /// In C, `bool` has a meaning there.
  bool SpellsBool = false;

  Dialects operator|(const Dialects &Other) const {
    return {C || Other.C, C89 || Other.C89, CXX || Other.CXX,
            SpellsBool || Other.SpellsBool};
  }

  auto operator<=>(const Dialects &) const = default;
  void map(auto &IO) {
    IO("c", C);
    IO("c89", C89);
    IO("cxx", CXX);
    IO("spells_bool", SpellsBool);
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
  /// The enumerations that its type names in any way.
  std::set<ValueKey> Enums = {};
  /// Empty if another field shares it.
  TextSpan TypeText = {};
  TextSpan NameText = {};
  Dialects Readers = {};
  bool IsSigned = false;
  /// It is volatile or atomic, or depends on a template's argument.
  bool IsFixed = false;
  /// It does its work by existing, or says that it is unused.
  bool IsWanted = false;
  /// It has a default value, which before C++20 no bit-field may have.
  bool HasDefault = false;
  /// An #if or a macro beside it may put a bit-field there in another build.
  bool IsAmongBranches = false;
  /// It is built with -Wconversion.
  bool WarnsOfConversion = false;

  auto operator<=>(const FieldTraits &) const = default;

  void map(auto &IO) {
    IO("key", Key);
    IO("is", Is);
    IO("enum", EnumKey);
    IO("enums", Enums);
    IO("readers", Readers);
    IO("type_text", TypeText);
    IO("name_text", NameText);
    IO("signed", IsSigned);
    IO("fixed", IsFixed);
    IO("wanted", IsWanted);
    IO("has_default", HasDefault);
    IO("among_branches", IsAmongBranches);
    IO("warns_of_conversion", WarnsOfConversion);
  }
};

/// One declaration of an enumeration.
struct EnumTraits {
  ValueKey Key = 0;
  std::string Name;
  Location Where;
  ValueRange Enumerators = {};
  /// Those of its enumerators, and of the constants that these use.
  std::set<std::string> Names = {};
  bool IsDefinition = false;
  /// A macro or an #if may give another build other enumerators.
  bool IsConditional = false;
  /// From the end of the name to the end of the underlying type, if it has one.
  /// Empty where none can be written, as in C.
  TextSpan BaseText = {};

  auto operator<=>(const EnumTraits &) const = default;

  void map(auto &IO) {
    IO("key", Key);
    IO("name", Name);
    IO("where", Where);
    IO("enumerators", Enumerators);
    IO("names", Names);
    IO("definition", IsDefinition);
    IO("conditional", IsConditional);
    IO("base_text", BaseText);
  }
};

/// Each set may have several entries for one key.
struct ValueFacts {
  std::set<ValuePlace> Places;
  std::set<ValueUse> Uses;
  std::set<FieldTraits> Fields;
  std::set<EnumTraits> Enums;

  explicit operator bool() const {
    return !Fields.empty() || !Uses.empty() || !Enums.empty();
  }
  void merge(ValueFacts &Other);

  void map(auto &IO) {
    IO("places", Places);
    IO("uses", Uses);
    IO("fields", Fields);
    IO("enums", Enums);
  }
};

} // namespace padlint

#endif // PADLINT_FACTS_VALUES_H
