// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/OtherCompilers.h"
#include "ast/Places.h"
#include "ast/Statements.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace padlint {

bool losesPODInGCC(const CXXRecordDecl &Class) {
  return !Class.isAggregate() ||
         llvm::any_of(Class.fields(), [](const FieldDecl *Member) {
           // Clang takes no notice of the access of an unnamed bit-field.
           return Member->hasAttr<NoUniqueAddressAttr>() ||
                  Member->getAccess() != AS_public;
         });
}

static void addAlignments(const Decl &D, SmallVectorImpl<const Expr *> &Values,
                          SmallVectorImpl<QualType> &Types) {
  for (const auto *Aligned : D.specific_attrs<AlignedAttr>()) {
    if (Aligned->isAlignmentExpr())
      Values.push_back(Aligned->getAlignmentExpr());
    else
      Types.push_back(Aligned->getAlignmentType()->getType());
  }
}

/// Adds the bounds of the array that \p Written may be, through typedefs.
static void addBounds(const TypeSourceInfo *Written,
                      SmallVectorImpl<const Expr *> &Values) {
  while (Written && Written->getType()->isArrayType()) {
    TypeLoc Loc = Written->getTypeLoc();
    for (; Loc.getType()->isArrayType() && Loc.getNextTypeLoc();
         Loc = Loc.getNextTypeLoc())
      if (const auto Array = Loc.getAs<ArrayTypeLoc>())
        Values.push_back(Array.getSizeExpr());
    const auto *Typedef = Loc.getType()->getAs<TypedefType>();
    Written = Typedef ? Typedef->getDecl()->getTypeSourceInfo() : nullptr;
  }
}

SmallVector<QualType> findMeasuredTypes(const Decl &Measurer) {
  SmallVector<QualType> Types;
  SmallVector<const Expr *> Values;
  auto AddField = [&](const FieldDecl *Member) {
    addAlignments(*Member, Values, Types);
    addBounds(Member->getTypeSourceInfo(), Values);
    if (Member->isBitField())
      Values.push_back(Member->getBitWidth());
  };
  if (const auto *Definition = dyn_cast<RecordDecl>(&Measurer)) {
    addAlignments(*Definition, Values, Types);
    llvm::for_each(Definition->fields(), AddField);
  } else {
    AddField(cast<FieldDecl>(&Measurer));
  }

  llvm::SmallPtrSet<const Decl *, 8> Followed;
  while (!Values.empty()) {
    walkStatements(Values.pop_back_val(), [&](const Stmt &S) {
      if (const auto *Trait = dyn_cast<UnaryExprOrTypeTraitExpr>(&S)) {
        Types.push_back(Trait->getTypeOfArgument());
        return false;
      }
      if (const auto *Offset = dyn_cast<OffsetOfExpr>(&S))
        Types.push_back(Offset->getTypeSourceInfo()->getType());
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      if (!Name || !Followed.insert(Name->getDecl()).second)
        return true;
      if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(Name->getDecl()))
        Values.push_back(Enumerator->getInitExpr());
      else if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
        Values.push_back(Variable->getAnyInitializer());
      return true;
    });
  }
  llvm::erase_if(Types, [](QualType Type) {
    return Type->isDependentType() || Type->isIncompleteType() ||
           Type->isFunctionType();
  });
  return Types;
}

/// The standard leaves the widths of these to the C library.
static bool isFastInteger(QualType Type) {
  Type = QualType(Type->getBaseElementTypeUnsafe(), 0);
  while (const auto *Typedef = Type->getAs<TypedefType>()) {
    if (llvm::is_contained(
            {"int_fast16_t", "uint_fast16_t", "int_fast32_t", "uint_fast32_t"},
            Typedef->getDecl()->getName()))
      return true;
    Type = Typedef->desugar();
  }
  return false;
}

/// Clang's own <stdint.h> has the fast types as narrow as they can be, as only
/// Apple's and MinGW's libraries do.
static bool guessesFastIntegers(const ASTContext &Context) {
  const llvm::Triple &Triple = Context.getTargetInfo().getTriple();
  return Triple.getOS() != llvm::Triple::UnknownOS && !Triple.isOSDarwin() &&
         !Triple.isWindowsGNUEnvironment() &&
         Context.Idents.get("__int_least16_t").hasMacroDefinition();
}

std::string findDoubt(const RecordDecl &Definition,
                      const BuildCompiler &Builder) {
  const ASTContext &Context = Definition.getASTContext();
  if (Builder.IsHosted && !Builder.GCCMajor && guessesFastIntegers(Context))
    for (const FieldDecl *Member : Definition.fields())
      if (isFastInteger(Member->getType()))
        return formatv(
            "the width of '{0}' is up to the target's C library, which was not "
            "found; name it with --extra-arg=--sysroot=DIR",
            Member->getName());

  if (!Builder.HasOtherMacros)
    return {};
  const StringRef Body =
      Lexer::getSourceText(CharSourceRange::getCharRange(
                               writtenDefinition(Definition).getBraceRange()),
                           Context.getSourceManager(), Context.getLangOpts());
  return Body.contains("__GNUC") || Body.contains("__clang")
             ? "it tests the compiler's version, and its file parses only with "
               "Clang's"
             : "";
}

} // namespace padlint
