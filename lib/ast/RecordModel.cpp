// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/RecordModel.h"
#include "ast/ClassTraits.h"
#include "ast/OtherCompilers.h"
#include "ast/RecordDamage.h"
#include "ast/Synchronizers.h"
#include "ast/TargetModel.h"
#include "ast/TypeModel.h"
#include "compat/Compat.h"
#include "lex/Directives.h"
#include "model/Encoding.h"
#include "rules/GCCTarget.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace padlint {

/// Offsets are counted in bits, and their sums must not overflow.
static constexpr double MaxBits = 0x1p60;
/// Clang follows every path to a base, even to a virtual one.
static constexpr double MaxBasePaths = 100'000;

RecordModeller::RecordModeller(const ParsedUnit &Unit, Places &Where,
                               Program &Into)
    : Context(Unit.Context), Where(Where), Errors(Unit.Errors),
      SystemHeaders(Unit.Options.SystemHeaders), Builder(Unit.Builder),
      Out(Into) {
  Target Platform = describeTarget(Context, Unit.Macros);
  if (Builder.GCCMajor) {
    Out.Targets.emplace(stableHash(Platform), Platform);
    Platform = asGCC(std::move(Platform), Builder.GCCMajor,
                     Context.getLangOpts().CPlusPlus);
    Platform.GCC->PacksAll = Builder.PacksAll;
  }
  TargetId = stableHash(Platform);
  Out.Targets.emplace(TargetId, std::move(Platform));
}

static Packing describePacking(const RecordDecl &Definition) {
  const auto *Pragma = Definition.getAttr<MaxFieldAlignmentAttr>();
  return {Definition.hasAttr<PackedAttr>(),
          Pragma ? Pragma->getAlignment() : 0,
          Definition.getMaxAlignment(),
          Definition.isMsStruct(Definition.getASTContext()),
          Definition.hasAttr<AlignMac68kAttr>(),
          Definition.hasAttr<AlignNaturalAttr>()};
}

static RecordKind kindOf(const RecordDecl &Definition) {
  if (Definition.isUnion())
    return RecordKind::Union;
  return Definition.isClass() ? RecordKind::Class : RecordKind::Struct;
}

Record RecordModeller::describeHeader(const RecordDecl &Definition) {
  const RecordDecl &Written = writtenDefinition(Definition);
  const SourceLocation Brace = Written.getBraceRange().getBegin();
  Record R;
  R.Name = qualifiedName(Definition);
  if (&Written != &Definition)
    R.TemplateName = qualifiedName(Definition, /*WithArguments=*/false);
  R.Kind = kindOf(Definition);
  R.TargetId = TargetId;
  R.Author = Definition.isLambda() || Definition.isCapturedRecord()
                 ? Authorship::Compiler
                 : Where.authorOf(Brace);
  // Macros such as BUILD_BUG_ON_ZERO make a record only to test an expression.
  if (R.Author == Authorship::Macro && !Written.getIdentifier() &&
      !Written.getTypedefNameForAnonDecl() &&
      !Written.getParent()->isRecord() &&
      !llvm::hasNItemsOrMore(Written.fields(), 2))
    R.Author = Authorship::Compiler;
  if (R.Author == Authorship::Compiler)
    return R;

  R.Where = Where.locate(Written.getLocation());
  if (R.Author != Authorship::System)
    R.InMacros = Where.locateInMacros(Written.getLocation());
  R.Site = Where.siteOf(Written);
  R.FirstLine = Where.lineOf(Written.getOuterLocStart());
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Written);
      Class && Class->getDescribedTemplateParams())
    R.FirstLine =
        Where.lineOf(Class->getDescribedTemplateParams()->getTemplateLoc());
  R.BodyLine = Where.lineOf(Brace);
  R.LastLine = Where.lineOf(Written.getBraceRange().getEnd());
  R.BodyPosition =
      Context.getSourceManager().getDecomposedExpansionLoc(Brace).second;
  return R;
}

static Access accessOf(const FieldDecl &Member) {
  if (const auto *Ivar = dyn_cast<ObjCIvarDecl>(&Member)) {
    switch (Ivar->getCanonicalAccessControl()) {
    case ObjCIvarDecl::Public:
      return Access::Public;
    case ObjCIvarDecl::Private:
      return Access::Private;
    case ObjCIvarDecl::Package:
      return Access::Package;
    default:
      return Access::Protected;
    }
  }
  if (Member.getAccess() == AS_private)
    return Access::Private;
  return Member.getAccess() == AS_protected ? Access::Protected
                                            : Access::Public;
}

