// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Definition.h"
#include "lex/RawTokens.h"
#include "model/Text.h"
#include "rewrite/Shuffle.h"

namespace padlint {

/// Writes \p Ivars into an @implementation that declares none.
static Expected<Edit> addIvarBraces(const Location &Name,
                                    std::vector<Piece> Ivars,
                                    SourceReader Read) {
  const StringRef Text = Read(Name.File).value_or("");
  const Lines Source(Text);
  unsigned Position = Text.size() - withoutBOM(Text).size();
  for (unsigned Line = 1; Line < Name.Line && Position < Text.size(); ++Line)
    Position = Source.nextStart(Position);
  Position += Name.Column - 1;
  if (Position >= Text.size() ||
      !Text.take_front(Position).rtrim().ends_with("@implementation"))
    return fail(Code::ImplementationInMacro, Name);

  RawTokens Tokens(Text, Position);
  RawToken Last = Tokens.next();
  RawToken Next = Tokens.next();
  if (Next.is(clang::tok::colon)) {
    Last = Tokens.next();
    Next = Tokens.next();
  }
  const std::string Break = Source.lineBreak(Position).str();
  StringRef Indent =
      Text.contains("\n  [") || Text.contains("\n  return") ? "  " : "    ";
  if (Text.contains("\n\t"))
    Indent = "\t";
  std::ranges::sort(Ivars, std::less(), &Piece::Rank);
  std::string Body;
  Access Current = Access::Private;
  for (const Piece &Each : Ivars) {
    if (std::exchange(Current, Each.Visibility) != Each.Visibility)
      Body += Break + spellLabel(Current, /*IsObjC=*/true);
    Body += Break + Indent.str() + Each.Text;
  }
  if (Next.is(clang::tok::l_brace))
    return Edit{Name.File, Next.end(), 0,
                Body + (Source.endsLine(Next.end()) ? "" : Break)};
  return Edit{Name.File, Last.end(), 0, " {" + Body + Break + "}"};
}

Expected<std::vector<Edit>>
rewriteDefinition(const Record &R, const Reordering &Plan, SourceReader Read) {
  // By Ivar::Section. The @implementation's is the last.
  std::map<unsigned, Shuffle> Sections;
  std::optional<unsigned> Implementation;
  std::vector<Piece> Arriving;
  for (const auto &[Index, Item] : llvm::enumerate(Plan.Order)) {
    const Field &F = *Plan.Fields[Item];
    const auto Rank = static_cast<unsigned>(Index);
    const bool IsDeclared = llvm::is_contained(Plan.Declare, &F);
    const Ivar Home = F.ObjC.value_or(
        Ivar{IvarOrigin::Interface, 0, R.Where.File, R.BodyPosition, {}});
    if (F.isSynthesized() && IsDeclared)
      Arriving.push_back({Home.Declaration, Rank, Access::Private});
    if (F.isSynthesized() || F.closesSection())
      continue;
    Shuffle &Section = Sections[Home.Section];
    Section.File = Home.File;
    Section.Open = Home.Brace;
    Section.Fields.push_back(
        {F.Source.Position, Rank, F.Visibility, IsDeclared});
    if (Home.Origin == IvarOrigin::Implementation)
      Implementation = Home.Section;
  }

  std::vector<Edit> Edits;
  for (auto &[Number, Section] : Sections) {
    if (Number == Implementation)
      Section.Arriving = std::exchange(Arriving, {});
    if (Section.Arriving.empty() &&
        std::ranges::is_sorted(Section.Fields, std::less(),
                               &PlacedField::Position) &&
        llvm::none_of(Section.Fields, std::mem_fn(&PlacedField::Leaves)))
      continue;
    std::ranges::stable_sort(Section.Fields, std::less(),
                             &PlacedField::Position);
    Section.Text = Read(Section.File).value_or("");
    Section.IsObjC = R.ObjC.has_value();
    if (Error Failure = shuffle(Section, Edits, Arriving))
      return Failure;
  }
  if (!Arriving.empty() && R.ObjC && R.ObjC->Implementation)
    if (Error Failure =
            addIvarBraces(*R.ObjC->Implementation, std::move(Arriving), Read)
                .moveInto(Edits.emplace_back()))
      return Failure;
  return Edits;
}

} // namespace padlint
