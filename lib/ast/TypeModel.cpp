// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ast/TypeModel.h"
#include "ast/ParseErrors.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace padlint {

static std::optional<Scalar> scalarOf(const BuiltinType &Builtin) {
  switch (Builtin.getKind()) {
  case BuiltinType::Bool:
    return Scalar::Bool;
  case BuiltinType::Char_S:
  case BuiltinType::Char_U:
  case BuiltinType::SChar:
  case BuiltinType::UChar:
  case BuiltinType::Char8:
    return Scalar::Char;
  case BuiltinType::Short:
  case BuiltinType::UShort:
    return Scalar::Short;
  case BuiltinType::Int:
  case BuiltinType::UInt:
    return Scalar::Int;
  case BuiltinType::Long:
  case BuiltinType::ULong:
    return Scalar::Long;
  case BuiltinType::LongLong:
  case BuiltinType::ULongLong:
    return Scalar::LongLong;
  case BuiltinType::Int128:
  case BuiltinType::UInt128:
    return Scalar::Int128;
  case BuiltinType::Float:
    return Scalar::Float;
  case BuiltinType::Double:
    return Scalar::Double;
  case BuiltinType::LongDouble:
    return Scalar::LongDouble;
  case BuiltinType::NullPtr:
    return Scalar::Pointer;
  default:
    return std::nullopt;
  }
}

static Inheritance inheritanceOf(const MemberPointerType &Pointer) {
  const CXXRecordDecl *Class = Pointer.getMostRecentCXXRecordDecl();
  if (!Class || !Class->hasAttr<MSInheritanceAttr>())
    return Inheritance::Single;
  return static_cast<Inheritance>(Class->getMSInheritanceModel());
}

/// Sets the core of \p Result to \p Core, which holds no other type.
static void describeScalar(const clang::Type &Core, const ASTContext &Context,
                           Type &Result) {
  auto Set = [&](Type::Kind Kind, auto Value) {
    Result.Core = Kind;
    Result.Value = static_cast<uint64_t>(Value);
  };
  const auto *Builtin = dyn_cast<BuiltinType>(&Core);
  if (const std::optional<Scalar> Kind =
          Builtin ? scalarOf(*Builtin) : std::nullopt) {
    Set(Result.Core, *Kind);
  } else if (const auto *Integer = dyn_cast<BitIntType>(&Core)) {
    Set(Type::BitInt, Integer->getNumBits());
  } else if (const auto *Member = dyn_cast<MemberPointerType>(&Core)) {
    Set(Member->isMemberFunctionPointer() ? Type::FunctionMemberPointer
                                          : Type::DataMemberPointer,
        inheritanceOf(*Member));
  } else if (Core.hasPointerRepresentation() &&
             !Core.getPointeeType().hasAddressSpace()) {
    Set(Type::Builtin, Scalar::Pointer);
  } else if (Core.isPointerType() &&
             Context.getTargetInfo().getTriple().getArch() ==
                 llvm::Triple::avr &&
             Core.getPointeeType().getAddressSpace() ==
                 getLangASFromTargetAS(AVRFarSpace)) {
    Set(Type::ThreeBytes, Scalar::Pointer);
  } else {
    const TypeInfo Info = Context.getTypeInfo(&Core);
    Set(Type::Opaque, Info.Width);
    Result.OpaqueAlign = Info.Align;
  }
}

static void addVectorLayers(const VectorType &Vector, Type &Result) {
  switch (Vector.getVectorKind()) {
  case VectorKind::SveFixedLengthData:
    Result.Layers.push_back({TypeLayer::AlignCap, 128});
    break;
  case VectorKind::SveFixedLengthPredicate:
    Result.Layers.push_back({TypeLayer::AlignCap, 16});
    break;
  case VectorKind::RVVFixedLengthData:
  case VectorKind::RVVFixedLengthMask:
    Result.Layers.push_back({TypeLayer::AlignCap, 64});
    break;
  default:
    break;
  }
  Result.Layers.push_back(
      {Vector.isExtVectorBoolType() ? TypeLayer::BoolVector : TypeLayer::Vector,
       Vector.getNumElements()});
}