Expected<Field> RecordModeller::describeField(const FieldDecl &Member) {
  Field F;
  llvm::raw_string_ostream OS(F.TypeName);
  Member.getType().print(OS, reportPolicy(Context));
  std::optional<Type> Ty =
      describeType(Member.getType(), Context, Errors,
                   [&](const RecordDecl &Part) { return add(Part); });
  if (!Ty)
    return fail(because(Code::UnknownFieldType, Member.getName(), F.TypeName));
  if (Member.isInvalidDecl() ||
      (Member.isBitField() && Member.getBitWidth()->isValueDependent()))
    return fail(because(Code::InvalidField, Member.getName()));
  F.Ty = std::move(*Ty);
  if (Member.isBitField())
    F.BitWidth = compat::bitWidth(Member);
  F.ExplicitAlign = Member.getMaxAlignment();
  F.Packed = Member.hasAttr<PackedAttr>();
  F.NoUniqueAddress = Member.isPotentiallyOverlapping();
  F.IsSynchronizer = isSynchronizer(Member.getType());
  F.Visibility = accessOf(Member);
  return F;
}

/// Whether \p Member shares with \p Previous a declaration that defines a
/// type, as in `struct { ... } a, b;`, which cannot be split.
static bool sharesDefinition(const FieldDecl &Previous,
                             const FieldDecl &Member) {
  if (Previous.getBeginLoc() != Member.getBeginLoc())
    return false;
  QualType Innermost = Member.getType();
  while (Innermost->isPointerType() || Innermost->isArrayType())
    Innermost = QualType(Innermost->getPointeeOrArrayElementType(), 0);
  const TagDecl *Tag = Innermost->getAsTagDecl();
  return Tag && Member.getBeginLoc() <= Tag->getBeginLoc() &&
         Tag->getBeginLoc() < Member.getLocation();
}

Error RecordModeller::addFields(ArrayRef<const FieldDecl *> Members,
                                SourceRange Braces, FieldNamer &Name,
                                Record &Into) {
  const SourceManager &Sources = Context.getSourceManager();
  const bool IsWritten = Braces.isValid() && Braces.getBegin().isFileID();
  const auto [File, Open] =
      Sources.getDecomposedExpansionLoc(Braces.getBegin());
  const std::optional<unsigned> Close = Where.positionIn(File, Braces.getEnd());
  ConditionTracker Conditions(
      IsWritten && Close
          ? findDirectives(Sources.getBufferData(File), Open, *Close)
          : std::vector<Directive>());
  const bool CanMove = Conditions.isBalanced();

  Into.Fields.reserve(Into.Fields.size() + Members.size());
  for (const auto &[Index, Member] : llvm::enumerate(Members)) {
    Expected<Field> F = describeField(*Member);
    if (!F)
      return F.takeError();
    F->Name = Name(*Member);
    FieldSource &Source = F->Source;
    const SourceLocation Loc = Member->getLocation().isValid()
                                   ? Member->getLocation()
                                   : Member->getBeginLoc();
    // Inside a macro all fields are at one place, so they are numbered.
    Source.Position =
        IsWritten ? Where.positionIn(File, Loc).value_or(Open) : Index;
    if (Into.Author != Authorship::Compiler) {
      Source.FirstLine = Where.lineOf(Member->getBeginLoc());
      Source.Line = Where.lineOf(Loc);
    }
    llvm::append_range(Source.Conditions, Conditions.at(Source.Position));
    Source.JoinsPrevious =
        Index &&
        (!CanMove || Source.Position == Into.Fields.back().Source.Position ||
         sharesDefinition(*Members[Index - 1], *Member));
    Into.Fields.push_back(std::move(*F));
  }
  return Error::success();
}

Expected<ClassTraits>
RecordModeller::describeClass(const CXXRecordDecl &Class) {
  ClassTraits Traits = describeTraits(Class);
  for (const CXXBaseSpecifier &Specifier : Class.bases()) {
    const CXXRecordDecl *Parent = Specifier.getType()->getAsCXXRecordDecl();
    const std::optional<RecordId> Id = Parent ? add(*Parent) : std::nullopt;
    if (!Id)
      return fail(because(Code::UnknownBase, Specifier.getType().getAsString(
                                                 reportPolicy(Context))));
    Traits.Bases.push_back({*Id, Specifier.isVirtual()});
  }
  if (Out.Targets.at(TargetId).Microsoft && Class.getNumVBases())
    for (const CXXRecordDecl *Introducer : findOverriddenBases(Class))
      if (const std::optional<RecordId> Id = add(*Introducer))
        Traits.OverriddenBases.push_back(*Id);
  return Traits;
}

