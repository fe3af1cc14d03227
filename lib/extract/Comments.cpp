// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Comments.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

/// The words of \p Comment, in lower case.
static std::string wordsOf(StringRef Comment) {
  return Comment.ltrim("/*!< \t\r\n").rtrim("/* \t\r\n").lower();
}

static bool pointsBack(StringRef Words) {
  auto StartsWith = [&](StringRef Opening) {
    return Words.starts_with(Opening) &&
           (Words.size() == Opening.size() ||
            !llvm::isAlpha(Words[Opening.size()]) || Opening.ends_with("."));
  };
  return llvm::any_of(std::array{"ditto", "likewise", "same", "the same",
                                 "idem", "similarly", "and", "or", "but",
                                 "plus", "also", "its", "their", "...", "\"",
                                 "''"},
                      StartsWith) ||
         llvm::any_of(
             std::array{"as above", "the above", "see above", "previous field",
                        "previous one", "preceding field"},
             [&](StringRef Phrase) { return Words.contains(Phrase); }) ||
         Words.ends_with(" too") || Words.ends_with(" too.") ||
         Words.ends_with(" as well");
}

static bool breaksOff(StringRef Words) {
  return llvm::any_of(std::array{"...", ",", " and", " or", " the", " of",
                                 " to", " a", " is", " that", " when", " if"},
                      [&](StringRef End) { return Words.ends_with(End); });
}

void addCommentFacts(const RecordDecl &Definition, UseRecorder &Uses) {
  if (!Uses.siteOf(&Definition) ||
      &writtenDefinition(Definition) != &Definition)
    return;
  const SourceManager &Sources = Uses.context().getSourceManager();
  const auto [File, Open] =
      Sources.getDecomposedLoc(Definition.getBraceRange().getBegin());
  const StringRef Text = Sources.getBufferData(File);
  const unsigned Close =
      Sources.getDecomposedExpansionLoc(Definition.getBraceRange().getEnd())
          .second;
  const SmallVector<const FieldDecl *> Fields(Definition.fields());
  if (Fields.size() < 3 || !Text.slice(Open, Close).contains('/'))
    return;
  auto PositionOf = [&](const FieldDecl *Member) {
    return Sources.getDecomposedExpansionLoc(Member->getLocation()).second;
  };

  // The comment beside each field, or else the first one above it.
  std::vector<std::string> Comments(Fields.size());
  std::vector<bool> IsBeside(Fields.size());
  size_t Next = 0;
  RawTokens Tokens(Text, Open, RawTokens::KeepComments);
  for (RawToken Token = Tokens.next(); Token && Token.Begin < Close;
       Token = Tokens.next()) {
    if (!Token.is(tok::comment))
      continue;
    while (Next < Fields.size() && PositionOf(Fields[Next]) < Token.Begin)
      ++Next;
    const bool Beside =
        Next &&
        !Text.slice(PositionOf(Fields[Next - 1]), Token.Begin).contains('\n');
    if (const size_t Index = Next - Beside;
        Index < Fields.size() && (Beside || Comments[Index].empty())) {
      Comments[Index] = wordsOf(Token.Text);
      IsBeside[Index] = Beside;
    }
  }
  for (size_t Index = 1; Index < Fields.size(); ++Index)
    if (pointsBack(Comments[Index]) ||
        (IsBeside[Index] && IsBeside[Index - 1] &&
         breaksOff(Comments[Index - 1])))
      Uses.keepTogether(
          *Fields[Index - 1], *Fields[Index],
          because(Code::ContinuedComment, Fields[Index]->getName()),
          Fields[Index]->getLocation());
}

} // namespace padlint
