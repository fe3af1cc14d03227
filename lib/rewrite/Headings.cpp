// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Headings.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

/// Whether \p Comment is written for the declaration that has the \p Name.
static bool documents(StringRef Comment, StringRef Name) {
  const bool IsForDoxygen =
      llvm::is_contained({"/**", "/*!", "///", "//!"}, Comment.take_front(3)) &&
      !Comment.starts_with("/***") && !Comment.starts_with("////");
  SmallVector<StringRef> Words;
  llvm::SplitString(Comment, Words, " \t\r\n/*.,:;()'`\"");
  return IsForDoxygen || llvm::is_contained(Words, Name);
}

/// The runs of chunks that no blank line, comment or label interrupts.
static std::vector<Section> findParagraphs(StringRef Text,
                                           ArrayRef<Chunk> Chunks) {
  std::vector<Section> Found;
  for (const auto &[Index, C] : llvm::enumerate(Chunks)) {
    const bool Continues =
        Index && C.Begin == C.CodeBegin && C.Is != Chunk::Label &&
        Text.slice(Chunks[Index - 1].End, C.Begin).count('\n') < 2;
    if (Continues && !Found.empty() && Found.back().Last + 1 == Index)
      Found.back().Last = Index;
    else if (Text.slice(C.Begin, C.CodeBegin).contains('\n'))
      Found.push_back({Text.slice(C.Begin, C.CodeBegin), "", Index, Index});
  }
  return Found;
}

static std::vector<Section> findGroups(StringRef Text, ArrayRef<Chunk> Chunks) {
  std::vector<Section> Found;
  std::optional<Section> Open;
  for (const auto &[Index, C] : llvm::enumerate(Chunks)) {
    if (C.GroupBegin)
      Open = {Text.slice(C.Begin, C.GroupBegin), "", Index};
    if (!C.GroupEnd || !Open)
      continue;
    Found.push_back(
        {Open->Opening, Text.slice(C.GroupEnd, C.End), Open->First, Index});
    Open.reset();
  }
  return Found;
}

std::vector<Section> findSections(StringRef Text, ArrayRef<Chunk> Chunks,
                                  ArrayRef<unsigned> Fields) {
  auto NameIn = [&](const Chunk &C) {
    const unsigned *Field = llvm::lower_bound(Fields, C.CodeBegin);
    return Field != Fields.end() && C.holds(*Field)
               ? Text.substr(*Field).take_while([](char Each) {
                   return llvm::isAlnum(Each) || Each == '_';
                 })
               : std::optional<StringRef>();
  };
  std::vector<Section> Found = findGroups(Text, Chunks);
  if (Found.empty()) {
    Found = findParagraphs(Text, Chunks);
    // A lone comment is about its field, unless that has one beside it too.
    const bool IsAlone = Found.size() == 1;
    std::erase_if(Found, [&](const Section &S) {
      const Chunk &First = Chunks[S.First];
      return S.First == S.Last || (IsAlone && First.End == First.CodeEnd) ||
             documents(S.Opening, NameIn(First).value_or(""));
    });
  }
  std::erase_if(Found, [&](const Section &S) {
    return !NameIn(Chunks[S.First]) || !NameIn(Chunks[S.Last]);
  });
  return Found;
}

} // namespace padlint
