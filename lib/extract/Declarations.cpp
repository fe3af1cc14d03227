// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/Declarations.h"
#include "ast/Effects.h"
#include "ast/Statements.h"

#include "ast/Names.h"
#include "lex/Words.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace padlint {

/// Whether \p A only steers warnings, the optimiser or a layout that our rules
/// model. Any other attribute may hand its subject to code out of sight, as
/// `alias`, `used` and `interrupt` do.
static bool isInert(const Attr &A) {
  return A.isImplicit() ||
         isa<AlignedAttr, PackedAttr, NoUniqueAddressAttr, MSStructAttr,
             EmptyBasesAttr, MSNoVTableAttr, FinalAttr, OverrideAttr,
             // Warnings.
             UnusedAttr, DeprecatedAttr, AvailabilityAttr, WarnUnusedResultAttr,
             FormatAttr, FormatArgAttr, NonNullAttr, ReturnsNonNullAttr,
             SentinelAttr, LifetimeBoundAttr, NoEscapeAttr, OwnerAttr,
             PointerAttr, ConstInitAttr, GuardedByAttr, PtGuardedByAttr,
             RequiresCapabilityAttr, AcquireCapabilityAttr, LocksExcludedAttr,
             ReleaseCapabilityAttr, CapabilityAttr, ScopedLockableAttr,
             NoThreadSafetyAnalysisAttr, AnalyzerNoReturnAttr,
             // The optimiser and the linker.
             AlwaysInlineAttr, NoInlineAttr, GNUInlineAttr, ArtificialAttr,
             FlattenAttr, NoDebugAttr, ColdAttr, HotAttr, PureAttr, ConstAttr,
             NoThrowAttr, LeafAttr, RestrictAttr, AllocSizeAttr, AllocAlignAttr,
             CXX11NoReturnAttr, C11NoReturnAttr, NoReturnAttr, TargetAttr,
             OptimizeNoneAttr, NotTailCalledAttr, DisableTailCallsAttr,
             NoSanitizeAttr, NoInstrumentFunctionAttr, VisibilityAttr,
             ConstructorAttr, DestructorAttr, TLSModelAttr, BlocksAttr>(A);
}

static void addAttributeFacts(const Decl &D, const Attr &A, FactBuilder &Out) {
  Extraction &Unit = Out.unit();
  SymbolKey Type = 0;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    Type = Unit.Types.keyOfSignature(*Function);
  else if (const auto *Record = dyn_cast<RecordDecl>(&D))
    Type = Unit.Types.keyOf(*Record);
  else if (const auto *Value = dyn_cast<ValueDecl>(&D))
    Type = Unit.Types.keyBehind(Value->getType());

  // `cleanup(f)` calls `f(&variable)`.
  if (const auto *Cleanup = dyn_cast<CleanupAttr>(&A)) {
    const FunctionDecl &Function = *Cleanup->getFunctionDecl();
    Out.addEscape(Function, D.getLocation());
    Out.expose(Out.nodeOf(cast<VarDecl>(D)), D.getLocation());
    if (Unit.Types.keyBehind(Function.getParamDecl(0)->getType()) ==
        Unit.Types.keyOf(cast<VarDecl>(D).getType()))
      return;
  }
  if (Type)
    Out.add({.Is = Fact::Unknown, .Type = Type, .Name = A.getSpelling()},
            D.getLocation());
}

static bool endsInOpenArray(QualType Type) {
  if (const auto *Array =
          dyn_cast_or_null<ConstantArrayType>(Type->getAsArrayTypeUnsafe()))
    return Array->getSize().isZero();
  const RecordDecl *Record = Type->isRecordType() ? recordOf(Type) : nullptr;
  return Type->isIncompleteArrayType() ||
         (Record && !Record->field_empty() &&
          endsInOpenArray(llvm::to_vector(Record->fields()).back()->getType()));
}

static void addRecordFacts(const RecordDecl &Record, FactBuilder &Out) {
  ShapeCollector &Types = Out.unit().Types;
  // Even a record without facts passes on the verdict of its header.
  Types.keyOf(Record);

  // No expression need name the functions that the compiler calls.
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXMethodDecl *Method : Class->methods())
      if ((Method->isVirtual() || isa<CXXDestructorDecl>(Method)) &&
          Method->isUserProvided() && !Method->isDefined() &&
          !Method->getTemplateInstantiationPattern())
        Out.addEscape(*Method, Method->getLocation());

  // A header's last array runs on into the field after that header.
  const SmallVector<const FieldDecl *> Fields(Record.fields());
  for (const auto &[Header, Next] :
       llvm::zip(Fields, llvm::drop_begin(Fields, !Fields.empty())))
    if (Header->getType()->isRecordType() && endsInOpenArray(Header->getType()))
      Out.unit().Uses.keepTogether(
          *Header, *Next, because(Code::TrailingArray, Header->getName()),
          Header->getLocation());
  if (!Record.isUnion())
    return;
  // Members of one type overlap the others alike.
  llvm::MapVector<SymbolKey, const FieldDecl *> Members;
  for (const FieldDecl *Member : Record.fields())
    Members.insert({Types.keyOf(Member->getType()), Member});
  for (const auto &[Type, Member] : Members)
    for (const auto &[Other, Neighbour] : Members)
      if (Type && Type != Other)
        Out.add({.Is = Fact::Overlap,
                 .Type = Type,
                 .Other = Other,
                 .Name = nameOfField(*Neighbour)},
                Member->getLocation());
}