/// Adds the layers that \p Outer puts around another type, and returns that
/// type. Returns null if \p Outer is a core.
static QualType peel(const clang::Type &Outer, Type &Result) {
  auto Add = [&](TypeLayer::Kind Is, uint64_t Value, QualType Inner) {
    Result.Layers.push_back({Is, Value});
    return Inner;
  };
  if (const auto *Typedef = dyn_cast<TypedefType>(&Outer)) {
    if (const auto *Mark = Typedef->getDecl()->getAttr<AnnotateAttr>();
        Mark && Mark->getAnnotation() == AVRInteger24)
      Result.Core = Type::ThreeBytes;
    if (const unsigned Align = Typedef->getDecl()->getMaxAlignment())
      return Add(TypeLayer::AlignedTypedef, Align, Typedef->desugar());
  }
  if (const auto *Array = dyn_cast<ConstantArrayType>(&Outer))
    return Add(TypeLayer::Array, Array->getZExtSize(), Array->getElementType());
  if (const auto *Array = dyn_cast<ArrayType>(&Outer))
    return Add(TypeLayer::FlexibleArray, 0, Array->getElementType());
  if (const auto *Complex = dyn_cast<ComplexType>(&Outer))
    return Add(TypeLayer::Complex, 0, Complex->getElementType());
  if (const auto *Atomic = dyn_cast<AtomicType>(&Outer))
    return Add(TypeLayer::Atomic, 0, Atomic->getValueType());
  if (const auto *Matrix = dyn_cast<ConstantMatrixType>(&Outer))
    return Add(TypeLayer::Matrix, Matrix->getNumElementsFlattened(),
               Matrix->getElementType());
  if (const auto *Vector = dyn_cast<VectorType>(&Outer)) {
    addVectorLayers(*Vector, Result);
    return Vector->getElementType();
  }
  if (isa<EnumType>(Outer)) {
    const auto *Enum = cast<EnumDecl>(Outer.getAsTagDecl());
    Result.Core = Type::Enum;
    if (const unsigned Align = Enum->getMaxAlignment())
      Result.Layers.push_back({TypeLayer::AlignedEnum, Align});
    return Enum->getIntegerType().getCanonicalType();
  }
  const QualType Plain = Outer.getLocallyUnqualifiedSingleStepDesugaredType();
  return Plain.getTypePtr() == &Outer ? QualType() : Plain;
}

/// Clang recovers from an unknown type by taking it for `int`.
static bool isBroken(const clang::Type &Ty, const ParseErrors &Errors) {
  if (const auto *Typedef = dyn_cast<TypedefType>(&Ty)) {
    const TypedefNameDecl *Name = Typedef->getDecl();
    return Name->isInvalidDecl() ||
           (!Ty.getAsTagDecl() && !Ty.hasPointerRepresentation() &&
            !Errors.within(Name->getSourceRange()).empty());
  }
  if (isa<EnumType>(Ty)) {
    const auto *Enum = cast<EnumDecl>(Ty.getAsTagDecl());
    if (Enum->isInvalidDecl() || Enum->getIntegerType().isNull())
      return true;
    // Only without a fixed type do the enumerators decide the size.
    const SourceLocation Brace = Enum->getBraceRange().getBegin();
    return !Errors
                .within({Enum->getBeginLoc(), Enum->isFixed() && Brace.isValid()
                                                  ? Brace
                                                  : Enum->getEndLoc()})
                .empty();
  }
  return Ty.containsErrors() || Ty.isDependentType() || isa<ObjCObjectType>(Ty);
}

std::optional<Type> describeType(QualType Written, const ASTContext &Context,
                                 const ParseErrors &Errors,
                                 RecordResolver Resolve) {
  Type Result;
  const clang::Type *Core = nullptr;
  for (QualType Next = Written; !Next.isNull(); Next = peel(*Core, Result)) {
    Core = Next.getTypePtr();
    if (isBroken(*Core, Errors))
      return std::nullopt;
  }
  if (!Core)
    return std::nullopt;
  std::ranges::reverse(Result.Layers);

  if (const RecordDecl *Record = Core->getAsRecordDecl()) {
    const std::optional<RecordId> Id = Resolve(*Record);
    if (!Id)
      return std::nullopt;
    Result.Core = Type::Record;
    Result.Value = *Id;
  } else {
    describeScalar(*Core, Context, Result);
  }
  return Result;
}

} // namespace padlint
