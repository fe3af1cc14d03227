// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the rest of a program needs from a record's field order.

#ifndef PADLINT_MODEL_USE_H
#define PADLINT_MODEL_USE_H

#include "model/Record.h"

namespace padlint {

/// A fact about a record that limits its orders.
struct OrderFact {
  enum Kind : uint8_t {
    Asserted,    ///< A static_assert states its size or offsets.
    Precedes,    ///< Field First must stay before field Second.
    PinsThrough, ///< The fields up to and including First stay in place.
    Frozen,      ///< The program depends on the whole order.
  };
  SiteId Site = 0;
  Kind Is = Frozen;
  std::string First = {};
  std::string Second = {};
  std::string Reason = {};
  Location Where = {};

  auto operator<=>(const OrderFact &) const = default;

  void map(auto &IO) {
    IO("site", Site);
    IO("is", Is);
    IO("first", First);
    IO("second", Second);
    IO("reason", Reason);
    IO("where", Where);
  }
};

/// The elements of a list that belong to one field.
struct ListItem {
  std::string FieldName;
  unsigned FirstElement = 0;
  /// More than one where the field's own braces are elided.
  unsigned ElementCount = 1;
  bool Designated = false;
  /// False where elided braces hold fewer values than the field takes.
  bool Complete = true;

  auto operator<=>(const ListItem &) const = default;

  void map(auto &IO) {
    IO("field", FieldName);
    IO("first_element", FirstElement);
    IO("element_count", ElementCount);
    IO("designated", Designated);
    IO("complete", Complete);
  }
};

/// A comma-separated list in the source that follows a record's field order.
struct OrderedList {
  enum Kind : uint8_t {
    Braces,      ///< An aggregate's initializer.
    Elided,      ///< A part of an enclosing aggregate's initializer.
    Parentheses, ///< A C++20 parenthesised aggregate initializer.
    Constructor, ///< A constructor's member initializers.
    Bindings,    ///< A structured binding.
  };
  enum Language : uint8_t { C89, C99, CXX98, CXX11, CXX20 };

  SiteId Site = 0;
  Kind Is = Braces;
  Language Dialect = C99;
  Location Where;
  /// The position of the token that opens the list.
  unsigned Opening = 0;
  unsigned ElementCount = 0;
  /// Where each element starts. Empty inside a macro, where only commas tell.
  std::vector<unsigned> ElementStarts;
  std::vector<ListItem> Items;
  /// Every field that takes a value, in order.
  std::vector<std::string> FieldNames;
  /// The fields for which `{}` means something else than leaving them out.
  std::vector<std::string> FieldsWithDefaults;

  auto operator<=>(const OrderedList &) const = default;

  void map(auto &IO) {
    IO("site", Site);
    IO("is", Is);
    IO("dialect", Dialect);
    IO("where", Where);
    IO("opening", Opening);
    IO("element_count", ElementCount);
    IO("element_starts", ElementStarts);
    IO("items", Items);
    IO("field_names", FieldNames);
    IO("fields_with_defaults", FieldsWithDefaults);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_USE_H
