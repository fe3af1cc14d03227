// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/Hideable.h"
#include "lex/DefinitionDetector.h"
#include "lex/RawTokens.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace padlint {

static std::string blank(StringRef Code) {
  std::string Text(Code);
  std::ranges::replace_if(
      Text, [](char C) { return C != '\n' && C != '\r'; }, ' ');
  return Text;
}

static bool isStorage(const RawToken &Token) {
  return Token.Text == "static" || Token.Text == "extern";
}

/// Whether \p Word, before a parenthesis, is neither a keyword nor spelled like
/// a macro.
static bool mayNameFunction(StringRef Word) {
  return llvm::any_of(Word, llvm::isLower) &&
         !llvm::is_contained({"Alignas", "asm", "Atomic", "attribute", "char",
                              "declspec", "double", "float", "int", "long",
                              "short", "typeof", "unsigned"},
                             Word.trim('_'));
}

namespace {
/// Each `read` starts at Current, and leaves it at the last token that it took.
class Finder {
public:
  explicit Finder(StringRef Text) : Text(Text), Tokens(Text, 0) {}
  std::vector<Hideable> run(bool IsHeader);

private:
  bool advance();
  bool mustStay(DefinitionDetector &Detector) const;
  void readFunction();

  void readInitializer();

  StringRef Text;
  RawTokens Tokens;
  RawToken Current;
  RawToken Previous;
  /// The brackets that are open after Current. An #if can make this wrong.
  int Depth = 0;
  /// The names of the global declaration so far.
  std::vector<StringRef> Head;

  llvm::DenseSet<StringRef> Defined;
  std::vector<Hideable> Found;
};
} // namespace

bool Finder::advance() {
  Previous = std::exchange(Current, Tokens.next());
  // The brace of `extern "C"` opens no scope.
  if (!Current.is(tok::l_brace) || !Previous.is(tok::string_literal))
    Depth = std::max(0, Depth + Current.nesting());
  if (Previous.is(tok::semi) || Previous.is(tok::r_brace))
    Head.clear();
  if (const StringRef Macro = Current.definedMacro(); !Macro.empty())
    Defined.insert(Macro);
  if (!Depth && Current.isWord())
    Head.push_back(Current.Text);

  return static_cast<bool>(Current);
}

/// Whether Current may not be hidden, or completes a definition that may not.
bool Finder::mustStay(DefinitionDetector &Detector) const {
  const bool IsTag = Current.Text == "struct" || Current.Text == "union";
  return Current.isDirective() || Current.isStaticAssert() ||
         Detector.sees(IsTag ? tok::kw_struct : Current.Kind,
                       /*IsParameter=*/true);
}

/// Takes the declaration if it is plainly a function's.
void Finder::readFunction() {
  const unsigned Begin = Current.Begin;
  const bool HasStorage = isStorage(Current);
  std::vector<StringRef> Words;
  DefinitionDetector Detector;
  auto ReadHead = [&] {
    for (; !mustStay(Detector) && (Current.isWord() || Current.is(tok::star));
         advance())
      if (Current.isWord())
        Words.push_back(Current.Text);
  };
  ReadHead();
  // Libraries wrap the result's type in a macro, as in `API(int) open(void);`.
  if (Words.size() == 1 && Current.is(tok::l_paren) &&
      !mayNameFunction(Previous.Text)) {
    advance();
    ReadHead();
    if (!Current.is(tok::r_paren) || !advance() || isStorage(Current))
      return;
    ReadHead();
  }
  const std::vector<StringRef> Specifiers(Words.begin(),
                                          Words.end() - !Words.empty());
  const StringRef Name = Previous.Text;
  if (!Current.is(tok::l_paren) || Words.size() < 2U + HasStorage ||
      llvm::is_contained(Words, "typedef") || !mayNameFunction(Name))
    return;

  const int Outside = Depth - 1;
  // With a star, it is a pointer to a function, and may be a field.
  if (!advance() || Current.is(tok::star))
    return;
  for (; Current && Depth >= Outside && !mustStay(Detector); advance()) {
    if (Current.isWord())
      Words.push_back(Current.Text);
    if (Depth > Outside)
      continue;
    if (Current.is(tok::semi) || Current.is(tok::r_brace))
      Found.push_back({HasStorage ? Hideable::Function : Hideable::BareFunction,
                       Begin,
                       blank(Text.slice(Begin, Current.end())),
                       {Name},
                       Words,
                       Specifiers});
    if (llvm::is_contained({tok::semi, tok::r_brace, tok::equal, tok::comma},
                           Current.Kind))
      return;
  }
}

/// Starts at the brace after a global's `=`.
void Finder::readInitializer() {
  // An array whose size turns out to be needed costs a second parse.
  constexpr size_t LeastBytes = 16 << 10;
  Hideable Code{Hideable::Initializer, Previous.Begin, {}, Head, Head};
  DefinitionDetector Detector;
  int Conditions = 0;
  while (Depth && advance()) {
    const StringRef Directive =
        Current.isDirective() ? Current.directiveName() : "";
    if (Directive.starts_with("if"))
      ++Conditions;
    else if (Conditions &&
             (Directive.starts_with("el") || Directive == "endif"))
      Conditions -= Directive == "endif";
    else if (mustStay(Detector))
      return;
    else if (Current.isWord())
      Code.Words.push_back(Current.Text);
  }
  if (!Current || Conditions || Current.end() - Code.Begin < LeastBytes)
    return;
  Code.StandIn = blank(Text.slice(Code.Begin, Current.end()));
  Found.push_back(std::move(Code));
}

std::vector<Hideable> Finder::run(bool IsHeader) {
  // What follows a record's brace can look like a function, if not `static`.
  bool AfterBrace = false;
  bool AfterDeclaration = true;
  while (advance()) {
    const size_t Before = Found.size();
    if (IsHeader && Current.isWord() &&
        (isStorage(Current) ? AfterDeclaration || AfterBrace
                            : AfterDeclaration && !Depth))
      readFunction();
    if (!Current.isDirective())
      AfterDeclaration = Current.is(tok::semi) || Found.size() > Before;
    if (Depth == 1 && Current.is(tok::l_brace) && Previous.is(tok::equal))
      readInitializer();
    if (!Current.isDirective())
      AfterBrace = Current.is(tok::r_brace);
  }
  // A prototype often has a macro in its #else, which would cost a second
  // parse.
  std::erase_if(Found, [&](const Hideable &Code) {
    return Code.Kind == Hideable::BareFunction &&
           Defined.contains(Code.Declared.front());
  });
  return std::move(Found);
}

std::vector<Hideable> findHideable(StringRef Text, bool IsHeader) {
  return Finder(Text).run(IsHeader);
}

} // namespace padlint
