// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/storage/Variables.h"
#include "ast/Statements.h"
#include "ast/Types.h"
#include "model/Encoding.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace padlint {

static bool isAllZeros(const APValue &Value, QualType Type) {
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
      Class && Class->isDynamicClass())
    return false;
  switch (Value.getKind()) {
  case APValue::None:
  case APValue::Indeterminate:
    return true;
  case APValue::Int:
    return Value.getInt().isZero();
  case APValue::Float:
    return Value.getFloat().isPosZero();
  case APValue::LValue:
    return Value.isNullPointer();
  case APValue::Union:
    return !Value.getUnionField() ||
           isAllZeros(Value.getUnionValue(), Value.getUnionField()->getType());
  case APValue::Array: {
    const QualType Element = Type->castAsArrayTypeUnsafe()->getElementType();
    return (!Value.hasArrayFiller() ||
            isAllZeros(Value.getArrayFiller(), Element)) &&
           llvm::all_of(llvm::seq(Value.getArrayInitializedElts()),
                        [&](unsigned Index) {
                          return isAllZeros(Value.getArrayInitializedElt(Index),
                                            Element);
                        });
  }
  case APValue::Struct: {
    const RecordDecl *Record = Type->getAsRecordDecl();
    for (const unsigned Index : llvm::seq(Value.getStructNumBases()))
      if (!isAllZeros(
              Value.getStructBase(Index),
              cast<CXXRecordDecl>(Record)->bases_begin()[Index].getType()))
        return false;
    return llvm::all_of(Record->fields(), [&](const FieldDecl *Member) {
      return isAllZeros(Value.getStructField(Member->getFieldIndex()),
                        Member->getType());
    });
  }
  default:
    return false;
  }
}

/// Whether the constant \p Initializer lets its variable go in .bss.
static bool isAllZeros(const Expr &Initializer, const ASTContext &Context) {
  bool Zero = true;
  // Clang does not evaluate a whole aggregate of C.
  walkStatements(&Initializer, [&](const Stmt &S) {
    const Expr *Part = cast<Expr>(S).IgnoreParenImpCasts();
    if (!Zero || isa<ImplicitValueInitExpr, NoInitExpr>(Part))
      return false;
    if (const auto *List = dyn_cast<InitListExpr>(Part)) {
      Zero = !List->hasArrayFiller() ||
             isAllZeros(*List->getArrayFiller(), Context);
      return true;
    }
    if (const auto *Text = dyn_cast<clang::StringLiteral>(&S)) {
      Zero = Text->getBytes().ltrim('\0').empty();
      return false;
    }
    const auto *Construction = dyn_cast<CXXConstructExpr>(Part);
    if (Construction && !Construction->getNumArgs() &&
        Construction->getConstructor()->isTrivial())
      return false;
    Expr::EvalResult Folded;
    Zero = cast<Expr>(S).EvaluateAsRValue(Folded, Context) &&
           isAllZeros(Folded.Val, cast<Expr>(S).getType());
    return false;
  });
  return Zero;
}

static void chooseMemory(const VarDecl &Variable, StaticVariable &Into) {
  const ASTContext &Context = Variable.getASTContext();
  const Expr *Initializer = Variable.getInit();
  const bool IsKnownEarly = !Initializer || !Context.getLangOpts().CPlusPlus ||
                            Variable.hasConstantInitialization();
  Into.NeedsRAM = !IsKnownEarly || Variable.getTLSKind() ||
                  Variable.getType().isVolatileQualified() ||
                  !Variable.getType().isConstantStorage(
                      Context, /*ExcludeCtor=*/true, /*ExcludeDtor=*/false);
  Into.NeedsFlash = !Into.NeedsRAM || (IsKnownEarly && Initializer &&
                                       !isAllZeros(*Initializer, Context));
}

/// Whether the compiler gives the static \p Variable memory in this file.
static bool isEmitted(const VarDecl &Variable) {
  const VarDecl *Definition = Variable.getDefinition();
  if (&Variable != (Definition ? Definition : Variable.getActingDefinition()) ||
      Variable.hasAttr<AliasAttr>() ||
      Variable.getStorageClass() == SC_Register)
    return false;
  return Variable.isUsed() ||
         (!Variable.isStaticLocal() && Variable.isExternallyVisible() &&
          !Variable.isInline());
}

static uint64_t countTrailing(const VarDecl &Variable) {
  const ASTContext &Context = Variable.getASTContext();
  if (!Variable.hasInit() || !Variable.hasFlexibleArrayInit(Context))
    return 0;
  const auto *List = cast<InitListExpr>(Variable.getInit()->IgnoreParens());
  return Context.getAsConstantArrayType(List->inits().back()->getType())
      ->getSize()
      .getZExtValue();
}

/// Tells apart the variables of a template's instantiations.
static std::string scopedName(const VarDecl &Variable) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  const PrintingPolicy Policy = reportPolicy(Variable.getASTContext());
  if (const auto *Function = dyn_cast<FunctionDecl>(Variable.getDeclContext()))
    Function->getNameForDiagnostic(OS, Policy, /*Qualified=*/true);
  Variable.getNameForDiagnostic(OS, Policy, /*Qualified=*/true);
  return Name;
}

static bool isOnStack(const VarDecl &Variable) {
  const auto *Function = dyn_cast<FunctionDecl>(Variable.getDeclContext());
  return Variable.hasLocalStorage() && recordOf(Variable.getType()) &&
         (!Function || Function->doesThisDeclarationHaveABody());
}

void addVariable(const VarDecl &Variable, StoredTypes &Types, Places &Where,
                 Program &Into) {
  const ASTContext &Context = Variable.getASTContext();
  if (isOnStack(Variable)) {
    if (const std::optional<Type> Ty =
            Types.describe(Context.getBaseElementType(Variable.getType()));
        Ty && Ty->Core == Type::Record)
      Into.OnStack.insert(Ty->Value);
    return;
  }
  std::optional<Type> Ty = Variable.hasGlobalStorage() && isEmitted(Variable)
                               ? Types.describe(Variable.getType())
                               : std::nullopt;
  if (!Ty)
    return;
  StaticVariable Result{Variable.getNameAsString(),
                        Where.locate(Variable.getLocation()), Types.targetId(),
                        std::move(*Ty), countTrailing(Variable)};
  chooseMemory(Variable, Result);
  // Each file that includes a header has its own copy of a static variable.
  const std::string Unit =
      Variable.isExternallyVisible()
          ? ""
          : Where.nameOf(Context.getSourceManager().getMainFileID());
  const uint64_t Key = stableHash(scopedName(Variable), Result.Where, Unit,
                                  Into.Targets.at(Result.TargetId).Triple);
  Into.Statics.emplace(Key, std::move(Result));
}

} // namespace padlint