bool RecordModeller::isKnown(const FieldDecl &Member,
                             const RecordGaps &Undecided, Record &Holder) {
  if (!Errors.AreExpected)
    return true;
  std::optional<Reason> Doubt = Undecided.doubtTypeOf(Member);
  if (const UndecidedGroup *Group = Undecided.around(Member.getLocation());
      Group && !(isa<ObjCIvarDecl>(Member) &&
                 cast<ObjCIvarDecl>(Member).getSynthesize()))
    Doubt = because(Code::UndecidedMacro, Group->Macro);
  for (const QualType Measured : findMeasuredTypes(Member))
    if (const RecordDecl *Part =
            Measured->getBaseElementTypeUnsafe()->getAsRecordDecl())
      if (const std::optional<RecordId> Id = add(*Part);
          !Id || !Out.record(*Id).Omissions.empty())
        Doubt = because(Code::IncompletePart, qualifiedName(*Part));
  if (!Doubt)
    if (Error Failure = describeField(Member).takeError())
      Doubt = takeCause(std::move(Failure)).Why;
  if (Doubt)
    addOmission(Holder.Omissions, std::move(*Doubt));
  return !Doubt;
}

SmallVector<const FieldDecl *, 32>
RecordModeller::findKnownFields(const RecordDecl &Definition, Record &Into) {
  SmallVector<const FieldDecl *, 32> Members(Definition.fields());
  if (!Errors.AreExpected)
    return Members;

  const SourceManager &Sources = Context.getSourceManager();
  const RecordDecl &Written = writtenDefinition(Definition);
  const NamedDecl *Alias = Written.getTypedefNameForAnonDecl();
  const RecordGaps Undecided(Errors.Unknown, Sources,
                             (Alias ? Alias : &Written)->getName(),
                             Written.getLocation());
  for (const UndecidedGroup *Group : Undecided.groups())
    if (Written.getBraceRange().fullyContains(Group->Whole))
      addOmission(Into.Omissions, because(Code::UndecidedMacro, Group->Macro));

  llvm::DenseSet<unsigned> BrokenLines;
  for (const ParseError *E : findLayoutErrors(Definition, Errors)) {
    addOmission(Into.Omissions, Errors.quote(*E));
    BrokenLines.insert(Where.lineOf(E->Loc));
  }
  llvm::erase_if(Members, [&](const FieldDecl *Member) {
    return BrokenLines.contains(Where.lineOf(Member->getBeginLoc())) ||
           BrokenLines.contains(Where.lineOf(Member->getEndLoc())) ||
           !isKnown(*Member, Undecided, Into);
  });
  if (Definition.isInvalidDecl() && Into.Omissions.empty())
    Into.Omissions.push_back(because(Code::InvalidRecord));
  return Members;
}

void RecordModeller::inheritOmissions(Record &Whole) const {
  if (!Errors.AreExpected)
    return;
  for (const RecordId Id : Whole.parts())
    if (const Record &Part = Out.record(Id); !Part.Omissions.empty())
      addOmission(Whole.Omissions,
                  {Code::Inside, {Part.Name}, {Part.Omissions.front()}});
  // A member that is left out may let others into the tail padding.
  if (Whole.CXX && !Whole.Omissions.empty())
    Whole.CXX->OwnsTailPadding = false;
}

Error RecordModeller::describeContents(const RecordDecl &Definition,
                                       Record &Into) {
  if (Error Damage = checkDefinition(Definition, Errors))
    return Damage;
  Into.Attributes = describePacking(Definition);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Definition))
    if (Error Failure = describeClass(*Class).moveInto(Into.CXX))
      return Failure;
  FieldNamer Name;
  if (Error Failure =
          addFields(findKnownFields(Definition, Into),
                    writtenDefinition(Definition).getBraceRange(), Name, Into))
    return Failure;
  inheritOmissions(Into);
  return Error::success();
}

void RecordModeller::addGCCFacts(const RecordDecl &Definition, Record &Into) {
  for (const QualType Measured : findMeasuredTypes(Definition))
    if (std::optional<Type> Ty =
            describeType(Measured, Context, Errors,
                         [&](const RecordDecl &Part) { return add(Part); }))
      Into.Measured.push_back(std::move(*Ty));
  if (!Into.CXX || !Into.CXX->POD)
    return;
  Into.CXX->LosesPODInGCC = losesPODInGCC(cast<CXXRecordDecl>(Definition)) ||
                            llvm::any_of(Into.parts(), [&](RecordId Part) {
                              const std::optional<ClassTraits> &Traits =
                                  Out.record(Part).CXX;
                              return Traits && Traits->LosesPODInGCC;
                            });
}

