// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/values/Enums.h"
#include "ast/Statements.h"
#include "extract/Pointers.h"
#include "extract/values/Declarations.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace padlint {

/// Whether \p Value is the same in every build, provided that the constants
/// which it adds to \p Names have no other definitions.
static bool isUnconditional(const Expr *Value, const EnumDecl &Enum,
                            std::set<std::string> &Names) {
  bool Result = true;
  walkStatements(Value, [&](const Stmt &S) {
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    const auto *Constant = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (S.getBeginLoc().isMacroID())
      Result = false;
    else if (Constant && Constant->getInit())
      Result &= !Names.insert(Constant->getNameAsString()).second ||
                isUnconditional(Constant->getInit(), Enum, Names);
    else if (Name)
      Result &= Name->getDecl()->getDeclContext() == &Enum;
    else
      Result &= isa<IntegerLiteral, CharacterLiteral, UnaryOperator,
                    BinaryOperator, ParenExpr, CastExpr, ConstantExpr>(S);
    return Result;
  });
  return Result;
}

/// Whether \p Constant is written with a value that did not parse.
static bool isValueLost(const EnumConstantDecl &Constant) {
  if (const Expr *Value = Constant.getInitExpr())
    return Value->containsErrors();
  const ASTContext &Context = Constant.getASTContext();
  const std::optional<Token> Next =
      Lexer::findNextToken(Constant.getLocation(), Context.getSourceManager(),
                           Context.getLangOpts());
  return Next && !Next->isOneOf(tok::comma, tok::r_brace) &&
         Context.getDiagnostics().hasErrorOccurred();
}

static void describeEnumerators(const EnumDecl &Definition, EnumTraits &Into) {
  // Without enumerators it is an integer with a type of its own.
  Into.IsConditional =
      Definition.enumerators().empty() || hasDirectives(Definition);
  for (const EnumConstantDecl *Constant : Definition.enumerators()) {
    // Without an SDK, a value may rest on a constant that is not declared.
    const int64_t Number =
        isValueLost(*Constant)
            ? INT64_MAX
            : Constant->getInitVal().tryExtValue().value_or(INT64_MAX);
    Into.Enumerators.add({Number, Number});
    Into.Names.insert(Constant->getNameAsString());
    Into.IsConditional |=
        Constant->getLocation().isMacroID() ||
        !isUnconditional(Constant->getInitExpr(), Definition, Into.Names);
  }
}

void addEnum(const EnumDecl &Declaration, ValueRecorder &Recorder) {
  const ASTContext &Context = Recorder.context();
  const NamedDecl *Alias = Declaration.getTypedefNameForAnonDecl();
  EnumTraits Traits{
      Recorder.keyOfEnum(Context.getTypeDeclType(cast<TypeDecl>(&Declaration))),
      (Alias ? Alias : &Declaration)->getNameAsString(),
      Recorder.unit().Where.locate(Declaration.getLocation())};
  if (!Traits.Key)
    return;
  Traits.IsDefinition = Declaration.isThisDeclarationADefinition();
  if (Traits.IsDefinition)
    describeEnumerators(Declaration, Traits);

  const TextSpan Name = spanOf(Declaration.getLocation(), Declaration);
  const TextSpan Base = spanOf(Declaration.getIntegerTypeRange(), Declaration);
  const LangOptions &Language = Context.getLangOpts();
  if ((Language.CPlusPlus11 || Language.ObjC) && Name &&
      !Declaration.getDeclContext()->isExternCContext() &&
      !Declaration.getMemberSpecializationInfo() &&
      (Base || !Declaration.getIntegerTypeSourceInfo()))
    Traits.BaseText = {Name.End, std::max(Name.End, Base.End)};
  Recorder.facts().Enums.insert(std::move(Traits));
}

/// Whether \p Value, which is to become the enumeration \p Key, is one of its
/// values already, or zero.
static bool isEnumerator(const Expr &Value, ValueKey Key,
                         ValueRecorder &Recorder) {
  const Expr &E = *Value.IgnoreParenImpCasts();
  if (Recorder.keyOfEnum(E.getType()) == Key)
    return true;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return isEnumerator(*Choice->getTrueExpr(), Key, Recorder) &&
           isEnumerator(*Choice->getFalseExpr(), Key, Recorder);
  // Another build may define the macro otherwise.
  if (E.getExprLoc().isMacroID())
    return false;
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Enum =
      Name ? dyn_cast<EnumDecl>(Name->getDecl()->getDeclContext()) : nullptr;
  return Enum ? Recorder.unit().Keys.keyOf(*Enum) == Key
              : isa<IntegerLiteral>(E) && evaluate(E, Recorder.context()) == 0;
}

