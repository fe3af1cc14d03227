// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/ObjCModel.h"
#include "ast/OrderFacts.h"
#include "lex/RawTokens.h"
#include "model/Encoding.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

bool ObjCModeller::isVisible(SourceLocation Loc, SourceLocation Point) const {
  return Point.isInvalid() ||
         Context.getSourceManager().isBeforeInTranslationUnit(Loc, Point);
}

RecordId ObjCModeller::intern(const Record &Class) {
  const RecordId Id = stableHash(Class);
  Out.Records.emplace(Id, Class);
  return Id;
}

/// The ivars that are written in \p Container or, with \p Synthesized, those
/// made there for properties.
static std::vector<const ObjCIvarDecl *> ivarsOf(const auto &Container,
                                                 bool Synthesized = false) {
  std::vector<const ObjCIvarDecl *> Ivars;
  for (const ObjCIvarDecl *Ivar : Container.ivars())
    if (Ivar->getSynthesize() == Synthesized)
      Ivars.push_back(Ivar);
  return Ivars;
}

Record ObjCModeller::describeHeader(const ObjCInterfaceDecl &Class) {
  Record R;
  R.Name = Class.getName().str();
  R.Kind = RecordKind::ObjCClass;
  R.TargetId = Records.targetId();
  R.Author = Where.authorOf(Class.getAtStartLoc());
  R.ObjC.emplace();
  if (R.Author == Authorship::Compiler)
    return R;
  R.Where = Where.locate(Class.getLocation());
  R.Site = Where.siteOf(Class);
  R.FirstLine = Where.lineOf(Class.getAtStartLoc());
  R.BodyLine = R.Where.Line;
  R.LastLine = Where.lineOf(Class.getEndLoc());
  return R;
}

Error ObjCModeller::addSection(ArrayRef<const ObjCIvarDecl *> Ivars,
                               SourceRange Braces, Ivar Section,
                               FieldNamer &Name, View &Into) {
  std::vector<Field> &Fields = Into.Class.Fields;
  const size_t First = Fields.size();
  if (Error Failure =
          Records.addFields(llvm::to_vector_of<const FieldDecl *>(Ivars),
                            Braces, Name, Into.Class))
    return Failure;
  llvm::append_range(Into.Ivars, Ivars);

  for (auto [F, Declaration] :
       llvm::zip_equal(llvm::drop_begin(Fields, First), Ivars)) {
    Ivar &Facts = F.ObjC.emplace(Section);
    Facts.File = Where
                     .locate(Braces.isValid() ? Braces.getBegin()
                                              : Declaration->getLocation())
                     .File;
    Facts.Brace = Context.getSourceManager()
                      .getDecomposedExpansionLoc(Braces.getBegin())
                      .second;
    llvm::raw_string_ostream OS(Facts.Declaration);
    Declaration->getType().print(OS, reportPolicy(Context), F.Name);
    OS << (F.BitWidth ? " : " + std::to_string(*F.BitWidth) : "") << ';';
  }

  // Whether the compiler adds this ivar depends on the order, so the rules
  // decide.
  if (Section.Origin <= IvarOrigin::Extension &&
      Context.getLangOpts().ObjCRuntime.isNonFragile() &&
      llvm::any_of(Ivars, std::mem_fn(&ObjCIvarDecl::isBitField))) {
    Field &Closer = Fields.emplace_back();
    Closer.Name = formatv("(end of section {0})", Section.Section);
    Closer.Ty.Value = static_cast<uint64_t>(Scalar::Char);
    Closer.BitWidth = 0;
    Section.ClosesSection = true;
    Section.File = Where.locate(Braces.getBegin()).File;
    Closer.ObjC = std::move(Section);
    Into.Ivars.push_back(nullptr);
  }
  return Error::success();
}

