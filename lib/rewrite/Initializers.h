// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Mends the lists that follow a record's field order.

#ifndef PADLINT_REWRITE_INITIALIZERS_H
#define PADLINT_REWRITE_INITIALIZERS_H

#include "model/SourceNotes.h"
#include "rewrite/Elements.h"
#include "llvm/ADT/StringMap.h"

namespace padlint {

class ListMender {
public:
  /// \p Ranks has each field's index in the new order.
  ListMender(llvm::StringMap<unsigned> Ranks, SourceReader Read)
      : Ranks(std::move(Ranks)), Read(Read) {}

  /// Whether \p List means the same, and is as well ordered, without an edit.
  bool canStay(const OrderedList &List) const;
  Error mend(const OrderedList &List, std::vector<Edit> &Into);

private:
  /// A field's elements, or none for a field whose value is the Prefix.
  struct Entry {
    const ListItem *Item = nullptr;
    std::string Prefix;
    std::string Suffix;
  };

  std::vector<const ListItem *> sortedItems(const OrderedList &List) const;
  std::vector<StringRef> sortedFields(const OrderedList &List) const;
  Expected<std::vector<Entry>> arrange(const OrderedList &List) const;
  Expected<std::vector<Entry>> designate(const OrderedList &List) const;
  void write(const OrderedList &List, ArrayRef<Element> Written,
             ArrayRef<Entry> Entries, std::vector<Edit> &Into) const;

  llvm::StringMap<unsigned> Ranks;
  SourceReader Read;
  /// By file and position: the rows of a table without inner braces share one.
  std::map<std::pair<std::string, unsigned>, WrittenList> Known;
};

} // namespace padlint

#endif // PADLINT_REWRITE_INITIALIZERS_H