/// Whether \p E, which has the type of the enumeration \p Key, makes no new
/// value of it.
static bool onlyPassesOn(const Expr &E, ValueKey Key, ValueRecorder &Recorder) {
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return isEnumerator(*Cast->getSubExpr(), Key, Recorder) &&
           !(isa<ExplicitCastExpr>(E) &&
             Cast->getSubExpr()->getExprLoc().isMacroID());
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return !List->getNumInits() ||
           isEnumerator(*List->getInit(0), Key, Recorder);
  if (const auto *Operation = dyn_cast<UnaryOperator>(&E))
    return !Operation->isIncrementDecrementOp();
  // Another member of a union may have been written.
  if (const auto *Access = dyn_cast<MemberExpr>(&E)) {
    const auto *Owner =
        dyn_cast<RecordDecl>(Access->getMemberDecl()->getDeclContext());
    return !Owner || !Owner->isUnion() || isStandard(*Owner);
  }
  return !isa<CompoundAssignOperator>(E) &&
         isa<DeclRefExpr, CallExpr, ArraySubscriptExpr, BinaryOperator,
             AbstractConditionalOperator, ParenExpr, FullExpr, OpaqueValueExpr,
             ImplicitValueInitExpr, CXXScalarValueInitExpr, CXXDefaultArgExpr,
             CXXDefaultInitExpr, MaterializeTemporaryExpr, CompoundLiteralExpr,
             SubstNonTypeTemplateParmExpr>(E);
}

/// Whether \p Cast shows an object as another type.
static bool reinterprets(const CastExpr &Cast, const ASTContext &Context) {
  if (Cast.getCastKind() == CK_NoOp)
    return Cast.getType()->isPointerType() &&
           !const_cast<ASTContext &>(Context).hasCvrSimilarType(
               Cast.getType(), Cast.getSubExpr()->getType());
  return llvm::is_contained({CK_BitCast, CK_LValueBitCast, CK_PointerToIntegral,
                             CK_IntegralToPointer},
                            Cast.getCastKind());
}

/// Whether the underlying type of \p Value shows in what takes it. As
/// `unsigned char`, it would be printed as a character.
static bool showsUnderlyingType(const Expr &Value, Ancestors Around,
                                const ASTContext &Context) {
  const auto *Cast = Around.back().get<CastExpr>();
  return Around.back().get<AsmStmt>() ||
         (Cast && Cast->getCastKind() == CK_IntegralCast &&
          consumerOf(Value, Around, Context) == Consumer::Typed);
}

/// A library's template may choose by how an enumeration converts, as the
/// constructor of a std::variant does. A container of that enumeration does
/// not.
static void addDeduction(const FunctionDecl &Callee, SourceLocation Loc,
                         ValueRecorder &Recorder) {
  const std::set<ValueKey> Held =
      Recorder.enumsIn(typeArguments(*cast<Decl>(Callee.getDeclContext())));
  for (const QualType Argument : typeArguments(Callee))
    if (const ValueKey Key = Recorder.keyOfEnum(Argument.getNonReferenceType());
        !Held.contains(Key) &&
        Argument.getNonReferenceType()->isUnscopedEnumerationType())
      Recorder.note(Key, ValueUse::Typed, Loc);
}

/// Notes the functions of the call that takes a value of the enumeration \p
/// Key. In `Log() << kind`, another build's `Log` may choose another operator.
static void addReceivers(ValueKey Key, Ancestors Around,
                         ValueRecorder &Recorder) {
  while (Around.back().get<ImplicitCastExpr>())
    Around = Around.drop_back();
  walkStatements(Around.back().get<CallExpr>(), [&](const Stmt &S) {
    const auto *Call = dyn_cast<CallExpr>(&S);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (Callee && Recorder.isUsers(*Callee))
      Recorder.note(Key, ValueUse::Passed, S.getBeginLoc(),
                    Callee->getNameAsString());
    return true;
  });
}