/// Whether a function that an initializer of \p Global calls could read the
/// fields that are set before it.
static bool isVisibleWhileBuilt(const VarDecl &Global) {
  const Expr *Value =
      Global.getInit() ? Global.getInit()->IgnoreImplicit() : nullptr;
  if (!Value || Global.isConstexpr() || !Global.getType()->getAsCXXRecordDecl())
    return false;
  const auto *Construction = dyn_cast<CXXConstructExpr>(Value);
  if (!Construction)
    return isa<InitListExpr>(Value) && !effectsOf(Value).isPure();
  const auto *Definition = cast_or_null<CXXConstructorDecl>(
      Construction->getConstructor()->getDefinition());
  if (!Definition)
    return Construction->getConstructor()->isUserProvided();
  return llvm::any_of(Definition->inits(), [](const CXXCtorInitializer *Each) {
    bool Calls = false;
    const auto *Default = dyn_cast<CXXDefaultInitExpr>(Each->getInit());
    walkStatements(Default ? Default->getExpr() : Each->getInit(),
                   [&](const Stmt &S) {
                     const auto *Call = dyn_cast<CallExpr>(&S);
                     Calls |= Call && (!Call->getDirectCallee() ||
                                       !isStandard(*Call->getDirectCallee()));
                     return true;
                   });
    return Calls;
  });
}

/// A defaulted `==` stops at the first member that differs, which matters if a
/// later member has an operator of the user's.
static void addEqualityFacts(const FunctionDecl &Function, FactBuilder &Out) {
  if (!Function.isDefaulted() ||
      Function.getOverloadedOperator() != OO_EqualEqual)
    return;
  const QualType Type =
      Function.parameters().back()->getType().getNonReferenceType();
  const RecordDecl *Record = recordOf(Type);
  if (Record && llvm::any_of(Record->fields(), [](const FieldDecl *Member) {
        return llvm::any_of(namedTypes(Member->getType()),
                            [&](const clang::Type *Part) {
                              return !Member->getType()->isPointerType() &&
                                     Part->isRecordType() &&
                                     !isStandard(*Part->getAsRecordDecl());
                            });
      }))
    Out.addUnknown(Type, "operator==", Function.getLocation());
}

static void addVariableFacts(const VarDecl &Variable, FactBuilder &Out) {
  Extraction &Unit = Out.unit();
  if (const Node Local = Out.nodeOf(Variable);
      Local && Variable.getInit() && !isa<ParmVarDecl>(Variable))
    Out.add(
        {.Is = Fact::Copy, .To = Local, .From = Out.take(*Variable.getInit())},
        Variable.getLocation());
  if (Variable.isFileVarDecl() && isVisibleWhileBuilt(Variable))
    Out.addUnknown(Variable.getType(), plainName(Variable),
                   Variable.getLocation(), Code::ReadWhileBuilt);
  // Another file, or assembly code, may give a global another type.
  if (Variable.hasGlobalStorage() && !Variable.isStaticLocal() &&
      !Variable.isStaticDataMember() &&
      (Variable.isUsed() || !Variable.hasExternalStorage() ||
       Variable.hasInit()))
    Out.add({.Is = Variable.isThisDeclarationADefinition() ? Fact::Define
                                                           : Fact::Declare,
             .Type = Unit.Types.keyOf(Variable.getType()),
             .Other = Unit.Keys.keyOf(Variable),
             .Name = plainName(Variable)},
            Variable.getLocation());
}

void addDeclarationFacts(const Decl &D, FactBuilder &Out) {
  for (const Attr *A : D.attrs())
    if (!isInert(*A))
      addAttributeFacts(D, *A, Out);

  if (const auto *Value = dyn_cast<ValueDecl>(&D))
    if (const auto *Atomic =
            Value->getType()->getBaseElementTypeUnsafe()->getAs<AtomicType>();
        Atomic && recordOf(Atomic->getValueType()))
      Out.addUnknown(Atomic->getValueType(), "atomic", D.getLocation());

  if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    addVariableFacts(*Variable, Out);
  } else if (const auto *Record = dyn_cast<RecordDecl>(&D);
             Record && Record->isCompleteDefinition()) {
    addRecordFacts(*Record, Out);
  } else if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    addEqualityFacts(*Function, Out);
  } else if (isa<FileScopeAsmDecl>(D)) {
    const ASTContext &Context = Out.unit().Context;
    const SourceManager &Sources = Context.getSourceManager();
    addWords(Lexer::getSourceText(Sources.getExpansionRange(D.getSourceRange()),
                                  Sources, Context.getLangOpts()),
             Out.unit().Out.AssemblyWords);
  }
}

} // namespace padlint
