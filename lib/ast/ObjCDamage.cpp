// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/ObjCDamage.h"
#include "ast/ObjCClauses.h"
#include "ast/ParseErrors.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

namespace {

/// Holds the text of one class against its AST.
class Audit {
public:
  Audit(const ObjCInterfaceDecl &Class, const ObjCImplementationDecl *Code,
        const ParseErrors &Errors);

  void checkContainer(const ObjCContainerDecl &Container);
  void checkExtension(SourceLocation Start);
  void checkSynthesizedIvars();

  ClassDamage Result;

private:
  void omit(Reason Why) { addOmission(Result.Omissions, std::move(Why)); }
  void doubt(const ObjCIvarDecl *Ivar, Reason Why);
  void doubt(const ObjCPropertyDecl &Property, Reason Why);
  std::optional<Reason> findError(SourceRange Range) const;
  bool isIn(const Decl &D, const Clause &C) const {
    return C.Range.fullyContains(Sources.getExpansionLoc(D.getLocation()));
  }
  ObjCPropertyDecl *propertyNamed(StringRef Name) const;
  const ObjCPropertyImplDecl *choiceFor(const ObjCPropertyDecl &Property) const;

  void checkIvar(const Clause &C, const ObjCContainerDecl &Container);
  void checkProperty(const Clause &C, const ObjCContainerDecl &Container);
  void checkChoices(const Clause &C, const std::optional<Reason> &Doubt);
  void checkMethod(const Clause &C, const std::optional<Reason> &Doubt);
  void checkMacros(const Clause &C, const ObjCContainerDecl &Container,
                   const std::optional<Reason> &Doubt);
  void checkSkippedArm(SourceRange Arm, const Reason &Why,
                       const ObjCContainerDecl &Container,
                       ArrayRef<Clause> Clauses);

  const ObjCInterfaceDecl &Class;
  const ObjCImplementationDecl *Code;
  const ParseErrors &Errors;
  const SourceManager &Sources;
  RecordGaps Undecided;
  /// The properties that can get an ivar unasked, by their accessors.
  llvm::StringMap<const ObjCPropertyDecl *> Accessors;
};

} // namespace