/// The AST does not keep the braces of an @interface.
static SourceRange findIvarBraces(const ObjCInterfaceDecl &Class) {
  const SourceManager &Sources = Class.getASTContext().getSourceManager();
  if (Class.getAtStartLoc().isMacroID() || Class.ivar_empty())
    return Class.getSourceRange();
  const auto [File, Start] = Sources.getDecomposedLoc(Class.getAtStartLoc());
  auto At = [&](const RawToken &Token) {
    return Sources.getComposedLoc(File, Token.Begin);
  };
  RawTokens Tokens(Sources.getBufferData(File), Start);
  SourceLocation Open;
  unsigned Depth = 0;
  while (const RawToken Token = Tokens.next()) {
    if (Token.is(tok::l_brace) && !Depth++)
      Open = At(Token);
    else if (Token.is(tok::r_brace) && !--Depth)
      return {Open, At(Token)};
  }
  return Class.getSourceRange();
}

static SourceRange findIvarBraces(const auto &Container) {
  return {Container.getIvarLBraceLoc(), Container.getIvarRBraceLoc()};
}

Expected<ObjCModeller::View>
ObjCModeller::describe(const ObjCInterfaceDecl &Class, SourceLocation Point) {
  const ObjCImplementationDecl *Code = Class.getImplementation();
  if (Code && !isVisible(Code->getLocation(), Point))
    Code = nullptr;
  // Clang makes up an interface for an @implementation that has none.
  if (Code && Errors.MissedHeader && Class.isImplicitInterfaceDecl() &&
      !Class.getSuperClass())
    return fail(Code::MissingOwnInterface);
  const ClassDamage Found = Damage.find(Class, Code);
  if (!Errors.AreExpected && !Found.Omissions.empty())
    return fail(Found.Omissions.front());
  if (Class.isInvalidDecl() && Found.Omissions.empty())
    return fail(Code::InvalidRecord);

  View Result{describeHeader(Class), {}};
  if (Code && (Result.Class.Author == Authorship::Compiler))
    return fail(Code::MissingOwnInterface);
  if (const ObjCInterfaceDecl *Superclass = Class.getSuperClass()) {
    Expected<RecordId> Id = viewAt(*Superclass, Point);
    if (!Id)
      return fail({Code::InSuperclass,
                   {Superclass->getName().str()},
                   {takeCause(Id.takeError()).Why}});
    Result.Class.ObjC = ObjCTraits{*Id, std::nullopt, 0};
  }

  Result.Class.Omissions = Found.Omissions;
  const RecordGaps Undecided(
      Errors.Unknown, Context.getSourceManager(), Class.getName(),
      {Class.getLocation(), Code ? Code->getLocation() : Class.getLocation()});
  FieldNamer Name;
  Ivar Section;
  auto Add = [&](const auto &Container, IvarOrigin Origin) {
    Section.Origin = Origin;
    const bool Synthesized = Origin == IvarOrigin::Synthesized;
    std::vector<const ObjCIvarDecl *> Ivars = ivarsOf(Container, Synthesized);
    std::erase_if(Ivars, [&](const ObjCIvarDecl *Each) {
      return Found.Unsure.contains(Each) ||
             !Records.isKnown(*Each, Undecided, Result.Class);
    });
    return addSection(Ivars,
                      Synthesized ? SourceRange() : findIvarBraces(Container),
                      Section, Name, Result);
  };
  if (Error Failure = Add(Class, IvarOrigin::Interface))
    return Failure;
  // The list of extensions starts with the last, and so does the layout.
  for (const ObjCCategoryDecl *Extension : Class.known_extensions()) {
    if (!isVisible(Extension->getLocation(), Point) || Extension->ivar_empty())
      continue;
    ++Section.Section;
    if (Error Failure = Add(*Extension, IvarOrigin::Extension))
      return Failure;
  }
  ++Section.Section;
  for (const IvarOrigin Origin :
       {IvarOrigin::Implementation, IvarOrigin::Synthesized})
    if (Error Failure = Code ? Add(*Code, Origin) : Error::success())
      return Failure;
  Records.inheritOmissions(Result.Class);
  return Result;
}

