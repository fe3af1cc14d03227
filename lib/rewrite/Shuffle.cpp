// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Shuffle.h"
#include "lex/RawTokens.h"
#include "order/FewestMoves.h"
#include "rewrite/Headings.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"
#include <deque>
#include <numeric>

namespace padlint {

std::string spellLabel(Access Visibility, bool IsObjC) {
  const StringRef Name = std::array{"public", "protected", "private",
                                    "package"}[static_cast<size_t>(Visibility)];
  return (IsObjC ? "@" + Name : Name + ":").str();
}

namespace {
/// A chunk that declares fields, and what it will hold.
struct Place {
  const Chunk *Written = nullptr;
  Access Visibility = Access::Public;
  /// A label or the end of the braces comes next, so access need not be put
  /// back.
  bool EndsSection = false;
  const Section *Heading = nullptr;
  /// The edits within a group.
  std::vector<Edit> Inner = {};
  std::vector<const Piece *> Before = {};
  std::vector<const Piece *> After = {};
  /// The headings of the pieces that will come before and after its own.
  const Section *Above = nullptr;
  const Section *Below = nullptr;
};

/// Reorders one level: the braces, or one branch of an #if.
class LevelShuffler {
public:
  LevelShuffler(const Shuffle &Task, ArrayRef<Chunk> Chunks,
                std::vector<Piece> &Leaving)
      : Task(Task), Source(Task.Text), Chunks(Chunks), Leaving(Leaving) {}

  Error run(ArrayRef<Piece> Arriving, bool IsTop, std::vector<Edit> &Edits);

private:
  ArrayRef<PlacedField> fieldsIn(const Chunk &C) const;
  void findPlaces(bool IsTop);
  Error addPieces(Place &P);
  void addPiece(Place &P, std::string Text, ArrayRef<PlacedField> Fields);
  void assign(ArrayRef<Piece> Arriving, bool Sink);
  void findNeighbours();
  bool keepsHeading(const Place &P) const;
  bool liftsAboveDefinition() const;
  std::string labelIndent() const;
  bool needsGap(const Place &P, size_t Index) const;
  std::string join(const Place &P) const;
  Edit remove(const Chunk &C, const Edit *Previous) const;

