// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Initializers.h"

namespace padlint {

static bool isC(const OrderedList &List) {
  return List.Dialect <= OrderedList::C99;
}

std::vector<const ListItem *>
ListMender::sortedItems(const OrderedList &List) const {
  const auto Pointers = llvm::make_pointer_range(List.Items);
  std::vector<const ListItem *> Items(Pointers.begin(), Pointers.end());
  std::ranges::stable_sort(Items, std::less(), [&](const ListItem *Item) {
    return Ranks.lookup(Item->FieldName);
  });
  return Items;
}

std::vector<StringRef> ListMender::sortedFields(const OrderedList &List) const {
  std::vector<StringRef> Names(List.FieldNames.begin(), List.FieldNames.end());
  if (Names.empty())
    for (const ListItem &Item : List.Items)
      Names.emplace_back(Item.FieldName);
  std::ranges::sort(Names, std::less(),
                    [&](StringRef Name) { return Ranks.lookup(Name); });
  return Names;
}

bool ListMender::canStay(const OrderedList &List) const {
  if (!List.isPositional())
    return isC(List) || llvm::is_sorted(sortedItems(List));
  // Each value without a designator must still follow the one before it.
  const std::vector<StringRef> Names = sortedFields(List);
  auto Next = Names.begin();
  return llvm::all_of(List.Items, [&](const ListItem &Item) {
    if (Item.Designated)
      Next = llvm::find(Names, Item.FieldName);
    if (Next == Names.end())
      return false;
    return *Next++ == Item.FieldName;
  });
}

Expected<std::vector<ListMender::Entry>>
ListMender::arrange(const OrderedList &List) const {
  const std::vector<const ListItem *> Items = sortedItems(List);
  std::vector<Entry> Entries;
  if (!List.isPositional()) {
    for (const ListItem *Item : Items)
      Entries.push_back({Item, "", ""});
    return Entries;
  }

  // By position, with the value that was left out for each field that now comes
  // before one that has a value. C99 reads better with designators.
  bool CanBePositional =
      llvm::none_of(List.Items, std::mem_fn(&ListItem::Designated));
  ArrayRef<const ListItem *> Left = Items;
  for (const StringRef Name : sortedFields(List)) {
    if (Left.empty())
      break;
    if (Left.front()->FieldName == Name) {
      const bool NeedsBraces = !Left.front()->Complete;
      Entries.push_back(
          {Left.front(), NeedsBraces ? "{" : "", NeedsBraces ? "}" : ""});
      Left = Left.drop_front();
    } else {
      const std::string &Value = List.Omitted.at(Name.str());
      CanBePositional &= !Value.empty() && List.Dialect != OrderedList::C99 &&
                         (List.Dialect != OrderedList::CXX20 || Value == "{}");
      Entries.push_back({nullptr, Value, ""});
    }
  }
  if (CanBePositional)
    return Entries;
  return designate(List);
}

Expected<std::vector<ListMender::Entry>>
ListMender::designate(const OrderedList &List) const {

  const bool HasDesignators = (List.Dialect == OrderedList::C99 ||
                               List.Dialect == OrderedList::CXX20) &&
                              List.Is != OrderedList::Parentheses;
  if (!HasDesignators || llvm::any_of(List.Items, [](const ListItem &Item) {
        return !Item.Designated && Item.FieldName.starts_with('(');
      }))
    return fail(Code::CannotDesignate, List.Where);
  std::vector<Entry> Entries;
  for (const auto &[Written, Sorted] :
       llvm::zip_equal(List.Items, sortedItems(List))) {
    const ListItem *Item = isC(List) ? &Written : Sorted;
    const bool NeedsBraces =
        !Item->Designated && (Item->ElementCount > 1 || !Item->Complete);
    Entries.push_back({Item,
                       Item->Designated ? ""
                                        : "." + Item->FieldName +
                                              (NeedsBraces ? " = {" : " = "),
                       NeedsBraces ? "}" : ""});
  }
  return Entries;
}

/// Each item's place takes the next value, so the commas and the line breaks
/// between them stay as they are.
void ListMender::write(const OrderedList &List, ArrayRef<Element> Written,
                       ArrayRef<Entry> Entries, std::vector<Edit> &Into) const {
  const StringRef Text = Read(List.File).value_or("");
  const Lines Source(Text);
  auto FirstOf = [&](const ListItem &Item) -> const Element & {
    return Written[Item.FirstElement];
  };
  auto LastOf = [&](const ListItem &Item) -> const Element & {
    return Written[Item.FirstElement + Item.ElementCount - 1];
  };
  // A row without braces of its own must get some, unless it is whole.
  const bool Wraps = List.Is == OrderedList::Elided && !List.FieldNames.empty();

  // A comment at the end of a line is about all that is on the line.
  const bool NotesMove = llvm::none_of(
      llvm::zip(List.Items, llvm::drop_begin(List.Items)),
      [&](const auto &Pair) {
        return Source.areOnOneLine(LastOf(std::get<0>(Pair)).End,
                                   FirstOf(std::get<1>(Pair)).ValueBegin);
      });

  for (const ListItem &Place : List.Items) {
    std::string Gaps = Wraps && &Place == &List.Items.front() ? "{" : "";
    for (; !Entries.front().Item; Entries = Entries.drop_front())
      Gaps += Entries.front().Prefix + ", ";
    const auto &[Item, Prefix, Suffix] = Entries.front();
    Entries = Entries.drop_front();
    const Element &First = FirstOf(*Item);
    const Element &Last = LastOf(*Item);
    const Element &Target = LastOf(Place);

    Edit Value{List.File, FirstOf(Place).Begin,
               Target.End - FirstOf(Place).Begin,
               (Gaps + Text.slice(First.Begin, First.ValueBegin) + Prefix +
                Text.slice(First.ValueBegin, Last.End) + Suffix +
                (Wraps && Entries.empty() ? "}" : ""))
                   .str()};
    std::string Note = Text.slice(Last.NoteBegin, Last.NoteEnd).str();

    if (NotesMove && Item != &Place) {
      if (StringRef(Note).contains("//") && !Source.endsLine(Target.NoteEnd))
        Note += Source.lineBreak(Target.NoteEnd);
      Value.Text += Text.slice(Target.End, Target.NoteBegin).str() + Note;
      Value.Length = Target.NoteEnd - Value.Offset;
    }
    if (Value.Text != Text.substr(Value.Offset, Value.Length))
      Into.push_back(std::move(Value));
  }
}

Error ListMender::mend(const OrderedList &List, std::vector<Edit> &Into) {
  const std::optional<StringRef> Text =
      List.File.empty() ? std::nullopt : Read(List.File);
  if (!Text)
    return fail(Code::InitializerNotEditable, List.Where);
  const auto [Found, IsNew] = Known.try_emplace({List.File, List.Begin});
  if (IsNew)
    if (Error Failure = findElements(*Text, List).moveInto(Found->second))
      return Failure;
  if (Found->second.HasDirectives)
    return fail(Code::IfAmongValues, List.Where);
  const bool IsContiguous = llvm::all_of(
      llvm::zip(List.Items, llvm::drop_begin(List.Items)),
      [](const auto &Pair) {
        const auto &[First, Second] = Pair;
        return First.FirstElement + First.ElementCount <= Second.FirstElement;
      });
  if (Found->second.All.size() != List.ElementCount || !IsContiguous)
    return fail(Code::ValuesIndistinct, List.Where);

  Expected<std::vector<Entry>> Entries = arrange(List);
  if (!Entries)
    return Entries.takeError();
  write(List, Found->second.All, *Entries, Into);
  return Error::success();
}

} // namespace padlint
