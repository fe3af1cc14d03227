// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Lists.h"
#include "ast/Effects.h"
#include "ast/Names.h"
#include "ast/OrderFacts.h"
#include "ast/Statements.h"
#include "extract/Fingerprint.h"
#include "extract/MacroValues.h"
#include "model/Encoding.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace padlint {

/// The fields that an aggregate's initializer gives values to.
static SmallVector<const FieldDecl *>
initializedFields(const RecordDecl &Record) {
  SmallVector<const FieldDecl *> Fields(Record.fields());
  llvm::erase_if(Fields, std::mem_fn(&FieldDecl::isUnnamedBitField));
  return Fields;
}

static unsigned countBases(const RecordDecl &Record) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  return Class ? Class->getNumBases() : 0;
}

/// The field that \p S reads of the very variable that the list at \p Loc
/// initializes, if it does.
static const FieldDecl *readOfSelf(const Stmt &S, SourceLocation Loc) {
  const auto *Member = dyn_cast<MemberExpr>(&S);
  const auto *Object =
      Member ? dyn_cast<DeclRefExpr>(Member->getBase()->IgnoreParenImpCasts())
             : nullptr;
  return Object && Object->getDecl()->getSourceRange().fullyContains(Loc)
             ? dyn_cast<FieldDecl>(Member->getMemberDecl())
             : nullptr;
}

/// Values are computed in the order of the fields, wherever they are written.
static void keepEvaluationOrder(ArrayRef<const FieldDecl *> Fields,
                                ArrayRef<Expr *> Values, SourceLocation Loc,
                                UseRecorder &Uses) {
  const SourceManager &Sources = Uses.context().getSourceManager();
  if (Sources.isInSystemHeader(Sources.getExpansionLoc(Loc)))
    return;
  Values = Values.take_front(Fields.size());
  const FieldDecl *LastCounted = nullptr;
  for (const auto &[Member, Value] : llvm::zip(Fields, Values))
    walkStatements(Value, [&, Reader = Member](const Stmt &S) {
      // The preprocessor makes such a number, as it does for __COUNTER__.
      if (isa<IntegerLiteral>(S) && S.getBeginLoc().isMacroID() &&
          Sources.isWrittenInScratchSpace(
              Sources.getSpellingLoc(S.getBeginLoc())))
        if (const FieldDecl *Earlier = std::exchange(LastCounted, Reader);
            Earlier && Earlier != Reader)
          Uses.keepOrder(*Earlier, *Reader, because(Code::EvaluationOrder),
                         Loc);
      if (const FieldDecl *Read = readOfSelf(S, Loc);
          Read && Read->getParent() == Reader->getParent())
        Uses.keepOrder(*Read, *Reader,
                       because(Code::ReadsOwnField, Read->getName()), Loc);
      return true;
    });
  if (llvm::none_of(Values, [&](const Expr *Value) {
        return Value && (Value->HasSideEffects(Uses.context()) ||
                         Value->getType()->isRecordType());
      }))
    return;
  const auto All = llvm::map_to_vector<0>(Values, effectsOf);
  for (const auto &[Later, Second] : llvm::enumerate(All))
    for (const size_t Earlier : llvm::seq(Later))
      if (All[Earlier].conflictsWith(Second))
        Uses.keepOrder(*Fields[Earlier], *Fields[Later],
                       because(Code::EvaluationOrder), Loc);
}

/// GCC's -Wmissing-braces wants a pair for each level.
static std::string spellZeroInC(QualType Type) {
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return "{" + spellZeroInC(Array->getElementType()) + "}";
  const RecordDecl *Record = recordOf(Type);
  if (!Record)
    return "0";
  // -Wmissing-field-initializers wants a value for each field.
  SmallVector<std::string> Values;
  for (const FieldDecl *Member : initializedFields(*Record))
    if (Values.empty() || !Record->isUnion())
      Values.push_back(spellZeroInC(Member->getType()));
  return "{" + llvm::join(Values, ", ") + "}";
}

/// The text that gives \p Member the value that it gets when it is left out, or
/// nothing if there is none.
static std::string spellOmitted(const FieldDecl &Member) {
  const ASTContext &Context = Member.getASTContext();
  const LangOptions &Language = Context.getLangOpts();
  if (Member.hasInClassInitializer()) {
    const Expr *Default = Member.getInClassInitializer();
    const Effects Done = effectsOf(Default);
    if (!Default || !Done.isPure() || Done.UsesThis || !Done.Fields.empty())
      return "";
    return Lexer::getSourceText(
               CharSourceRange::getTokenRange(Default->getSourceRange()),
               Context.getSourceManager(), Language)
        .str();
  }
  const QualType Type = Member.getType();
  if (Language.CPlusPlus11 || (Language.CPlusPlus && Type->isAggregateType()))
    return "{}";
  if (!Language.CPlusPlus)
    return Language.C99 ? "" : spellZeroInC(Type);
  return Type->isScalarType() && !Type->isEnumeralType() ? "0" : "";
}