Audit::Audit(const ObjCInterfaceDecl &Class, const ObjCImplementationDecl *Code,
             const ParseErrors &Errors)
    : Class(Class), Code(Code), Errors(Errors),
      Sources(Class.getASTContext().getSourceManager()),
      Undecided(Errors.Unknown, Sources, Class.getName(),
                {Class.getLocation(),
                 Code ? Code->getLocation() : Class.getLocation()}) {
  ObjCContainerDecl::PropertyMap Properties;
  Class.collectPropertiesToImplement(Properties);
  for (const ObjCPropertyDecl *Property : llvm::make_second_range(Properties)) {
    if (Property->isClassProperty() ||
        isa<ObjCProtocolDecl>(Property->getDeclContext()))
      continue;
    Accessors[Property->getGetterName().getAsString()] = Property;
    Accessors[Property->getSetterName().getAsString()] = Property;
  }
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

std::optional<Reason> Audit::findError(SourceRange Range) const {
  for (const ParseError &E : Errors.within(Range))
    if (!isHarmless(E))
      return Errors.quote(E);
  return std::nullopt;
}

static Reason lost(const Clause &C) {
  return because(Code::LostDeclaration,
                 C.Text.take_until(isVerticalWhitespace).take_front(120));
}

ObjCPropertyDecl *Audit::propertyNamed(StringRef Name) const {
  return Class.FindPropertyDeclaration(
      &Class.getASTContext().Idents.get(Name),
      ObjCPropertyQueryKind::OBJC_PR_query_instance);
}

const ObjCPropertyImplDecl *
Audit::choiceFor(const ObjCPropertyDecl &Property) const {
  return Code->FindPropertyImplDecl(Property.getIdentifier(),
                                    Property.getQueryKind());
}

void Audit::doubt(const ObjCIvarDecl *Ivar, Reason Why) {
  Result.Unsure.insert(Ivar);
  omit(std::move(Why));
}

void Audit::doubt(const ObjCPropertyDecl &Property, Reason Why) {
  const ObjCPropertyImplDecl *Choice = choiceFor(Property);
  const ObjCIvarDecl *Ivar = Choice ? Choice->getPropertyIvarDecl() : nullptr;
  // An ivar that is written out is there whatever becomes of the property.
  if (!Ivar || Ivar->getSynthesize())
    doubt(Ivar, std::move(Why));
}

void Audit::checkIvar(const Clause &C, const ObjCContainerDecl &Container) {
  std::optional<Reason> Doubt = findError(C.Range);
  bool IsFound = false;
  for (const Decl *Member : Container.decls()) {
    const auto *Ivar = dyn_cast<ObjCIvarDecl>(Member);
    if (!Ivar || !isIn(*Ivar, C))
      continue;
    IsFound = true;
    if (Doubt)
      doubt(Ivar, *Doubt);
  }
  // Without any error, it is a macro that stands for nothing, or a type.
  if (!IsFound && (Container.isInvalidDecl() ||
                   !Errors.within(Container.getSourceRange()).empty()))
    omit(Doubt.value_or(lost(C)));
}

void Audit::checkProperty(const Clause &C, const ObjCContainerDecl &Container) {
  std::optional<Reason> Doubt = findError(C.Range);
  const UndecidedGroup *Group = Undecided.around(C.Range.getBegin());
  if (Group)
    Doubt = because(Code::UndecidedMacro, Group->Macro);

  bool IsFound = false;
  for (const ObjCPropertyDecl *Property : Container.properties()) {
    if (!isIn(*Property, C))
      continue;
    IsFound = true;
    const ObjCPropertyImplDecl *Choice = choiceFor(*Property);
    const bool MayHaveIvar =
        Choice ? Choice->getPropertyImplementation() ==
                     ObjCPropertyImplDecl::Synthesize
               : Property->isInvalidDecl() &&
                     (!Code->getInstanceMethod(Property->getGetterName()) ||
                      (!Property->isReadOnly() &&
                       !Code->getInstanceMethod(Property->getSetterName())));
    if (Property->isClassProperty() || !MayHaveIvar)
      continue;
    if (Doubt || Property->isInvalidDecl())
      doubt(*Property, Doubt.value_or(lost(C)));
  }
  if (!IsFound)
    omit(Doubt.value_or(lost(C)));
}

/// For `@synthesize a, b = _b;` and `@dynamic a, b;`.
void Audit::checkChoices(const Clause &C, const std::optional<Reason> &Doubt) {
  for (const auto &[Index, Token] : llvm::enumerate(C.Tokens)) {
    if (!Token.isWord() || (Index && !C.Tokens[Index - 1].is(tok::comma)))
      continue;
    const bool NamesIvar =
        Index + 2 < C.Tokens.size() && C.Tokens[Index + 1].is(tok::equal);
    const ObjCIvarDecl *Written =
        const_cast<ObjCInterfaceDecl &>(Class).lookupInstanceVariable(
            &Class.getASTContext().Idents.get(
                C.Tokens[NamesIvar ? Index + 2 : Index].Text));
    const bool NeedsIvar =
        C.Is == Clause::Synthesize && (!Written || Written->getSynthesize());

    const ObjCPropertyDecl *Property = propertyNamed(Token.Text);
    const ObjCPropertyImplDecl *Choice =
        Property ? choiceFor(*Property) : nullptr;
    const bool IsObeyed = Choice && isIn(*Choice, C);
    if (!Property && NeedsIvar)
      omit(Doubt.value_or(because(Code::UnknownProperty, Token.Text)));
    else if (Property && (Doubt || (!IsObeyed && (Choice || NeedsIvar))))
      doubt(*Property, Doubt.value_or(lost(C)));
  }
}

/// A property with accessors of its own gets no ivar.
void Audit::checkMethod(const Clause &C, const std::optional<Reason> &Doubt) {
  const std::string Name = C.selector();
  const ObjCPropertyDecl *Property = Accessors.lookup(Name);
  if (!Property)
    return;
  const ObjCPropertyImplDecl *Choice = choiceFor(*Property);
  if (Choice && Choice->getLocation().isValid())
    return;
  const bool IsParsed = llvm::any_of(Code->methods(), [&](const Decl *Method) {
    return !Method->isImplicit() && isIn(*Method, C);
  });
  if (Doubt || !IsParsed)
    doubt(*Property, Doubt.value_or(lost(C)));
}

/// In an interface any macro may declare a property. In the @implementation,
/// one that is given a property's name may synthesize or implement it.
void Audit::checkMacros(const Clause &C, const ObjCContainerDecl &Container,
                        const std::optional<Reason> &Doubt) {
  const bool StartsWithCall =
      C.Tokens.size() > 1 && C.Tokens[1].is(tok::l_paren);
  std::optional<Reason> Why = StartsWithCall ? Doubt : std::nullopt;
  for (const RawToken &Token : C.Tokens) {
    if (Errors.Unknown.GuessedMacros.contains(Token.Text))
      Why = because(Code::UnknownPropertyMacro, Token.Text);
    if (!Why || !Token.isWord())
      continue;
    if (&Container != Code)
      omit(*Why);
    else if (const ObjCPropertyDecl *Property = propertyNamed(Token.Text))
      doubt(*Property, *Why);
  }
}

void Audit::checkSkippedArm(SourceRange Arm, const Reason &Why,
                            const ObjCContainerDecl &Container,
                            ArrayRef<Clause> Clauses) {
  const auto *Around = llvm::find_if(
      Clauses, [&](const Clause &C) { return C.Range.fullyContains(Arm); });
  if (Around != Clauses.end()) {
    if (Around->Is == Clause::Braces)
      omit(Why);
    for (const Decl *Member : Container.decls()) {
      if (!isIn(*Member, *Around))
        continue;
      if (Around->Is == Clause::Ivar)
        doubt(dyn_cast<ObjCIvarDecl>(Member), Why);
      else if (const auto *Property = dyn_cast<ObjCPropertyDecl>(Member);
               Property && Code)
        doubt(*Property, Why);
    }
    return;
  }
  for (const Clause &C : findClauses(Arm, Sources)) {
    // The arm may hold the braces of the ivars.
    if (C.Is == Clause::Other ? C.Text.starts_with("{")
                              : C.Is == Clause::Property && Code)
      omit(Why);
    else if (&Container == Code && C.Is == Clause::Method)
      checkMethod(C, Why);
    else if (C.Is == Clause::Other && Code)
      checkMacros(C, Container, Why);
    else if (&Container == Code)
      checkChoices(C, Why);
  }
}

void Audit::checkContainer(const ObjCContainerDecl &Container) {
  const std::vector<Clause> Clauses = findClauses(Container, Errors.Unknown);
  if (std::optional<Reason> Doubt = findError(
          Clauses.empty() ? Container.getSourceRange() : Clauses.front().Range))
    omit(std::move(*Doubt));

  for (const Clause &C : Clauses) {
    std::optional<Reason> Doubt;
    if (const UndecidedGroup *Group = Undecided.around(C.Range.getBegin()))
      Doubt = because(Code::UndecidedMacro, Group->Macro);
    if (C.Is == Clause::Ivar)
      checkIvar(C, Container);
    else if (C.Is == Clause::Property && Code)
      checkProperty(C, Container);
    else if (C.Is == Clause::Synthesize || C.Is == Clause::Dynamic)
      checkChoices(C, Doubt);
    else if (C.Is == Clause::Method && &Container == Code)
      checkMethod(C, Doubt);
    else if (C.Is == Clause::Other && Code)
      checkMacros(C, Container, Doubt);
  }

  for (const UndecidedGroup *Group : Undecided.groups())
    for (const SourceRange Arm : Group->SkippedArms)
      if (Container.getSourceRange().fullyContains(Arm))
        checkSkippedArm(Arm, because(Code::UndecidedMacro, Group->Macro),
                        Container, Clauses);
}

void Audit::checkExtension(SourceLocation Start) {
  if (llvm::any_of(Class.known_extensions(), [&](const ObjCCategoryDecl *Each) {
        return Each->getAtStartLoc() == Start;
      }))
    return;
  if (!Errors.Unknown.isSkipped(Start))
    omit(because(Code::LostDeclaration,
                 "@interface " + Class.getName().str() + " ()"));
  for (const UndecidedGroup *Group : Undecided.groups())
    if (llvm::any_of(Group->SkippedArms,
                     [&](SourceRange Arm) { return Arm.fullyContains(Start); }))
      omit(because(Code::UndecidedMacro, Group->Macro));
}

/// The property may be a protocol's, whose text is not the class's.
void Audit::checkSynthesizedIvars() {
  for (const ObjCPropertyImplDecl *Choice : Code->property_impls()) {
    const ObjCPropertyDecl &Property = *Choice->getPropertyDecl();
    if (!Choice->getPropertyIvarDecl() ||
        Property.getType()->isObjCRetainableType())
      continue;
    std::optional<Reason> Doubt = findError(Property.getSourceRange());
    if (!Doubt)
      Doubt = Undecided.doubtText(Property.getSourceRange());
    if (Doubt)
      doubt(Property, std::move(*Doubt));
  }
}

static bool isImplemented(StringRef Class, const ASTContext &Context) {
  const IdentifierInfo &Name = Context.Idents.get(Class);
  const auto *Found = Context.getTranslationUnitDecl()
                          ->lookup(&Name)
                          .find_first<ObjCInterfaceDecl>();
  return Name.hadMacroDefinition() || (Found && Found->getImplementation());
}

DamageFinder::DamageFinder(const ASTContext &Context, const ParseErrors &Errors)
    : Errors(Errors) {
  if (!Errors.AreExpected || !Context.getLangOpts().ObjC)
    return;
  const SourceManager &Sources = Context.getSourceManager();
  std::set<FileID> Files{Sources.getMainFileID()};
  for (const ParseError &E : Errors.all())
    if (E.Loc.isValid())
      Files.insert(Sources.getFileID(E.Loc));
  for (const UndecidedGroup &Group : Errors.Unknown.Undecided)
    Files.insert(Sources.getFileID(Group.Whole.getBegin()));
  for (const FileID File : Files)
    for (const ContainerHead &Head : findHeads(File, Sources)) {
      if (Head.IsExtension)
        Extensions[Head.Class].push_back(Head.Start);
      else if (!isImplemented(Head.Class, Context))
        Lost.emplace_back(Head.Class, Head.Start);
    }
}

ClassDamage DamageFinder::find(const ObjCInterfaceDecl &Class,
                               const ObjCImplementationDecl *Code) const {
  if (Errors.all().empty() && !Errors.AreExpected)
    return {};
  Audit Text(Class, Code, Errors);
  SmallVector<const ObjCContainerDecl *> Containers{&Class};
  llvm::append_range(Containers, Class.known_extensions());
  if (Code)
    Containers.push_back(Code);
  // Without the stand-in, what the preprocessor skipped is not known, and text
  // that parsed needs no audit.
  for (const ObjCContainerDecl *Container : Containers)
    if (!Container->isImplicit() &&
        (Errors.AreExpected ||
         !Errors.within(Container->getSourceRange()).empty()))
      Text.checkContainer(*Container);
  for (const SourceLocation Start : Extensions.lookup(Class.getName()))
    Text.checkExtension(Start);
  if (Code) {
    Text.checkSynthesizedIvars();
    for (const std::string &Header : Errors.Unknown.MissingHeaders)
      Text.Result.Omissions.push_back(because(Code::MissingExtension, Header));
  }
  return std::move(Text.Result);
}

} // namespace padlint
