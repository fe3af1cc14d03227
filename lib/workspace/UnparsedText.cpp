// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "workspace/UnparsedText.h"
#include "workspace/Outline.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

#include "model/Text.h"
#include "toolchain/FileTypes.h"

#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace padlint {

/// The parts of \p Ranges, which may nest, as sorted ranges that do not.
static std::vector<UnseenRange> flatten(ArrayRef<UnseenRange> Ranges) {
  std::vector<UnseenRange> Flat;
  for (UnseenRange Next : Ranges) {
    if (!Flat.empty())
      Next.Begin = std::max(Next.Begin, Flat.back().End);
    if (Next.Begin < Next.End)
      Flat.push_back(Next);
  }
  return Flat;
}

static std::vector<UnseenRange> intersect(ArrayRef<UnseenRange> A,
                                          ArrayRef<UnseenRange> B) {
  std::vector<UnseenRange> Common;
  while (!A.empty() && !B.empty()) {
    const UnseenRange Both{std::max(A.front().Begin, B.front().Begin),
                           std::min(A.front().End, B.front().End),
                           std::max(A.front().Is, B.front().Is)};
    if (Both.Begin < Both.End)
      Common.push_back(Both);
    ArrayRef<UnseenRange> &Done = A.front().End < B.front().End ? A : B;
    Done = Done.drop_front();
  }
  return Common;
}

UnparsedText::UnparsedText(const Program &Source, Reader Read, SightTest Sees)
    : Read(std::move(Read)), Sees(std::move(Sees)) {
  for (const FileReading &Reading : Source.Readings)
    if (const auto [Earlier, IsNew] =
            Unseen.try_emplace(Reading.File, flatten(Reading.Unseen));
        !IsNew)
      Earlier->second = intersect(Earlier->second, flatten(Reading.Unseen));
  for (const StringRef File : parsedFiles())
    addDefinitions(File, read(File).value_or(""));
}

std::vector<StringRef> UnparsedText::parsedFiles() const {
  std::vector<StringRef> Files;
  llvm::append_range(Files, llvm::make_first_range(Unseen));
  return Files;
}

ArrayRef<UnseenRange> UnparsedText::rangesOf(StringRef File) const {
  return wasParsed(File) ? ArrayRef(Unseen.at(File)) : ArrayRef<UnseenRange>();
}

static const UnseenRange *findRangeAt(ArrayRef<UnseenRange> All,
                                      unsigned Position) {
  const UnseenRange *Range = llvm::partition_point(
      All, [&](const UnseenRange &R) { return R.End <= Position; });
  return Range != All.end() && Range->Begin <= Position ? Range : nullptr;
}

const UnseenRange *UnparsedText::findRange(StringRef File,
                                           unsigned Position) const {
  return findRangeAt(rangesOf(File), Position);
}

void UnparsedText::addDefinitions(StringRef File, StringRef Text) {
  const ArrayRef<UnseenRange> Ranges = rangesOf(File);
  auto IsInactive = [&](unsigned Position) {
    const UnseenRange *Range = findRangeAt(Ranges, Position);
    return Range && Range->Is == UnseenRange::Branch;
  };
  Defined.addFile(File, Text, IsInactive);
  if (!Ranges.empty())
    llvm::set_union(SharedFunctions,
                    Functions[File] = outline(Text, IsInactive).Functions);
}

bool UnparsedText::hasOtherBody(const FunctionFacts &Function) {
  const StringRef File = Function.Where.File;
  const StringRef Name = StringRef(Function.Name).rsplit("::").second.empty()
                             ? StringRef(Function.Name)
                             : StringRef(Function.Name).rsplit("::").second;
  if (Function.IsShared ? definesFunction(Name)
                        : Functions[File].contains(Name))
    return true;
  const Index &Words = indexOf(File);
  const auto Places = Words.find("");
  return Places != Words.end() &&
         llvm::any_of(Places->second, [&](const Occurrence &Text) {
           return Text.Cause.Why == Code::InBranch &&
                  Function.Begin <= Text.Position &&
                  Text.Position <= Function.End;
         });
}

/// Indexes one file. Unparsed text may be the rest of a statement, such as a
/// row of a table, so the words before it in that statement count too.
class UnparsedText::Indexer {
public:
  Indexer(UnparsedText &Owner, StringRef File, StringRef Text, Index &Into)
      : Owner(Owner), File(File), Text(Text), Ranges(Owner.rangesOf(File)),
        Out(Into) {}

  void addCode();
  void addForeignText();

private:
  struct Word {
    StringRef Name;
    unsigned Position;
    bool IsMember;
  };