static void describeFields(ArrayRef<const FieldDecl *> Fields,
                           OrderedList &List) {
  if (List.Items.size() == Fields.size() || List.Items.empty())
    return;
  for (const FieldDecl *Member : Fields)
    List.Omitted[List.FieldNames.emplace_back(nameOfField(*Member))] =
        spellOmitted(*Member);
}

static void setElementStarts(ArrayRef<SourceLocation> Starts, bool IsInMacro,
                             const SourceManager &Sources, OrderedList &List) {
  List.ElementCount = Starts.size();
  if (!IsInMacro && !List.Items.empty())
    for (const SourceLocation Start : Starts)
      List.ElementStarts.push_back(
          Sources.getDecomposedExpansionLoc(Start).second);
}

namespace {
/// Matches the written elements of one pair of braces with the fields, at any
/// depth, that they initialize.
class BraceMatcher {
public:
  BraceMatcher(const InitListExpr &Root, UseRecorder &Uses);

  /// The elements that end up in one value.
  struct Share {
    unsigned First = 0;
    unsigned Count = 0;
    bool Complete = false;
  };
  Share match(const InitListExpr &List);

private:
  Share shareOf(const Expr *Value);
  void addList(const InitListExpr &List, const RecordDecl &Record,
               ArrayRef<Share> Shares);
  bool isZeroIdiom() const;
  bool designates(unsigned Element, const FieldDecl &Member) const;

  const InitListExpr &Root;
  const InitListExpr &Written;
  UseRecorder &Uses;
  llvm::SmallDenseMap<SourceLocation, unsigned, 16> ElementAt;
};
} // namespace

BraceMatcher::BraceMatcher(const InitListExpr &Root, UseRecorder &Uses)
    : Root(Root), Written(*Root.getSyntacticForm()), Uses(Uses) {
  for (const auto &[Index, Element] : llvm::enumerate(Written.inits())) {
    const auto *Designated = dyn_cast<DesignatedInitExpr>(Element);
    ElementAt[(Designated ? Designated->getInit() : Element)->getBeginLoc()] =
        Index;
  }
}

/// `{0}` zeroes a record in any order, if any field can take the 0.
bool BraceMatcher::isZeroIdiom() const {
  const auto *Number =
      Written.getNumInits() == 1
          ? dyn_cast<IntegerLiteral>(Written.getInit(0)->IgnoreImplicit())
          : nullptr;
  if (!Number || !Number->getValue().isZero() ||
      (Number->getLocation().isMacroID() && Written.getLBraceLoc().isFileID()))
    return false;
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(recordOf(Root.getType()));
  return !Class || (Class->isTrivial() &&
                    llvm::none_of(Class->fields(), [](const FieldDecl *Member) {
                      return Member->getType()->isEnumeralType();
                    }));
}

bool BraceMatcher::designates(unsigned Element, const FieldDecl &Member) const {
  const auto *Designated =
      dyn_cast<DesignatedInitExpr>(Written.getInit(Element));
  return Designated &&
         llvm::any_of(Designated->designators(),
                      [&](const DesignatedInitExpr::Designator &Step) {
                        return Step.isFieldDesignator() &&
                               Step.getFieldDecl() == &Member;
                      });
}

BraceMatcher::Share BraceMatcher::shareOf(const Expr *Value) {
  if (const auto *Update = dyn_cast_or_null<DesignatedInitUpdateExpr>(Value))
    Value = Update->getBase();
  if (const auto *Elided = dyn_cast_or_null<InitListExpr>(Value);
      Elided && !Elided->getSyntacticForm())
    return match(*Elided);
  const auto Found =
      Value && !isa<ImplicitValueInitExpr, CXXDefaultInitExpr>(Value)
          ? ElementAt.find(Value->getBeginLoc())
          : ElementAt.end();
  return Found == ElementAt.end() ? Share() : Share{Found->second, 1, true};
}