  const Shuffle &Task;
  Lines Source;
  ArrayRef<Chunk> Chunks;
  std::vector<Piece> &Leaving;
  std::vector<Section> Sections;
  std::vector<Place> Places;
  /// As written, each with its place. A deque keeps them where they are.
  std::deque<std::pair<Piece, Place *>> Pieces;
};
} // namespace

ArrayRef<PlacedField> LevelShuffler::fieldsIn(const Chunk &C) const {
  const auto First =
      llvm::partition_point(Task.Fields, [&](const PlacedField &F) {
        return F.Position < C.CodeBegin;
      });
  return ArrayRef(Task.Fields)
      .drop_front(First - Task.Fields.begin())
      .take_while([&](const PlacedField &F) { return C.holds(F.Position); });
}

void LevelShuffler::addPiece(Place &P, std::string Text,
                             ArrayRef<PlacedField> Fields) {
  const bool NeedsOwnLines =
      P.Written->Is != Chunk::Declaration || StringRef(Text).contains("//");
  const unsigned Rank =
      std::ranges::min(Fields, std::less(), &PlacedField::Rank).Rank;
  const Chunk &C = *P.Written;
  const StringRef Gap =
      &C == Chunks.begin()
          ? Task.Text.substr(C.End).take_while(llvm::isSpace)
          : Task.Text.slice(Task.Text.take_front(C.Begin).rtrim().size(),
                            C.Begin);
  Pieces.emplace_back(Piece{std::move(Text), Rank, Fields.front().Visibility,
                            NeedsOwnLines, Fields.front().Leaves,
                            Gap.count('\n') > 1 && !P.Heading, P.Heading},
                      &P);
  P.Before.push_back(&Pieces.back().first);
}

static bool hasLabel(const Chunk &C) {
  return C.Is == Chunk::Label ||
         llvm::any_of(C.Branches, [](ArrayRef<Chunk> Branch) {
           return llvm::any_of(Branch, hasLabel);
         });
}

Error LevelShuffler::addPieces(Place &P) {
  Chunk C = *P.Written;
  if (P.Heading && P.Written == &Chunks[P.Heading->First])
    C.Begin += P.Heading->Opening.size();
  if (P.Heading && P.Written == &Chunks[P.Heading->Last])
    C.End -= P.Heading->Closing.size();
  const ArrayRef<PlacedField> Fields = fieldsIn(C);
  if (hasLabel(C))
    return fail(Code::LabelInIf);
  for (const std::vector<Chunk> &Branch : C.Branches)
    if (Error Failure = LevelShuffler(Task, Branch, Leaving)
                            .run({}, /*IsTop=*/false, P.Inner))
      return Failure;

  const bool StaysWhole = llvm::all_of(
      llvm::zip(Fields, Fields.drop_front()), [](const auto &Pair) {
        const auto &[First, Second] = Pair;
        return Second.Rank == First.Rank + 1 && First.Leaves == Second.Leaves;
      });
  if (StaysWhole || C.Is != Chunk::Declaration) {
    addPiece(P, applyEdits(Task.Text.slice(C.Begin, C.End), P.Inner, C.Begin),
             Fields);
    return Error::success();
  }
  Expected<std::vector<std::string>> Parts = splitDeclarators(
      Task.Text, C,
      llvm::map_to_vector(Fields, std::mem_fn(&PlacedField::Position)));
  if (!Parts)
    return Parts.takeError();
  for (auto [Part, F] : llvm::zip_equal(*Parts, Fields))
    addPiece(P, std::move(Part), F);
  return Error::success();
}

/// Fills Place::After. With \p Sink, everything goes to the last place.
void LevelShuffler::assign(ArrayRef<Piece> Arriving, bool Sink) {
  std::vector<std::pair<const Piece *, Place *>> All;
  for (const auto &[Text, Home] : Pieces)
    if (!Text.Leaves)
      All.emplace_back(&Text, Home);
  std::vector<unsigned> Order(All.size());
  std::iota(Order.begin(), Order.end(), 0);
  std::ranges::sort(Order, std::less(),
                    [&](unsigned Index) { return All[Index].first->Rank; });
  for (const auto &[Index, Moves] : llvm::enumerate(findMoved(Order)))
    if (Moves || Sink)
      All[Index].second = nullptr;
  for (const Piece &Text : Arriving)
    All.emplace_back(&Text, nullptr);
  std::ranges::sort(All, std::less(),
                    [](const auto &Each) { return Each.first->Rank; });

  for (Place &P : Places)
    P.After.clear();
  Place *Previous = nullptr;
  auto Anchor = All.begin();
  for (auto It = All.begin(); It != All.end(); ++It) {
    Anchor = std::find_if(std::max(Anchor, It), All.end(),
                          [](const auto &Each) { return Each.second; });
    Place *Next = Anchor == All.end() ? nullptr : Anchor->second;
    const Access Wanted = It->first->Visibility;
    // Between two sections, a piece joins the one that has its access.
    if (It->second || !Previous ||
        (Next && Previous->Visibility != Wanted && Next->Visibility == Wanted))
      Previous = Next ? Next : &Places.back();
    Previous->After.push_back(It->first);
  }
}

void LevelShuffler::findNeighbours() {
  const Section *Last = nullptr;
  for (Place &P : Places)
    P.Above =
        std::exchange(Last, P.After.empty() ? Last : P.After.back()->Heading);
  Last = nullptr;
  for (Place &P : llvm::reverse(Places))
    P.Below =
        std::exchange(Last, P.After.empty() ? Last : P.After.front()->Heading);
}

/// Whether the sections around \p P still open and close where they did.
bool LevelShuffler::keepsHeading(const Place &P) const {
  const Section *Own = P.Heading;
  return !Own || ((P.Above != Own) == (P.Written == &Chunks[Own->First]) &&
                  (Own->Closing.empty() ||
                   (P.Below != Own) == (P.Written == &Chunks[Own->Last])));
}

static llvm::StringSet<> namesIn(StringRef Text, const Chunk &C) {
  llvm::StringSet<> Names;
  RawTokens Tokens(Text, C.CodeBegin + (C.Is == Chunk::Directive));
  for (RawToken Token = Tokens.next(); Token && Token.Begin < C.CodeEnd;
       Token = Tokens.next())
    if (Token.isWord() &&
        !llvm::is_contained({"bool", "char", "const", "double", "float", "int",
                             "long", "short", "std", "struct", "unsigned",
                             "void"},
                            Token.Text))
      Names.insert(Token.Text);
  return Names;
}

/// Whether a field would move above the type, constant or macro that it uses.
bool LevelShuffler::liftsAboveDefinition() const {
  for (const Chunk &C : Chunks) {
    const StringRef Code = Task.Text.slice(C.CodeBegin, C.CodeEnd);
    if (!fieldsIn(C).empty() ||
        llvm::none_of(std::array{"typedef", "using", "struct", "class", "union",
                                 "enum", "static const", "template", "#"},
                      [&](StringRef Start) { return Code.starts_with(Start); }))
      continue;
    const llvm::StringSet<> Declared = namesIn(Task.Text, C);
    for (const Place &P : Places)
      for (const auto &[Text, Home] : Pieces)
        if (P.Written < &C && &C < Home->Written &&
            llvm::is_contained(P.After, &Text) &&
            llvm::any_of(
                namesIn(Task.Text, *Home->Written).keys(),
                [&](StringRef Name) { return Declared.contains(Name); }))
          return true;
  }
  return false;
}

std::string LevelShuffler::labelIndent() const {
  const auto *Label = llvm::find_if(
      Chunks, [](const Chunk &C) { return C.Is == Chunk::Label; });
  return Source.indentOf(Label == Chunks.end() ? Task.Open : Label->CodeBegin)
      .str();
}

static const Section *headingAbove(const Place &P, size_t Index) {
  return Index ? P.After[Index - 1]->Heading : P.Above;
}

/// The text of the piece at \p Index, which may open or close its section.
static std::string withHeading(const Place &P, size_t Index) {
  const Piece &Own = *P.After[Index];
  if (!Own.Heading)
    return Own.Text;
  const Section *Below =
      Index + 1 == P.After.size() ? P.Below : P.After[Index + 1]->Heading;
  return ((Own.Heading == headingAbove(P, Index) ? "" : Own.Heading->Opening) +
          Own.Text + (Own.Heading == Below ? "" : Own.Heading->Closing))
      .str();
}

/// Whether a blank line must come before the piece at \p Index.
bool LevelShuffler::needsGap(const Place &P, size_t Index) const {
  const Piece &Own = *P.After[Index];
  const bool StartsSection = Own.Heading != headingAbove(P, Index);
  if (Index)
    return Own.IsSetApart || StartsSection;
  const size_t LastText = Task.Text.take_front(P.Written->Begin).rtrim().size();
  return StartsSection && LastText != Task.Open + 1 &&
         Task.Text.slice(LastText, P.Written->Begin).count('\n') < 2;
}

/// The text that replaces \p P, from the start of its line if it has one alone.
std::string LevelShuffler::join(const Place &P) const {
  const Chunk &C = *P.Written;
  const bool HasOwnLines = Source.startsLine(C.Begin) && Source.endsLine(C.End);
  const std::string Break = Source.lineBreak(C.End).str();
  const auto *Model = llvm::find_if(Chunks, [&](const Chunk &Each) {
    return Each.Is == Chunk::Declaration && !fieldsIn(Each).empty();
  });
  const std::string Indent =
      Source
          .indentOf(C.Is == Chunk::Declaration || Model == Chunks.end()
                        ? C.Begin
                        : Model->Begin)
          .str();

  std::vector<std::string> Parts;
  Access Current = P.Visibility;
  auto SwitchTo = [&](Access Wanted) {
    if (std::exchange(Current, Wanted) != Wanted)
      Parts.push_back((HasOwnLines ? labelIndent() : "") +
                      spellLabel(Wanted, Task.IsObjC));
  };
  for (const auto &[Index, Each] : llvm::enumerate(P.After)) {
    SwitchTo(Each->Visibility);
    const std::string Text = withHeading(P, Index);
    const bool NeedsGap = needsGap(P, Index);
    if (HasOwnLines)
      Parts.push_back((NeedsGap ? Break : "") +
                      (Text.starts_with('#') ? "" : Indent) + Text);
    else
      Parts.push_back((Text.starts_with('#') ? Break : "") + Text +
                      (Each->NeedsOwnLines && (Each != P.After.back() ||
                                               !Source.endsLine(C.End))
                           ? Break
                           : ""));
  }
  if (!P.EndsSection)
    SwitchTo(P.Visibility);
  return llvm::join(Parts, HasOwnLines ? Break : " ");
}

/// Takes out \p C with the space around it, and with the \p Previous edit if
/// that takes out what is next to it.
Edit LevelShuffler::remove(const Chunk &C, const Edit *Previous) const {
  const unsigned Floor = Previous ? Previous->end() : 0;
  unsigned Begin = C.Begin;
  unsigned End = C.End;
  // A label goes with the last member of its section.
  if (&C != Chunks.begin() && &C != &Chunks.back() &&
      std::next(&C)->Is == Chunk::Label)
    if (const Chunk &Label = *std::prev(&C);
        Label.Is == Chunk::Label && Label.End == Label.CodeEnd &&
        Task.Text.slice(Label.End, Begin).trim().empty())
      Begin = Label.CodeBegin;
  if (Source.startsLine(Begin) && Source.endsLine(End)) {
    Begin = Source.startOf(Begin);
    End = Source.nextStart(End);
    // What was just taken out no longer separates this from what is above.
    const bool Adjoins = Previous && Previous->Text.empty() && Floor == Begin;
    const unsigned Above = Adjoins ? Previous->Offset : Begin;
    const bool BlankBefore = Source.startsLine(Above - 1);
    const bool IsFirst =
        Task.Text.take_front(Above).rtrim().size() == Task.Open + 1;
    const bool IsLast = Task.Text.substr(End).ltrim().starts_with("}");
    if (BlankBefore && !Adjoins && (Source.endsLine(End) || IsLast))
      Begin = Source.startOf(Begin - 1);
    else if ((IsFirst || BlankBefore) && Source.endsLine(End))
      End = Source.nextStart(End);
    else if (BlankBefore && IsLast)
      Begin = Source.startOf(Above - 1);
  } else if (Source.endsLine(End)) {
    Begin = Task.Text.take_front(Begin).rtrim(" \t").size();
  } else {
    End = Task.Text.find_first_not_of(" \t", End);
  }
  // Two removals that touch are one.
  if (Previous && Previous->Text.empty() && Begin <= Floor)
    Begin = std::min(Begin, Previous->Offset);
  else
    Begin = std::max(Begin, Floor);
  return {Task.File, Begin, End - Begin, ""};
}

void LevelShuffler::findPlaces(bool IsTop) {
  for (const Chunk &C : Chunks)
    if (const ArrayRef<PlacedField> Fields = fieldsIn(C); !Fields.empty())
      Places.push_back(
          {&C, Fields.front().Visibility,
           &C == &Chunks.back() ? IsTop : std::next(&C)->Is == Chunk::Label});
  Sections = findSections(
      Task.Text, Chunks,
      llvm::map_to_vector(Task.Fields, std::mem_fn(&PlacedField::Position)));
  for (const Section &S : Sections)
    for (Place &P : Places)
      if (&Chunks[S.First] <= P.Written && P.Written <= &Chunks[S.Last])
        P.Heading = &S;
}

Error LevelShuffler::run(ArrayRef<Piece> Arriving, bool IsTop,
                         std::vector<Edit> &Edits) {
  findPlaces(IsTop);
  for (Place &P : Places)
    if (Error Failure = addPieces(P))
      return Failure;
  for (const Piece &Text : llvm::make_first_range(Pieces))
    if (Text.Leaves)
      Leaving.emplace_back(Text).Heading = nullptr;
  assign(Arriving, /*Sink=*/false);
  if (liftsAboveDefinition())
    assign(Arriving, /*Sink=*/true);

  findNeighbours();

  const size_t FirstEdit = Edits.size();
  for (const Place &P : Places) {
    const Chunk &C = *P.Written;
    if (P.After == P.Before && keepsHeading(P)) {
      llvm::append_range(Edits, P.Inner);
      continue;
    }
    const unsigned Begin = Source.startsLine(C.Begin) && Source.endsLine(C.End)
                               ? Source.startOf(C.Begin)
                               : C.Begin;
    const Edit *Previous = Edits.size() > FirstEdit ? &Edits.back() : nullptr;
    Edit Next = P.After.empty()
                    ? remove(C, Previous)
                    : Edit{Task.File, Begin, C.End - Begin, join(P)};
    if (Previous && Next.Offset <= Previous->Offset)
      Edits.pop_back();
    Edits.push_back(std::move(Next));
  }
  return Error::success();
}

Error shuffle(const Shuffle &Task, std::vector<Edit> &Edits,
              std::vector<Piece> &Leaving) {
  const auto Positions =
      llvm::map_to_vector(Task.Fields, std::mem_fn(&PlacedField::Position));
  Expected<std::vector<Chunk>> Chunks =
      splitBody(Task.Text, Task.Open, Positions);
  if (!Chunks)
    return Chunks.takeError();
  if (Chunks->empty() || Positions.front() < Chunks->front().CodeBegin ||
      Positions.back() >= Chunks->back().CodeEnd)
    return fail(Code::FieldsOutsideBraces);
  return LevelShuffler(Task, *Chunks, Leaving)
      .run(Task.Arriving, /*IsTop=*/true, Edits);
}

} // namespace padlint