  bool sees(const Macros::Definition &Macro) {
    const auto [Known, IsNew] = Visible.try_emplace(Macro.File.data(), true);
    if (IsNew && Owner.Sees)
      Known->second = Owner.Sees(File, Macro.File);
    return Known->second;
  }
  /// A word that a long table or a chain of #elif repeats adds nothing.
  void extend(const Word &Next) {
    if (Seen.insert({Next.Name, Next.IsMember}).second)
      Statement.push_back(Next);
  }
  void add(const Word &Found, const UnparsedPlace &Cause);
  void addWords(StringRef Within, unsigned Begin, unsigned End, unsigned At,
                const UnparsedPlace &Cause);
  void addConditional(StringRef Directive, const RawToken &Last);
  void addUnparsed(const RawToken &Token, bool IsMember);
  void addParsed(const RawToken &Token, bool IsMember);

  UnparsedText &Owner;
  StringRef File;
  StringRef Text;
  ArrayRef<UnseenRange> Ranges;
  Index &Out;
  /// By the address of the name of a macro's file.
  llvm::DenseMap<const char *, bool> Visible;
  /// The parsed words since the last semicolon.
  SmallVector<Word> Statement;
  llvm::SmallDenseSet<std::pair<StringRef, unsigned>, 32> Seen;
  /// What Statement was at each open #if.
  SmallVector<SmallVector<Word>> Beginnings;
  /// Its unparsed beginnings, and the unparsed definitions of its macros.
  SmallVector<UnparsedPlace, 1> UnparsedParts;
  llvm::StringSet<> Expanded;
  /// The words that the macros of this statement join to others with `##`.
  llvm::SmallSetVector<StringRef, 4> Pasted;
  const UnseenRange *LastRange = nullptr;
  const UnseenRange *LastContinuation = nullptr;
};

void UnparsedText::Indexer::add(const Word &Found, const UnparsedPlace &Cause) {
  Out[Found.Name].push_back({Found.Position, Found.IsMember, Cause});
  if (Owner.Budget <= 0)
    return;
  Owner.Budget -= 1 + (2 * static_cast<int64_t>(Pasted.size()));
  for (const StringRef Piece : Pasted)
    for (const SmallString<64> &Joined : {SmallString<64>{Piece, Found.Name},
                                          SmallString<64>{Found.Name, Piece}})
      Out[Joined].push_back({Found.Position, Found.IsMember, Cause});
  const auto Definitions = Owner.Defined.definitionsOf(Found.Name);
  if (!Definitions.empty() && Expanded.insert(Found.Name).second)
    for (const Macros::Definition &Each : Definitions)
      if (sees(Each))
        addWords(Each.Text, Each.Begin, Each.End, Found.Position, Cause);
}

static bool selectsMember(const RawToken &Token) {
  return Token.is(tok::period) || Token.is(tok::arrow);
}

void UnparsedText::Indexer::addWords(StringRef Within, unsigned Begin,
                                     unsigned End, unsigned At,
                                     const UnparsedPlace &Cause) {
  RawTokens Tokens(Within, Begin);
  for (RawToken Last, Token = Tokens.next(); Token && Token.Begin < End;
       Last = std::exchange(Token, Tokens.next())) {
    if (Token.isWord())
      add({Token.Text, At, selectsMember(Last)}, Cause);
    if (Token.is(tok::hashhash) || Last.is(tok::hashhash))
      Pasted.insert(Token.is(tok::hashhash) ? Last.Text : Token.Text);
  }
}

void UnparsedText::Indexer::addUnparsed(const RawToken &Token, bool IsMember) {
  constexpr std::array Causes{Code::InBranch, Code::InDroppedArgument,
                              Code::InUnusedMacro, Code::InTemplate};
  const UnseenRange *Range = findRangeAt(Ranges, Token.Begin);
  const UnparsedPlace Cause{File, Token.Begin,
                            Range ? Causes[Range->Is] : Code::InOmittedFile};
  if (std::exchange(LastRange, Range) != Range) {
    Expanded.clear();
    add({"", Token.Begin, false}, Cause);
  }
  // A definition is no part of the statement around it.
  if (Cause.Why == Code::InBranch && Token.definedMacro().empty() &&
      std::exchange(LastContinuation, Range) != Range)
    for (const Word &Before : Statement)
      add(Before, Cause);
  if (Token.isWord())
    add({Token.Text, Token.Begin, IsMember}, Cause);
  else if (const StringRef Name = Token.definedMacro(); !Name.empty())
    add({Name, Token.Begin, false}, Cause);
  else if (Token.isDirective() && Token.directiveName() == "include")
    add({llvm::sys::path::filename(
             Token.Text.split('"').second.split('"').first),
         Token.Begin, false},
        Cause);
  if (Token.isDirective() || Token.is(tok::semi)) {
    Pasted.clear();
    Expanded.clear();
  }
}

