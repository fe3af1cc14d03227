// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Elements.h"
#include "lex/RawTokens.h"

using namespace clang;

namespace padlint {

Expected<WrittenList> findElements(StringRef Text, const OrderedList &List) {
  const Lines Source(Text);
  WrittenList Result;
  std::vector<Element> &All = Result.All;
  RawTokens Tokens(Text, std::min<size_t>(List.Begin, Text.size()),
                   RawTokens::KeepComments);
  std::optional<unsigned> CommentsFrom;
  bool AfterComma = true;
  int Depth = 0;

  for (RawToken Token = Tokens.next();
       Token && (Token.Begin < List.End || Token.is(tok::comment));
       Token = Tokens.next()) {
    if (Token.isDirective()) {
      Result.HasDirectives |= Depth == 0;
    } else if (Token.is(tok::comment)) {
      const unsigned End = Token.Begin + Token.Text.rtrim('\r').size();
      if (!Depth && !All.empty() &&
          Source.areOnOneLine(All.back().NoteEnd, Token.Begin) &&
          Source.endsLine(End))
        All.back().NoteEnd = End;
      else if (!AfterComma && Source.areOnOneLine(All.back().End, End) &&
               !Token.Text.starts_with("//"))
        All.back().End = All.back().NoteBegin = All.back().NoteEnd = End;
      else if (AfterComma &&
               (!All.empty() || !Source.areOnOneLine(List.Begin, Token.Begin) ||
                !Source.endsLine(End)))
        CommentsFrom = CommentsFrom.value_or(Token.Begin);
    } else if (Token.is(tok::comma) && !Depth && !All.empty()) {
      AfterComma = true;
      // A comma that leads its line comes after the note.
      if (Source.areOnOneLine(All.back().End, Token.Begin))
        All.back().NoteBegin = All.back().NoteEnd = Token.end();
    } else {
      // The parser knows which commas are between template arguments.
      if (std::exchange(AfterComma, false) &&
          (All.empty() || List.ElementStarts.empty() ||
           llvm::binary_search(List.ElementStarts, Token.Begin)))
        All.push_back({CommentsFrom.value_or(Token.Begin), Token.Begin});
      CommentsFrom.reset();
      All.back().End = All.back().NoteBegin = All.back().NoteEnd = Token.end();
      Depth += Token.nesting();
    }
  }
  if (All.size() != List.ElementCount && !Result.HasDirectives)
    return fail(Code::MacroStandsForValues, List.Where);
  return Result;
}

} // namespace padlint
