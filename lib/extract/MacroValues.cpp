// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/MacroValues.h"
#include "ast/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

/// The token in the body of the outermost macro from which \p Loc comes.
static SourceLocation inOutermostBody(SourceLocation Loc,
                                      const SourceManager &Sources) {
  for (SourceLocation Outer;
       (Outer = Sources.getImmediateExpansionRange(Loc).getBegin())
           .isMacroID();)
    Loc = Outer;
  return Loc;
}

/// Adds the body of the macro that gives \p Run as a list of its own, unless
/// several values come from one of its tokens.
static bool addBody(const RecordDecl &Record, ArrayRef<ListItem> Run,
                    ArrayRef<SourceLocation> Starts, UseRecorder &Uses) {
  const SourceManager &Sources = Uses.context().getSourceManager();
  std::set<SourceLocation> Tokens;
  for (const ListItem &Item : Run)
    if (Item.ElementCount == 1 && Item.Complete)
      Tokens.insert(inOutermostBody(Starts[Item.FirstElement], Sources));
  if (Tokens.size() != Run.size() || Starts[Run.back().FirstElement].isFileID())
    return false;
  const auto [Expansion, Offset] = Sources.getDecomposedLoc(*Tokens.begin());
  if (Offset || Sources.getFileID(*Tokens.rbegin()) != Expansion)
    return false;

  const SourceLocation Begin = Sources.getSpellingLoc(*Tokens.begin());
  std::optional<OrderedList> Body =
      Uses.startList(&Record, *Tokens.begin(), Begin,
                     Begin.getLocWithOffset(Sources.getFileIDSize(Expansion)));
  if (!Body || Body->File.empty())
    return false;
  for (const ListItem &Item : Run)
    Body->Items.push_back({Item.FieldName, Body->ElementCount++});
  Uses.add(std::move(*Body));
  Uses.claim(Expansion);
  return true;
}

/// Lets no field pass into or out of the \p Count fields from \p First on.
static void fenceIn(ArrayRef<const FieldDecl *> Fields, size_t First,
                    size_t Count, SourceLocation Loc, UseRecorder &Uses) {
  for (const FieldDecl *Inside : Fields.slice(First, Count)) {
    for (const FieldDecl *Before : Fields.take_front(First))
      Uses.keepOrder(*Before, *Inside, because(Code::MacroValues), Loc);
    for (const FieldDecl *After : Fields.drop_front(First + Count))
      Uses.keepOrder(*Inside, *After, because(Code::MacroValues), Loc);
  }
}

void joinMacroValues(SmallVectorImpl<const FieldDecl *> &Fields,
                     ArrayRef<SourceLocation> Starts, OrderedList &List,
                     UseRecorder &Uses) {
  std::vector<unsigned> Distinct = List.ElementStarts;
  Distinct.erase(llvm::unique(Distinct), Distinct.end());
  if (Distinct.size() == List.ElementStarts.size())
    return;
  auto InText = [&](unsigned Element) -> unsigned {
    return llvm::lower_bound(Distinct, List.ElementStarts[Element]) -
           Distinct.begin();
  };
  auto EndInText = [&](const ListItem &Item) {
    return InText(Item.FirstElement + Item.ElementCount - 1) + 1;
  };
  // Bases come before the first item, and must not share its macro.
  if (const unsigned First = List.Items.front().FirstElement;
      First && InText(First - 1) == InText(First))
    return;

  const SmallVector<const FieldDecl *> All(Fields.begin(), Fields.end());
  std::vector<ListItem> Items;
  for (ArrayRef<ListItem> Rest = List.Items; !Rest.empty();) {
    size_t Count = 1;
    while (Count < Rest.size() &&
           InText(Rest[Count].FirstElement) < EndInText(Rest[Count - 1]))
      ++Count;
    const size_t First = List.Items.size() - Rest.size();
    const ArrayRef<ListItem> Run = Rest.take_front(Count);
    Rest = Rest.drop_front(Count);
    ListItem &Joined = Items.emplace_back(Run.front());
    Joined.FirstElement = InText(Joined.FirstElement);
    Joined.ElementCount = EndInText(Run.back()) - Joined.FirstElement;
    if (Count == 1)
      continue;
    // After a designator, an item's index no longer tells its field.
    if (llvm::any_of(ArrayRef(List.Items).take_front(First + Count),
                     std::mem_fn(&ListItem::Designated))) {
      Fields.assign(All);
      return;
    }
    const SourceLocation Loc = Starts[Run.front().FirstElement];
    if (2 * Count > List.Items.size() && Joined.ElementCount == 1 &&
        addBody(*All.front()->getParent(), Run, Starts, Uses))
      fenceIn(All, First, Count, Loc, Uses);
    else
      Uses.keepTogether(*All[First], *All[First + Count - 1],
                        because(Code::MacroValues), Loc);
    Fields.erase(Fields.begin() + Items.size(),
                 Fields.begin() + Items.size() + Count - 1);
  }
  List.Items = std::move(Items);
  List.ElementCount = Distinct.size();
  List.ElementStarts = std::move(Distinct);
}

} // namespace padlint