void UnparsedText::Indexer::addParsed(const RawToken &Token, bool IsMember) {
  if (Token.isWord()) {
    extend({Token.Text, Token.Begin, IsMember});
    for (const Macros::Definition &Each :
         Owner.Budget > 0 ? Owner.Defined.alternativesOf(Token.Text)
                          : ArrayRef<Macros::Definition>()) {
      if (!sees(Each))
        continue;
      UnparsedParts.push_back({Each.File, Each.Begin});
      Out[""].push_back({Token.Begin, false, UnparsedParts.back()});
    }
  }
  if (!Token.is(tok::semi))
    return;
  llvm::sort(UnparsedParts);
  UnparsedParts.erase(llvm::unique(UnparsedParts), UnparsedParts.end());
  for (const UnparsedPlace &Cause : std::exchange(UnparsedParts, {})) {
    Expanded.clear();
    for (const Word &Each : Statement)
      add(Each, Cause);
    Pasted.clear();
  }
  Statement.clear();
  Seen.clear();
}

/// A statement may start before an #if and end in each branch, or start in each
/// branch and end after the #endif. \p Last is the token before the directive.
void UnparsedText::Indexer::addConditional(StringRef Directive,
                                           const RawToken &Last) {
  const bool BreaksOff =
      !Last.isDirective() &&
      !llvm::is_contained({tok::semi, tok::r_brace, tok::l_brace}, Last.Kind);
  if (const UnseenRange *Range = findRangeAt(Ranges, Last.Begin);
      BreaksOff && Range && Range->Is == UnseenRange::Branch)
    UnparsedParts.push_back({File, Last.Begin});
  if (Directive.starts_with("if"))
    Beginnings.push_back(Statement);
  else if (!Beginnings.empty() && Directive == "endif")
    Beginnings.pop_back();
  else if (!Beginnings.empty())
    llvm::for_each(Beginnings.back(), [&](const Word &Each) { extend(Each); });
}

void UnparsedText::Indexer::addCode() {
  const bool WasParsed = Owner.wasParsed(File);
  RawTokens Tokens(Text, 0);
  for (RawToken Last, Token = Tokens.next(); Token;
       Last = std::exchange(Token, Tokens.next())) {
    // A range starts and ends with the directives around it.
    const StringRef Directive =
        Token.isDirective() ? Token.directiveName() : "";
    if (Directive.starts_with("if") || Directive.starts_with("e")) {
      addConditional(Directive, Last);
      continue;
    }
    if (!WasParsed || findRangeAt(Ranges, Token.Begin))
      addUnparsed(Token, selectsMember(Last));
    else
      addParsed(Token, selectsMember(Last));
  }
}

void UnparsedText::Indexer::addForeignText() {
  auto IsOfWord = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  for (StringRef Rest = Text; !(Rest = Rest.drop_until(IsOfWord)).empty();) {
    const StringRef Name = Rest.take_while(IsOfWord);
    const unsigned Position = Name.begin() - Text.begin();
    Out.try_emplace(
        Name, 1,
        Occurrence{Position, false, {File, Position, Code::InOtherLanguage}});
    Rest = Rest.drop_front(Name.size());
  }
}

const UnparsedText::Index &UnparsedText::indexOf(StringRef File) {
  const auto [Known, IsNew] = Indices.try_emplace(File);
  const std::optional<StringRef> Text = IsNew ? Read(File) : std::nullopt;
  if (!Text)
    return Known->second;
  Indexer Words(*this, Known->first(), *Text, Known->second);
  if (!wasParsed(File) && isForeignSource(File)) {
    Words.addForeignText();
    return Known->second;
  }
  if (!wasParsed(File))
    addDefinitions(Known->first(), *Text);
  if (Budget > 0)
    Budget += static_cast<int64_t>(Text->size() / 2);
  Words.addCode();
  return Known->second;
}

Location UnparsedText::locate(StringRef File, unsigned Position) {
  const auto [Known, IsNew] = LineStarts.try_emplace(File);
  if (const StringRef Text = IsNew ? Read(File).value_or("") : ""; IsNew)
    for (const StringRef Line : splitLines(Text))
      Known->second.push_back(Line.data() - Text.data());
  return {File.str(),
          static_cast<unsigned>(llvm::upper_bound(Known->second, Position) -
                                Known->second.begin())};
}

} // namespace padlint