Expected<RecordId> ObjCModeller::viewAt(const ObjCInterfaceDecl &Class,
                                        SourceLocation Point) {
  if (!Class.hasDefinition())
    return fail(Code::MissingInterface);
  Expected<View> Seen = describe(*Class.getDefinition(), Point);
  if (!Seen)
    return Seen.takeError();
  const ObjCImplementationDecl *Code = Class.getImplementation();
  if (Code && isVisible(Code->getLocation(), Point)) {
    Expected<RecordId> Compiled = compiledView(*Class.getDefinition());
    if (!Compiled ||
        Out.record(*Compiled).superclass() == Seen->Class.superclass())
      return Compiled;
  }
  return intern(Seen->Class);
}

ObservedLayout ObjCModeller::askClang(const ObjCInterfaceDecl &Class,
                                      const View &Last) const {
  const ASTRecordLayout &Layout = Context.getASTObjCInterfaceLayout(&Class);
  llvm::DenseMap<const ObjCIvarDecl *, uint64_t> Offsets;
  unsigned Index = 0;
  for (const ObjCIvarDecl *Ivar = Class.all_declared_ivar_begin();
       Ivar && Index < Layout.getFieldCount(); Ivar = Ivar->getNextIvar())
    Offsets[Ivar] = Layout.getFieldOffset(Index++);

  ObservedLayout Result;
  Result.Size = Context.toBits(Layout.getDataSize());
  Result.Align = Context.toBits(Layout.getAlignment());
  for (const ObjCIvarDecl *Ivar : Last.Ivars)
    Result.FieldOffsets.push_back(Offsets.lookup(Ivar));
  return Result;
}

Expected<RecordId> ObjCModeller::compiledView(const ObjCInterfaceDecl &Class) {
  if (const RecordId Id = CompiledViews.lookup(&Class))
    return Id;
  Expected<View> Last = describe(Class, SourceLocation());
  if (!Last)
    return Last.takeError();

  Record Compiled = Last->Class;
  ObjCTraits Traits{Compiled.superclass(), std::nullopt, 0};
  if (const ObjCImplementationDecl *Code = Class.getImplementation()) {
    Expected<View> AtEnd = describe(Class, Code->getAtEndRange().getEnd());
    if (!AtEnd)
      return AtEnd.takeError();
    Compiled = std::move(AtEnd->Class);
    Traits = {Compiled.superclass(), Where.locate(Code->getLocation()),
              Compiled.superclass() == Traits.Superclass ? 0
                                                         : intern(Last->Class)};
  }
  Compiled.ObjC = Traits;
  const RecordId Id = intern(Compiled);
  Out.observedBy(Producer::Clang)
      .emplace(Traits.FinishedView ? Traits.FinishedView : Id,
               Last->Class.Omissions.empty() ? askClang(Class, *Last)
                                             : unobserved(Last->Class));
  CompiledViews[&Class] = Id;
  return Id;
}

void ObjCModeller::skipLostClasses() {
  for (const auto &[Name, Start] : Damage.lostClasses()) {
    Record Header;
    Header.Name = Name;
    Header.Where = Where.locate(Start);
    const UndecidedGroup *Group =
        RecordGaps(Errors.Unknown, Context.getSourceManager(), Name, {})
            .around(Start);
    if (Errors.Unknown.isSkipped(Start))
      Out.InactiveClasses.insert(
          {Header.Name, Header.Where, Group ? Group->Macro : ""});
    else
      Records.skip(Header, fail(Code::InvalidRecord));
  }
}

void ObjCModeller::add(const ObjCInterfaceDecl &Class) {
  Record Header = describeHeader(Class);
  if (const ObjCImplementationDecl *Code = Class.getImplementation();
      Code && Header.Author == Authorship::Compiler) {
    Header.Author = Where.authorOf(Code->getLocation());
    Header.Where = Where.locate(Code->getLocation());
  }
  if (Expected<RecordId> Id = compiledView(Class); !Id)
    Records.skip(Header, Id.takeError());
  else if (Context.getLangOpts().CPlusPlus && Header.Site)
    addIvarFacts(Class, Header.Site, Out.Facts);
}

} // namespace padlint
