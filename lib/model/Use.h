// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What the rest of a program needs from a record's field order.

#ifndef PADLINT_MODEL_USE_H
#define PADLINT_MODEL_USE_H

#include "model/Reason.h"
#include "model/Record.h"
#include <map>

namespace padlint {

/// A fact about a record that limits its orders.
struct OrderFact {
  enum Kind : uint8_t {
    Asserted,        ///< A static_assert states its size or offsets.
    Precedes,        ///< Field First must stay before field Second.
    PinsThrough,     ///< The fields up to and including First stay in place.
    Adjoins,         ///< The fields from First to Second move as one.
    Frozen,          ///< The program depends on the whole order.
    Hardware,        ///< A device or the kernel owns the layout.
    Aligned,         ///< Field First keeps an alignment of Bytes.
    SharedByThreads, ///< No two runs of bit-fields may become one.
  };
  SiteId Site = 0;
  Kind Is = Frozen;
  std::string First = {};
  std::string Second = {};
  /// Not set for what follows from the definition alone.
  Reason Why = {};
  Location Where = {};
  /// The steps from the record to Where.
  std::vector<Cause> Path = {};
  uint64_t Bytes = 0;
  /// Only the order in which constructors or destructors run asks for it.
  bool IsOfLifetimes = false;

  /// Such a layout gets no finding.
  bool isDeliberate() const { return Is == Asserted || Is == Hardware; }

  auto operator<=>(const OrderFact &) const = default;

  void map(auto &IO) {
    IO("site", Site);
    IO("is", Is);
    IO("first", First);
    IO("second", Second);
    IO.worded("reason", Why);
    IO("where", Where);
    IO.sparse("path", Path);
    IO.sparse("bytes", Bytes);
    IO.sparse("lifetimes", IsOfLifetimes);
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

  /// Zero for a list that follows no record, but whose text one may share.
  SiteId Site = 0;
  Kind Is = Braces;
  Language Dialect = C99;
  Location Where;
  std::string RecordName;
  /// The text that holds the elements, which may be in a macro's definition.
  /// The file is empty if there is no such text that could be edited.
  std::string File;
  unsigned Begin = 0;
  unsigned End = 0;
  /// The macro, template or included file through which other code can use that
  /// text too.
  std::string SharedAs;
  /// A hash of which field gets which value, whatever their order.
  uint64_t Values = 0;
  unsigned ElementCount = 0;
  /// Where each element starts. Empty inside a macro, where only commas tell.
  std::vector<unsigned> ElementStarts;
  /// In the order of their elements. Empty if no order could matter.
  std::vector<ListItem> Items;
  /// Every field that takes a value, in order, unless Items has them all.
  std::vector<std::string> FieldNames;
  /// For each of those, the text that means the same as leaving it out, if any.
  std::map<std::string, std::string> Omitted;

  bool isPositional() const {
    return !llvm::all_of(Items, std::mem_fn(&ListItem::Designated));
  }

  auto operator<=>(const OrderedList &) const = default;

  void map(auto &IO) {
    IO("site", Site);
    IO("is", Is);
    IO("dialect", Dialect);
    IO("where", Where);
    IO("record", RecordName);
    IO("file", File);
    IO("begin", Begin);
    IO("end", End);

    IO("shared_as", SharedAs);
    IO("values", Values);
    IO("element_count", ElementCount);
    IO("element_starts", ElementStarts);
    IO("items", Items);
    IO("field_names", FieldNames);
    IO("omitted", Omitted);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_USE_H
