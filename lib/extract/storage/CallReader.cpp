// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "extract/storage/CallReader.h"
#include "ast/Types.h"
#include "extract/storage/Holders.h"
#include "extract/storage/Requests.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprObjC.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace padlint {

const FunctionDecl *calleeOf(const Stmt &S) {
  if (const auto *Call = dyn_cast<CallExpr>(&S))
    return Call->getDirectCallee();
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S))
    return Construction->getConstructor();
  if (const auto *Construction = dyn_cast<CXXInheritedCtorInitExpr>(&S))
    return Construction->getConstructor();
  const auto *New = dyn_cast<CXXNewExpr>(&S);
  return New && New->getOperatorNew() &&
                 !New->getOperatorNew()->isReservedGlobalPlacementOperator()
             ? New->getOperatorNew()
             : nullptr;
}

std::string debugName(const FunctionDecl &Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    return Constructor->getParent()->getName().str();
  return Function.getNameAsString();
}

namespace {

class CallReader {
public:
  CallReader(const ASTContext &Context,
             llvm::function_ref<FunctionKey(const FunctionDecl &)> KeyOf,
             StoredTypes &Types, Places &Where, Caller &Out)
      : Context(Context), KeyOf(KeyOf), Types(Types), Where(Where), Out(Out),
        Sizes(Context) {}

  void read(const Decl &Owner);

private:
  void readCode(const Stmt *Code);
  void readInitializers(const CXXConstructorDecl &Constructor);
  void visit(const Stmt &S);
  void addCall(const Expr &Call);
  void addConversion(const CastExpr &Cast);
  void addPlacement(const CXXNewExpr &New);
  void setHolder(const Expr *Value, std::string Name);
  CallSite *siteOf(const Expr *Value);
  std::string fileOf(SourceLocation Loc);
  unsigned lineOf(SourceLocation Loc) const {
    return Context.getSourceManager().getPresumedLineNumber(Loc);
  }
  SizeFormula describe(const Amount &Size);

  const ASTContext &Context;
  llvm::function_ref<FunctionKey(const FunctionDecl &)> KeyOf;
  StoredTypes &Types;
  Places &Where;
  Caller &Out;
  SizeTracker Sizes;
  /// Indices into the calls.
  llvm::DenseMap<const Expr *, size_t> Indices;
};

} // namespace

std::string CallReader::fileOf(SourceLocation Loc) {
  const PresumedLoc Presumed = Context.getSourceManager().getPresumedLoc(Loc);
  if (Presumed.isInvalid())
    return {};
  // There is no file behind the name that a #line gives.
  return Presumed.getFileID().isValid() ? Where.nameOf(Presumed.getFileID())
                                        : Presumed.getFilename();
}

SizeFormula CallReader::describe(const Amount &Size) {
  SizeFormula Result{{}, Size.Constant, Size.Slack, Size.Rest};
  for (const Amount::Part &Part : Size.Parts) {
    std::optional<padlint::Type> Ty = Types.describe(Part.Type);
    if (!Ty)
      return {{}, 0, 0, Remainder::Unknown};
    Result.Terms.push_back(
        {std::move(*Ty),
         Part.Type.getCanonicalType().getUnqualifiedType().getAsString(
             reportPolicy(Context)),
         Part.Field ? nameOfField(*Part.Field) : "", Part.Count});
  }
  return Result;
}

void CallReader::addCall(const Expr &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto *New = dyn_cast<CXXNewExpr>(&Call);
  CallSite Site;
  Site.Callee = Callee && !(Method && Method->isVirtual()) ? KeyOf(*Callee) : 0;
  Site.Allocates = Callee && (New || isDeclaredAllocator(*Callee));
  if (Call.getBeginLoc().isInvalid() || (New && !Callee) ||
      (Out.InSystemHeader && !Site.Callee && !Site.Allocates))
    return;

  const CharSourceRange Range =
      Context.getSourceManager().getExpansionRange(Call.getSourceRange());
  if (std::string File = fileOf(Range.getBegin()); File != Out.File)
    Site.File = std::move(File);
  Site.FirstLine = lineOf(Range.getBegin());
  Site.LastLine = std::max(Site.FirstLine, lineOf(Range.getEnd()));
  Site.CalleeName = Callee ? debugName(*Callee) : "";
  Site.ReturnsPointer = Call.getType()->isPointerType();
  Amounts Requests;
  if (New)
    Requests = findRequests(*New, Sizes, Context);
  else if (const auto *Plain = dyn_cast<CallExpr>(&Call))
    Requests = findRequests(*Plain, Sizes, Context);
  for (const Amount &Each : Requests)
    Site.Sizes.push_back(describe(Each));
  if (Method && !Out.InSystemHeader) {
    if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call))
      Site.Holder = nameHolder(*Member->getImplicitObjectArgument());
    else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call))
      Site.Holder = nameHolder(*Operator->getArg(0));
  }
  Indices[&Call] = Out.Calls.size();
  Out.Calls.push_back(std::move(Site));
}

CallSite *CallReader::siteOf(const Expr *Value) {
  if (!Value)
    return nullptr;
  const auto Found = Indices.find(
      Value->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit());
  return Found == Indices.end() ? nullptr : &Out.Calls[Found->second];
}

