// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/Gaps.h"
#include "ast/OtherCompilers.h"
#include "lex/RawTokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

bool Gaps::isSkipped(SourceLocation Loc) const {
  const auto Next = llvm::partition_point(
      Skipped, [&](SourceRange Arm) { return Arm.getEnd() <= Loc; });
  return Next != Skipped.end() && Next->getBegin() <= Loc;
}

RecordGaps::RecordGaps(const Gaps &All, const SourceManager &Sources,
                       StringRef Name, ArrayRef<SourceLocation> Heads)
    : Sources(Sources) {
  // A header and its source often stand under the same condition.
  llvm::StringSet<> Settled;
  for (const UndecidedGroup &Group : All.Undecided)
    for (const SourceLocation Head : Heads)
      if (Group.Whole.fullyContains(Sources.getExpansionLoc(Head)) &&
          !Group.SkippedWords.contains(Name))
        Settled.insert(Group.Macro);
  for (const UndecidedGroup &Group : All.Undecided)
    if (!Settled.contains(Group.Macro))
      Groups.push_back(&Group);
}

const UndecidedGroup *RecordGaps::around(SourceLocation Loc) const {
  for (const UndecidedGroup *Group : llvm::reverse(Groups))
    if (Group->Whole.fullyContains(Sources.getExpansionLoc(Loc)))
      return Group;
  return nullptr;
}

std::optional<Reason> RecordGaps::doubtType(QualType Type,
                                            StringRef User) const {
  for (;;) {
    const NamedDecl *Named = Type->getAsTagDecl();
    if (const auto *Mark = Named ? Named->getAttr<AnnotateAttr>() : nullptr;
        Mark && Mark->getAnnotation() == UnknownTypeMark)
      return because(Code::UnknownValueType, User, Named->getName());

    // Clang takes an `int` for an underlying type that is no integer.
    if (const auto *Enum = dyn_cast_or_null<EnumDecl>(Named);
        Enum && Enum->isFixed() && Enum->getLocation().isMacroID() &&
        !Enum->getIntegerTypeSourceInfo())
      return because(Code::UnknownValueType, User, Named->getName());
    const auto *Typedef = Type->getAs<TypedefType>();
    if (Typedef)
      Named = Typedef->getDecl();
    if (const UndecidedGroup *Group =
            Named ? around(Named->getLocation()) : nullptr;
        Group && Group->SkippedWords.contains(Named->getName()))
      return because(Code::UndecidedMacro, Group->Macro);

    if (Typedef)
      Type = Typedef->desugar();
    else if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
      Type = Array->getElementType();
    else if (const auto *Atomic = Type->getAs<AtomicType>())
      Type = Atomic->getValueType();
    else
      return std::nullopt;
  }
}

std::optional<Reason> RecordGaps::doubtTypeOf(const FieldDecl &Member) const {
  // Both arms of an #if usually name a class, as UIImage and NSImage.
  if (Member.getType()->isObjCRetainableType())
    return std::nullopt;
  SmallVector<QualType> Types = findMeasuredTypes(Member);
  Types.push_back(Member.getType());
  for (const QualType Type : Types)
    if (std::optional<Reason> Doubt = doubtType(Type, Member.getName()))
      return Doubt;
  return doubtText(Member.getSourceRange());
}

std::optional<Reason> RecordGaps::doubtText(SourceRange Declaration) const {
  const CharSourceRange Range = Sources.getExpansionRange(Declaration);
  if (Groups.empty() || Range.isInvalid())
    return std::nullopt;
  const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
  const unsigned End = Sources.getFileOffset(Range.getEnd());
  RawTokens Tokens(Sources.getBufferData(File), Begin);
  for (RawToken Token = Tokens.next(); Token && Token.Begin <= End;
       Token = Tokens.next())
    for (const UndecidedGroup *Group : Groups)
      if (Group->SkippedDefinitions.contains(Token.Text))
        return because(Code::UndecidedMacro, Group->Macro);
  return std::nullopt;
}

void addOmission(std::vector<Reason> &Omissions, Reason Why) {
  if (!llvm::is_contained(Omissions, Why))
    Omissions.push_back(std::move(Why));
}

} // namespace padlint