void BraceMatcher::addList(const InitListExpr &List, const RecordDecl &Record,
                           ArrayRef<Share> Shares) {
  const SourceManager &Sources = Uses.context().getSourceManager();
  std::optional<OrderedList> Result = Uses.startList(
      &Record, Written.getLBraceLoc(),
      Sources.getSpellingLoc(Written.getLBraceLoc()).getLocWithOffset(1),
      Sources.getSpellingLoc(Written.getRBraceLoc()));
  if (!Result)
    return;
  SmallVector<const FieldDecl *> Fields = initializedFields(Record);
  const size_t Bases = std::min<size_t>(countBases(Record), Shares.size());
  keepEvaluationOrder(Fields, List.inits().drop_front(Bases),
                      Written.getLBraceLoc(), Uses);

  Result->Is = &List == &Root ? OrderedList::Braces : OrderedList::Elided;
  Result->Values = fingerprint(&List);
  if (!isZeroIdiom())
    for (const auto &[Member, Part] :
         llvm::zip(Fields, Shares.drop_front(Bases)))
      if (Part.Count)
        Result->Items.push_back({nameOfField(*Member), Part.First, Part.Count,
                                 designates(Part.First, *Member),
                                 Part.Complete});
  std::ranges::sort(Result->Items, std::less(), &ListItem::FirstElement);

  if (Result->Is == OrderedList::Elided && !Result->Items.empty()) {
    const ListItem &First = Result->Items.front();
    const bool HasPositional = llvm::any_of(
        Result->Items, [](const ListItem &Item) { return !Item.Designated; });
    if (!HasPositional)
      Result->Items.clear();
    else if (isa<DesignatedInitExpr>(Written.getInit(First.FirstElement)))
      Result->File.clear();
  }
  // A table without inner braces is one long list, so its places are not
  // repeated for each row.
  const bool CommasMustTell =
      Written.getLBraceLoc().isMacroID() || Result->Is == OrderedList::Elided;
  Result->ElementCount = Written.getNumInits();
  if (!CommasMustTell) {
    const auto Starts = llvm::map_to_vector(
        Written.inits(), [](const Expr *Each) { return Each->getBeginLoc(); });
    setElementStarts(Starts, /*IsInMacro=*/false, Sources, *Result);
    joinMacroValues(Fields, Starts, *Result, Uses);
  }
  describeFields(Fields, *Result);
  Uses.add(std::move(*Result));
}

BraceMatcher::Share BraceMatcher::match(const InitListExpr &List) {
  SmallVector<Share> Shares;
  Share Whole{UINT_MAX, 0, true};
  for (const Expr *Value : List.inits()) {
    const Share &Part = Shares.emplace_back(shareOf(Value));
    if (Part.Count)
      Whole.First = std::min(Whole.First, Part.First);
    Whole.Count += Part.Count;
    Whole.Complete &= Part.Complete;
  }
  if (const ConstantArrayType *Array =
          Uses.context().getAsConstantArrayType(List.getType()))
    Whole.Complete &= Array->getZExtSize() == List.getNumInits();
  else if (const RecordDecl *Record = List.getType()->isRecordType()
                                          ? recordOf(List.getType())
                                          : nullptr)
    addList(List, *Record, Shares);
  return Whole.Count ? Whole : Share();
}

void addBracedLists(const InitListExpr &List, UseRecorder &Uses) {
  const RecordDecl *Record = recordOf(List.getType());
  if (Record && !List.isTransparent())
    BraceMatcher(List, Uses).match(List);
  if (List.getNumInits() > 1 &&
      (!List.getType()->isRecordType() || !Uses.siteOf(Record)))
    Uses.addOtherList(List.getLBraceLoc(), /*Skipped=*/1);
}

void addArgumentList(const CXXConstructExpr &Construction, UseRecorder &Uses) {
  if (Construction.getNumArgs() < 2)
    return;
  if (Construction.isListInitialization())
    Uses.addOtherList(Construction.getParenOrBraceRange().getBegin(),
                      /*Skipped=*/1);
  else
    Uses.addOtherList(Construction.getArg(0)->getBeginLoc());
}

/// Starts a list that runs from the first token of \p Elements to the last.
static std::optional<OrderedList>
startUnbracketed(const RecordDecl *Record, ArrayRef<SourceRange> Elements,
                 UseRecorder &Uses) {
  if (Elements.empty())
    return std::nullopt;
  const ASTContext &Context = Uses.context();
  const CharSourceRange Text = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Elements.front().getBegin(),
                                     Elements.back().getEnd()),
      Context.getSourceManager(), Context.getLangOpts());
  return Uses.startList(Record, Elements.front().getBegin(), Text.getBegin(),
                        Text.getEnd());
}