RecordModeller::Bulk RecordModeller::estimate(const Record &R) const {
  Bulk Total{static_cast<double>(R.Attributes.ExplicitAlign)};
  double Shared = 0;
  for (const Base &B : R.bases()) {
    const Bulk Part = Bulks.lookup(B.Id);
    // A virtual base is there once, however many paths lead to it.
    if (B.Virtual)
      Shared = std::max(Shared, Part.Bits);
    else
      Total.Bits += Part.Bits;
    Total.BasePaths += Part.BasePaths;
  }
  for (const Field &F : R.Fields) {
    Bulk Part =
        F.Ty.Core == Type::Record ? Bulks.lookup(F.Ty.Value) : Bulk{ByteBits};
    if (F.Ty.Core == Type::Builtin)
      Part.Bits = static_cast<double>(Out.targetOf(R).Scalars[F.Ty.Value].Size);
    for (const TypeLayer &Layer : F.Ty.Layers)
      if (Layer.Is == TypeLayer::Array)
        Part.Bits *= static_cast<double>(Layer.Value);
    Total.Bits =
        R.isUnion() ? std::max(Total.Bits, Part.Bits) : Total.Bits + Part.Bits;
    if (F.NoUniqueAddress)
      Total.BasePaths += Part.BasePaths;
  }
  Total.Bits = std::max<double>(Total.Bits + Shared, ByteBits);
  return Total;
}

ObservedLayout RecordModeller::askClang(const RecordDecl &Definition) {
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Definition);
  ObservedLayout Result;
  Result.Size = Context.toBits(Layout.getSize());
  Result.Align = Context.toBits(Layout.getAlignment());
  for (const unsigned Index : llvm::seq(Layout.getFieldCount()))
    Result.FieldOffsets.push_back(Layout.getFieldOffset(Index));
  if (Definition.mayInsertExtraPadding())
    Result.Unsupported = "AddressSanitizer pads its fields";
  if (Definition.isRandomized())
    Result.Unsupported = "its layout is randomized";

  const auto *Class = dyn_cast<CXXRecordDecl>(&Definition);
  if (!Class)
    return Result;
  auto AddBase = [&](const CXXBaseSpecifier &Specifier) {
    const CXXRecordDecl *Parent = Specifier.getType()->getAsCXXRecordDecl();
    const bool Virtual = Specifier.isVirtual();
    const CharUnits Offset = Virtual ? Layout.getVBaseClassOffset(Parent)
                                     : Layout.getBaseClassOffset(Parent);
    Result.BaseOffsets.push_back(
        {{add(*Parent).value_or(0), Virtual},
         static_cast<uint64_t>(Context.toBits(Offset))});
  };
  for (const CXXBaseSpecifier &Specifier : Class->bases())
    if (!Specifier.isVirtual())
      AddBase(Specifier);
  llvm::for_each(Class->vbases(), AddBase);
  return Result;
}

ObservedLayout unobserved(const Record &Partial) {
  ObservedLayout Nothing;
  Nothing.FieldOffsets.resize(Partial.Fields.size());
  Nothing.Unsupported = "some of its members are unknown";
  return Nothing;
}

void RecordModeller::skip(const Record &R, Error Damage) {
  Reason Why = takeCause(std::move(Damage)).Why;
  if (R.isReportable(SystemHeaders))
    Out.Problems.insert(
        {{Code::RecordSkipped, {R.Name}, {std::move(Why)}}, R.Where});
}

std::optional<RecordId> RecordModeller::add(const RecordDecl &Declaration) {
  const RecordDecl *Definition = Declaration.getDefinition();
  if (!Definition || !Definition->isCompleteDefinition())
    return std::nullopt;
  if (const auto [It, IsNew] = Known.try_emplace(Definition); !IsNew)
    return It->second;

  Record R = describeHeader(*Definition);
  Error Failure = describeContents(*Definition, R);
  // Without an SDK, errors in functions are the rule.
  if (Errors.AreExpected && Definition->getParentFunctionOrMethod() &&
      (Failure || !R.Omissions.empty()))
    R.Author = Authorship::Compiler;
  if (Failure) {
    skip(R, std::move(Failure));
    return std::nullopt;
  }
  if (Builder.GCCMajor)
    addGCCFacts(*Definition, R);
  R.Doubt = findDoubt(*Definition, Builder);
  const Bulk Total = estimate(R);
  if (Total.Bits >= MaxBits || Total.BasePaths > MaxBasePaths) {
    skip(R, fail(Total.Bits >= MaxBits ? Code::TooLarge : Code::TooManyBases));
    return std::nullopt;
  }

  // Two types can read alike, as two closures do, and must still not overlap.
  RecordId Id = stableHash(R);
  while (!Bulks.try_emplace(Id, Total).second)
    Id = stableHash(Id);
  Known[Definition] = Id;
  if (R.isReportable(SystemHeaders))
    Out.observedBy(Producer::Clang)
        .emplace(Id,
                 R.Omissions.empty() ? askClang(*Definition) : unobserved(R));
  Out.Records.emplace(Id, std::move(R));
  return Id;
}

} // namespace padlint