/// `T *p = allocate(sizeof(T))` shows an allocator that has no attribute, and
/// `T *p = malloc(n)` is one T if the block has just that size.
void CallReader::addConversion(const CastExpr &Cast) {
  CallSite *Site = siteOf(Cast.getSubExpr());
  const QualType Pointee = Cast.getType()->getPointeeType();
  if (!Site || Cast.getCastKind() != CK_BitCast || Pointee.isNull() ||
      !recordOf(Pointee))
    return;
  const SizeFormula One = describe({.Parts = {{Pointee}}});
  if (One.Terms.empty())
    return;
  const FunctionDecl *Callee = calleeOf(*Cast.getSubExpr()->IgnoreParenCasts());
  const bool IsOwn = !Callee || !Context.getSourceManager().isInSystemHeader(
                                    Callee->getLocation());
  Site->Allocates |=
      IsOwn && llvm::any_of(Site->Sizes, [&](const SizeFormula &Size) {
        return !Size.Terms.empty() &&
               Size.Terms.front().TypeName == One.Terms.front().TypeName;
      });
  if (Site->Allocates && Site->Sizes.size() == 1 &&
      Site->Sizes.front().Terms.empty() && !Site->Sizes.front().forwards())
    Site->Sizes.push_back(One);
}

/// `new (pool.take()) T` asks the pool for a T.
void CallReader::addPlacement(const CXXNewExpr &New) {
  CallSite *Site = New.getNumPlacementArgs() == 1 && !New.isArray() &&
                           !calleeOf(New) && !Out.InSystemHeader
                       ? siteOf(New.getPlacementArg(0))
                       : nullptr;
  if (!Site || !Site->Sizes.empty() ||
      !New.getPlacementArg(0)->IgnoreImplicit()->getType()->isVoidPointerType())
    return;
  Site->Allocates = true;
  Site->Sizes = {describe({.Parts = {{New.getAllocatedType()}}})};
}

void CallReader::setHolder(const Expr *Value, std::string Name) {
  if (CallSite *Site = Out.InSystemHeader ? nullptr : siteOf(Value))
    Site->Holder = std::move(Name);
}

void CallReader::visit(const Stmt &S) {
  if (isa<CallExpr, CXXConstructExpr, CXXInheritedCtorInitExpr, CXXNewExpr,
          CXXThrowExpr, CXXDeleteExpr, ObjCMessageExpr>(S)) {
    addCall(cast<Expr>(S));
    if (const auto *New = dyn_cast<CXXNewExpr>(&S))
      addPlacement(*New);
    // A temporary hands its blocks over to what it is moved into.
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&S);
        Operator && Operator->getOperator() == OO_Equal &&
        siteOf(Operator->getArg(1)))
      setHolder(Operator->getArg(1), nameHolder(*Operator->getArg(0)));
  } else if (const auto *Cast = dyn_cast<CastExpr>(&S)) {
    addConversion(*Cast);
  } else if (const auto *Assignment = dyn_cast<BinaryOperator>(&S)) {
    if (Assignment->getOpcode() == BO_Assign &&
        isa<MemberExpr>(Assignment->getLHS()) && siteOf(Assignment->getRHS()))
      setHolder(Assignment->getRHS(), nameHolder(*Assignment->getLHS()));
  } else if (const auto *Group = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *Each : Group->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each);
          Variable && Variable->getType()->isRecordType())
        setHolder(Variable->getInit(), nameHolder(*Variable));
  }
}

void CallReader::readCode(const Stmt *Code) {
  Sizes.walk(Code, [&](const Stmt &S) { visit(S); });
}

void CallReader::readInitializers(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Initializer : Constructor.inits()) {
    const Expr *Value = Initializer->getInit();
    readCode(Value);
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Value))
      Value = Default->getExpr();
    if (const FieldDecl *Member = Initializer->getAnyMember())
      setHolder(Value, nameHolder(*Member));
  }
  // GCC gives them all one line of the constructor's head.
  const size_t Count = Out.Calls.size();
  for (size_t Index = 0; Index < Count; ++Index) {
    CallSite Site = Out.Calls[Index];
    Site.File.clear();
    Site.FirstLine = lineOf(Constructor.getBeginLoc());
    Site.LastLine = lineOf(Constructor.getBody()->getBeginLoc());
    Out.Calls.push_back(std::move(Site));
  }
}

void CallReader::read(const Decl &Owner) {
  Out.File = fileOf(Owner.getLocation());
  if (const auto *Variable = dyn_cast<VarDecl>(&Owner)) {
    readCode(Variable->getInit());
    setHolder(Variable->getInit(), nameHolder(*Variable));
    return;
  }
  Out.File = fileOf(Owner.getBody()->getBeginLoc());
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Owner))
    readInitializers(*Constructor);
  readCode(Owner.getBody());
}

void readCalls(const Decl &Owner,
               llvm::function_ref<FunctionKey(const FunctionDecl &)> KeyOf,
               StoredTypes &Types, Places &Where, Caller &Into) {
  CallReader(Owner.getASTContext(), KeyOf, Types, Where, Into).read(Owner);
}

} // namespace padlint