/// Code out of sight may give any value, and was built for the old size.
static void addSymbol(const ValueDecl &Symbol, SourceLocation Loc,
                      ValueRecorder &Recorder) {
  const auto *Function = dyn_cast<FunctionDecl>(&Symbol);
  const auto *Variable = dyn_cast<VarDecl>(&Symbol);
  const bool IsElsewhere =
      Function ? !Function->isDefined() && !Function->isPureVirtual()
               : Variable && !Variable->hasDefinition();
  if (isa<CXXMethodDecl>(Symbol) && !Recorder.isUsers(Symbol) &&
      !Recorder.context().getSourceManager().isInSystemHeader(Loc))
    addDeduction(*Function, Loc, Recorder);
  if (IsElsewhere && !isStandard(Symbol))
    for (const ValueKey Key : Recorder.enumsIn(Symbol.getType()))
      Recorder.note(Key, ValueUse::Linked, Loc, plainName(Symbol));
}

void addEnumDefiner(const Decl &D, ValueRecorder &Recorder) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const auto *Variable = dyn_cast<VarDecl>(&D);
  const bool Defines = Function ? Function->isThisDeclarationADefinition()
                                : Variable && Variable->isFileVarDecl() &&
                                      Variable->isThisDeclarationADefinition();
  if (!Defines || !Recorder.isUsers(D))
    return;
  // Without a shared declaration, another file may declare it with integers.
  const auto &Symbol = cast<ValueDecl>(D);
  const bool IsUnchecked =
      D.isFirstDecl() && Symbol.isExternallyVisible() &&
      (Variable ? Variable->isExternC() : Function->isExternC());
  for (const ValueKey Key : Recorder.enumsIn(Symbol.getType()))
    Recorder.note(Key, IsUnchecked ? ValueUse::Computed : ValueUse::Defines,
                  D.getLocation(), plainName(Symbol));
}

void addEnumUses(const Expr &E, Ancestors Around, ValueRecorder &Recorder) {
  const SourceLocation Loc = E.getExprLoc();
  // The standard containers use `void *` and `sizeof` only to allocate and
  // copy.
  const bool IsByContract = isStandard(*Around.front().get<Decl>());
  if (const ValueKey Key = Recorder.keyOfEnum(E.getType())) {
    if (!onlyPassesOn(E, Key, Recorder))
      Recorder.note(Key, ValueUse::Computed, Loc);
    if (showsUnderlyingType(E, Around, Recorder.context()))
      Recorder.note(Key, ValueUse::Typed, Loc);
    if (!IsByContract)
      addReceivers(Key, Around, Recorder);
  }

  if (const auto *Cast = dyn_cast<CastExpr>(&E)) {
    if (reinterprets(*Cast, Recorder.context()) &&
        (!IsByContract || isa<CXXReinterpretCastExpr>(E)))
      for (const ValueKey Key :
           Recorder.enumsIn({Cast->getSubExpr()->getType(), E.getType()}))
        Recorder.note(Key, ValueUse::Computed, Loc);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
    addSymbol(*Name->getDecl(), Loc, Recorder);
  } else if (const auto *Access = dyn_cast<MemberExpr>(&E)) {
    addSymbol(*Access->getMemberDecl(), Loc, Recorder);
  } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E)) {
    addSymbol(*Construction->getConstructor(), Loc, Recorder);
  } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&E);
             Size && !IsByContract) {
    for (const ValueKey Key : Recorder.enumsIn(Size->getTypeOfArgument()))
      Recorder.note(Key, ValueUse::Typed, Loc);
  } else if (const auto *Call = dyn_cast<CallExpr>(&E)) {
    // `scanf` takes a pointer with no cast, and `printf` a scoped enumeration.
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (Callee && Callee->isVariadic())
      for (const Expr *Extra :
           llvm::drop_begin(Call->arguments(), std::min(Callee->getNumParams(),
                                                        Call->getNumArgs())))
        for (const ValueKey Key : Recorder.enumsIn(Extra->getType()))
          Recorder.note(Key,
                        Extra->getType()->isPointerType() ? ValueUse::Computed
                                                          : ValueUse::Typed,
                        Loc);
  }
}

} // namespace padlint
