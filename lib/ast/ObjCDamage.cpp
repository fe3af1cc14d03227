// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/ObjCDamage.h"
#include "ast/ParseErrors.h"
#include "ast/UnknownMacros.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

namespace {
/// A stretch of a container that ends with a semicolon or a closing brace.
struct Clause {
  enum Kind : uint8_t { Ivars, Property, Synthesis, Other };
  Kind Is = Other;
  SourceRange Range;
};
} // namespace

/// A declaration that fails to parse leaves no trace in the AST, so the
/// clauses come from the text.
static std::vector<Clause> findClauses(const ObjCContainerDecl &Container) {
  const SourceManager &Sources = Container.getASTContext().getSourceManager();
  const auto [File, Begin] =
      Sources.getDecomposedExpansionLoc(Container.getAtStartLoc());
  const unsigned End =
      Sources.getDecomposedExpansionLoc(Container.getAtEndRange().getEnd())
          .second;

  std::vector<Clause> Clauses;
  RawTokens Tokens(Sources.getBufferData(File), Begin);
  Clause Open{Clause::Ivars, {}};
  unsigned Depth = 0;
  auto Close = [&](SourceLocation Loc) {
    Open.Range.setEnd(Loc);
    Clauses.push_back(std::exchange(Open, {Clause::Other, Loc}));
  };
  Open.Range.setBegin(Sources.getComposedLoc(File, Begin));
  RawToken Previous;
  for (RawToken Token = Tokens.next(); Token && Token.Begin < End;
       Previous = std::exchange(Token, Tokens.next())) {
    const SourceLocation Loc = Sources.getComposedLoc(File, Token.Begin);
    const bool IsKeyword = !Depth && Previous.is(tok::at);
    if (IsKeyword && (Token.Text == "property" || Token.Text == "synthesize" ||
                      Token.Text == "dynamic")) {
      Close(Loc);
      Open.Is = Token.Text == "property" ? Clause::Property : Clause::Synthesis;
    } else if (Token.is(tok::l_brace)) {
      ++Depth;
    } else if (Token.is(tok::r_brace) && Depth) {
      if (!--Depth)
        Close(Loc);
    } else if (!Depth && (Token.is(tok::semi) ||
                          (Open.Is == Clause::Ivars &&
                           (Token.is(tok::minus) || Token.is(tok::plus) ||
                            (Token.isWord() && Previous.is(tok::r_paren)))))) {
      Close(Loc);
    }
  }
  Close(Sources.getComposedLoc(File, std::max(Begin, End)));
  return Clauses;
}

/// Errors about protocols and type arguments leave a pointer a pointer.
static bool isHarmless(const ParseError &E) {
  return llvm::is_contained<unsigned>(
      {diag::err_undeclared_protocol,
       diag::err_objc_type_args_non_parameterized_class,
       diag::err_objc_type_args_wrong_arity,
       diag::err_objc_type_arg_does_not_match_bound,
       diag::err_objc_type_arg_not_id_compatible,
       diag::err_objc_parameterized_category_nonclass,
       diag::err_nullability_nonpointer, diag::err_property_ivar_type},
      E.Id);
}

static bool mayHaveIvar(const ObjCPropertyDecl &Property,
                        const ObjCImplementationDecl &Code) {
  if (Property.isClassProperty())
    return false;
  if (const ObjCPropertyImplDecl *Choice = Code.FindPropertyImplDecl(
          Property.getIdentifier(), Property.getQueryKind()))
    return Choice->getPropertyImplementation() ==
           ObjCPropertyImplDecl::Synthesize;
  return !Code.getInstanceMethod(Property.getGetterName()) ||
         (!Property.isReadOnly() &&
          !Code.getInstanceMethod(Property.getSetterName()));
}

static bool matters(const Clause &C, const ObjCContainerDecl &Container,
                    const ObjCImplementationDecl *Code) {
  if (C.Is != Clause::Property)
    return C.Is != Clause::Other;
  if (!Code)
    return false;
  const SourceManager &Sources = Container.getASTContext().getSourceManager();
  bool Parsed = false;
  for (const ObjCPropertyDecl *Property : Container.properties()) {
    if (!C.Range.fullyContains(
            Sources.getExpansionLoc(Property->getLocation())))
      continue;
    if (mayHaveIvar(*Property, *Code))
      return true;
    Parsed = true;
  }
  return !Parsed;
}

static Error findDamageIn(const ObjCContainerDecl &Container,
                          const ObjCImplementationDecl *Code,
                          const ParseErrors &Errors) {
  if (Errors.within(Container.getSourceRange()).empty())
    return Error::success();
  for (const Clause &C : findClauses(Container))
    for (const ParseError &E : Errors.within(C.Range))
      if (!isHarmless(E) && E.Loc != C.Range.getEnd() &&
          matters(C, Container, Code))
        return fail(Errors.quote(E));
  return Error::success();
}

Error findDamage(const ObjCInterfaceDecl &Class,
                 const ObjCImplementationDecl *Code,
                 const ParseErrors &Errors) {
  SmallVector<const ObjCContainerDecl *> Containers{&Class};
  llvm::append_range(Containers, Class.known_extensions());
  if (Code)
    Containers.push_back(Code);
  for (const ObjCContainerDecl *Container : Containers)
    if (Error Damage = findDamageIn(*Container, Code, Errors))
      return Damage;

  if (Code && Errors.MissedHeader) {
    // Clang makes up an interface for an @implementation that has none.
    if (Class.isImplicitInterfaceDecl() && !Class.getSuperClass())
      return fail(Code::MissingOwnInterface);
    for (const ObjCContainerDecl *Container : llvm::drop_end(Containers))
      for (const UnknownMacro &Use : findUnknownMacros(
               Container->getASTContext(), Container->getSourceRange()))
        if (!Use.InImplementation)
          return fail(because(Code::UnknownPropertyMacro, Use.Name));
  }

  // The property may be a protocol's.
  if (Code)
    for (const ObjCPropertyImplDecl *Choice : Code->property_impls())
      if (Choice->getPropertyIvarDecl())
        for (const ParseError &E :
             Errors.within(Choice->getPropertyDecl()->getSourceRange()))
          if (!isHarmless(E))
            return fail(Errors.quote(E));
  return Class.isInvalidDecl() ? fail(Code::InvalidRecord) : Error::success();
}

} // namespace padlint