static void finishUnbracketed(OrderedList List, OrderedList::Kind Is,
                              ArrayRef<SourceRange> Elements,
                              UseRecorder &Uses) {
  List.Is = Is;
  setElementStarts(
      llvm::map_to_vector(Elements,
                          [](SourceRange Range) { return Range.getBegin(); }),
      llvm::all_of(
          Elements,
          [](SourceRange Range) { return Range.getBegin().isMacroID(); }),
      Uses.context().getSourceManager(), List);
  Uses.add(std::move(List));
}

void addParenthesisedList(const CXXParenListInitExpr &List, UseRecorder &Uses) {
  const RecordDecl *Record =
      List.getType()->isRecordType() ? recordOf(List.getType()) : nullptr;
  const auto Elements = llvm::map_to_vector(
      List.getUserSpecifiedInitExprs(),
      [](const Expr *Value) { return Value->getSourceRange(); });
  std::optional<OrderedList> Result = startUnbracketed(Record, Elements, Uses);
  if (!Result)
    return;
  const SmallVector<const FieldDecl *> Fields = initializedFields(*Record);
  const unsigned Bases = countBases(*Record);
  keepEvaluationOrder(Fields, List.getInitExprs().drop_front(Bases),
                      List.getBeginLoc(), Uses);
  for (unsigned Element = Bases; Element < Elements.size(); ++Element)
    Result->Items.push_back({nameOfField(*Fields[Element - Bases]), Element});
  Result->Values = fingerprint(&List);
  describeFields(Fields, *Result);
  finishUnbracketed(std::move(*Result), OrderedList::Parentheses, Elements,
                    Uses);
}

void addConstructorList(const CXXConstructorDecl &Constructor,
                        UseRecorder &Uses) {
  if (Constructor.isTemplateInstantiation())
    return;
  auto Written = llvm::to_vector(llvm::make_filter_range(
      Constructor.inits(), std::mem_fn(&CXXCtorInitializer::isWritten)));
  std::ranges::sort(Written, std::less(), &CXXCtorInitializer::getSourceOrder);
  const auto Elements =
      llvm::map_to_vector(Written, [](const CXXCtorInitializer *Each) {
        return Each->getSourceRange();
      });
  std::optional<OrderedList> Result =
      startUnbracketed(Constructor.getParent(), Elements, Uses);
  if (!Result)
    return;
  for (const auto &[Element, Initializer] : llvm::enumerate(Written)) {
    if (const FieldDecl *Member = outermostField(*Initializer)) {
      Result->Items.push_back({nameOfField(*Member),
                               static_cast<unsigned>(Element), 1,
                               /*Designated=*/true});
      Result->Values +=
          stableHash(nameOfField(*Member), fingerprint(Initializer->getInit()));
    }
  }
  finishUnbracketed(std::move(*Result), OrderedList::Constructor, Elements,
                    Uses);
}

void addBindingList(const DecompositionDecl &Bindings, UseRecorder &Uses) {
  SmallVector<SourceRange> Elements;
  SmallVector<const FieldDecl *> Fields;
  for (const BindingDecl *Name : Bindings.bindings()) {
    // A tuple-like type binds to the results of `get`, and not to fields.
    const auto *Member = dyn_cast_or_null<MemberExpr>(Name->getBinding());
    if (!Member) {
      if (const RecordDecl *Record =
              Name->getBinding() && !Name->isParameterPack()
                  ? nullptr
                  : recordOf(Bindings.getType().getNonReferenceType()))
        Uses.freeze(Record, because(Code::DependentBinding),
                    Bindings.getLocation());
      Uses.addOtherList(Bindings.bindings().front()->getLocation());
      return;
    }
    Elements.push_back(Name->getLocation());
    Fields.push_back(cast<FieldDecl>(Member->getMemberDecl()));
  }
  std::optional<OrderedList> Result =
      Fields.empty()
          ? std::nullopt
          : startUnbracketed(Fields.front()->getParent(), Elements, Uses);
  if (!Result) {
    if (!Elements.empty())
      Uses.addOtherList(Elements.front().getBegin());
    return;
  }
  for (const auto &[Element, Member, Name] :
       llvm::enumerate(Fields, Bindings.bindings())) {
    Result->Items.push_back(
        {nameOfField(*Member), static_cast<unsigned>(Element)});
    Result->Values += stableHash(nameOfField(*Member), Name->getName().str());
  }
  finishUnbracketed(std::move(*Result), OrderedList::Bindings, Elements, Uses);
}

} // namespace padlint
