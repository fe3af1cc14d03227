// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/shortcuts/MacroHazards.h"
#include "lex/DefinitionDetector.h"
#include "clang/Lex/ExternalPreprocessorSource.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace clang;

namespace padlint {

const IdentifierInfo *MacroHazards::find(StringRef Word) const {
  const auto Found = Macros.getIdentifierTable().find(Word);
  if (Found != Macros.getIdentifierTable().end() &&
      !Found->second->isOutOfDate())
    return Found->second;
  // What a precompiled header holds is loaded only as it is needed.
  IdentifierInfoLookup *Precompiled =
      Macros.getIdentifierTable().getExternalIdentifierLookup();
  return Precompiled ? Precompiled->get(Word) : nullptr;
}

/// A macro with this many is taken to matter, which bounds the work.
static constexpr size_t MostDefinitions = 32;

static SmallVector<const MacroInfo *, 2>
definitionsOf(const IdentifierInfo *Name, const Preprocessor &Macros) {
  SmallVector<const MacroInfo *, 2> All;
  if (Name && Name->isOutOfDate())
    Macros.getExternalSource()->updateOutOfDateIdentifier(*Name);
  for (const MacroDirective *Change =
           Name && Name->hadMacroDefinition()
               ? Macros.getLocalMacroDirectiveHistory(Name)
               : nullptr;
       Change && All.size() < MostDefinitions; Change = Change->getPrevious())
    if (const auto *Definition = dyn_cast<DefMacroDirective>(Change))
      All.push_back(Definition->getInfo());
  return All;
}

MacroHazards::Expansion MacroHazards::of(const IdentifierInfo *Name) {
  const auto Definitions = definitionsOf(Name, Macros);
  if (Definitions.size() == MostDefinitions)
    return {Matters};
  Expansion All;
  for (const MacroInfo *Macro : Definitions) {
    if (!Macro->isBuiltinMacro())
      All.add(of(*Macro));
    else if (Name->isStr("_Pragma") || Name->isStr("__pragma"))
      All.Hazards |= Matters;
    else if (Name->isStr("__COUNTER__"))
      All.Hazards |= Counts;
  }
  return All;
}

/// Strings are left out, since many files have their own name as one.
static llvm::hash_code hashOf(const Token &T) {
  if (const IdentifierInfo *Name = T.getIdentifierInfo())
    return llvm::hash_value(Name->getName());
  return T.is(tok::numeric_constant) && T.getLiteralData()
             ? llvm::hash_value(StringRef(T.getLiteralData(), T.getLength()))
             : llvm::hash_value(T.getKind());
}

MacroHazards::Expansion MacroHazards::of(const MacroInfo &Macro) {
  if (Macro.getNumTokens() == 1 && Macro.tokens()[0].isLiteral())
    return {0, hashOf(Macro.tokens()[0])};
  if (const auto [Found, IsNew] = Known.try_emplace(&Macro); !IsNew) {
    Found->second.WasUsed = true;
    return Found->second.Expands;
  }
  DefinitionDetector Detector;
  Expansion All;
  uint64_t Text = 0;
  int Depth = 0;
  bool AfterParameter = false;
  for (const Token &T : Macro.tokens()) {
    const IdentifierInfo *Name = T.getIdentifierInfo();
    const bool IsParameter = Name && Macro.getParameterNum(Name) >= 0;
    Text = llvm::hash_combine(Text, hashOf(T));
    Depth += T.is(tok::l_brace) - T.is(tok::r_brace);
    // A parameter may be the head of a definition, and a macro its fields.
    if ((std::exchange(AfterParameter, IsParameter) && T.is(tok::l_brace)) ||
        Detector.sees(T.getKind(),
                      IsParameter || (Name && Name->hadMacroDefinition())))
      All.Hazards |= Matters;
    if (T.is(tok::hashhash))
      All.Hazards |= Pastes;
    if (Name && !IsParameter) {
      Named.insert(Name);
      All.add(of(Name));
    }
  }
  if (Depth || Detector.isOpen())
    All.Hazards |= Matters;
  All.Fingerprint += Text;
  // The macros that led back to this one were given only part of its answer.
  if (Known[&Macro].WasUsed)
    while (Known.back().first != &Macro)
      Known.pop_back();
  return Known[&Macro].Expands = All;
}

void MacroHazards::noteSkipped(ArrayRef<StringRef> Words, unsigned Hazards) {
  SkippedCounter |= (Hazards & Counts) != 0;
  if (!(Hazards & Pastes))
    return;
  std::vector<unsigned> &Numbers = Pasting.emplace_back();
  for (const StringRef Word : Words)
    Numbers.push_back(
        PastedWords.try_emplace(Word, PastedWords.size()).first->second);
}

/// The letters of a name past the 63rd share one bit.
static uint64_t bitOfLetter(size_t Index) {
  return uint64_t{1} << std::min<size_t>(Index, 63);
}

/// The letters of \p Name that \p Word, or a word that it expands to, can
/// supply.
uint64_t MacroHazards::cover(StringRef Name, StringRef Word,
                             const IdentifierInfo *Meaning,
                             Coverage &Covered) const {
  uint64_t Letters = 0;
  for (size_t At = Word == Name ? StringRef::npos : Name.find(Word);
       At != StringRef::npos; At = Name.find(Word, At + 1))
    for (const size_t Index : llvm::seq(At, At + Word.size()))
      Letters |= bitOfLetter(Index);
  for (const MacroInfo *Macro : definitionsOf(Meaning, Macros)) {
    if (Covered.try_emplace(Macro, 0).second) {
      uint64_t Own = 0;
      for (const Token &T : Macro->tokens())
        if (const IdentifierInfo *Inner = T.getIdentifierInfo();
            Inner && Macro->getParameterNum(Inner) < 0)
          Own |= cover(Name, Inner->getName(), Inner, Covered);
      Covered[Macro] = Own;
    }
    Letters |= Covered[Macro];
  }
  return Letters;
}

/// Whether \p Name is several of \p Words and digits in a row.
static bool isCompound(StringRef Name, const llvm::DenseSet<StringRef> &Words) {
  llvm::SmallBitVector Starts(Name.size() + 1);
  Starts.set(0);
  for (const size_t From : Starts.set_bits())
    for (size_t To = From + 1; To <= Name.size() - !From; ++To)
      if (llvm::isDigit(Name[From]) || Words.contains(Name.slice(From, To)))
        Starts.set(To);
  return Starts.test(Name.size());
}

std::vector<StringRef> MacroHazards::findMattering() {
  std::vector<StringRef> Names;
  // Asking can load more of them.
  for (const IdentifierInfo *Macro : llvm::to_vector(llvm::make_first_range(
           Macros.macros(/*IncludeExternalMacros=*/false))))
    if (of(Macro).Hazards & Matters)
      Names.push_back(Macro->getName());
  return Names;
}

bool MacroHazards::mayPasteMacro() {
  if (Pasting.empty())
    return false;
  // All the words together rule out most names at little cost.
  llvm::DenseSet<StringRef> Words;
  std::vector<const IdentifierInfo *> Meanings(PastedWords.size());
  for (const auto &[Word, Number] : PastedWords) {
    Words.insert(Word);
    Meanings[Number] = find(Word);
  }
  for (const IdentifierInfo *Name : Named)
    Words.insert(Name->getName());

  std::vector<StringRef> Mattering = findMattering();
  llvm::append_range(Mattering, Inherited);
  for (const StringRef Name : Mattering) {
    if (!isCompound(Name, Words))
      continue;
    uint64_t Lacking = 0;
    for (const auto [Index, Letter] : llvm::enumerate(Name))
      Lacking |= llvm::isDigit(Letter) ? 0 : bitOfLetter(Index);
    Coverage Covered;
    std::vector<uint64_t> Letters(PastedWords.size());
    for (const auto &[Word, Number] : PastedWords)
      Letters[Number] = cover(Name, Word, Meanings[Number], Covered);
    for (const std::vector<unsigned> &Stretch : Pasting) {
      uint64_t Left = Lacking;
      for (const unsigned Number : Stretch)
        Left &= ~Letters[Number];
      if (!Left)
        return true;
    }
  }
  return false;
}

} // namespace padlint
