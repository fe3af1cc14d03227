// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A struct, union, class or Objective-C class as plain facts.

#ifndef PADLINT_MODEL_RECORD_H
#define PADLINT_MODEL_RECORD_H

#include "model/Reason.h"
#include "model/Type.h"

namespace padlint {

/// Identifies a definition in the source. Every instantiation, target and
/// configuration of a record shares it, and so shares one order.
using SiteId = uint64_t;

/// Where an instance variable comes from, in the order of layout.
enum class IvarOrigin : uint8_t {
  Interface,
  Extension,
  Implementation,
  Synthesized
};

/// Where a field is written. Positions are byte offsets in the record's file.
struct FieldSource {
  /// The field's name, or the macro or #include that declares it.
  unsigned Position = 0;
  /// The lines of the declaration's first token and of the name.
  unsigned FirstLine = 0;
  unsigned Line = 0;
  /// The groups around the field, outermost first: for each #if, the position
  /// of the conditional and then one past that of the branch.
  SmallVector<unsigned, 0> Conditions;
  /// Shares a macro expansion or an included file with the previous field.
  bool JoinsPrevious = false;

  void map(auto &IO) {
    IO("position", Position);
    IO("first_line", FirstLine);
    IO("line", Line);
    IO("conditions", Conditions);
    IO("joins_previous", JoinsPrevious);
  }
};

struct Ivar {
  IvarOrigin Origin = IvarOrigin::Interface;
  /// The braces that hold the ivar, counted in the order of layout.
  /// Synthesized ivars count as the implementation's.
  unsigned Section = 0;
  /// The file that FieldSource refers to.
  std::string File;
  /// The position of the brace that opens the section.
  unsigned Brace = 0;
  /// What to write to declare it in the @implementation.
  std::string Declaration;
  /// The `char : 0` that the compiler adds when braces end in a bit-field.
  bool ClosesSection = false;

  void map(auto &IO) {
    IO("origin", Origin);
    IO("section", Section);
    IO("file", File);
    IO("brace", Brace);
    IO("declaration", Declaration);
    IO("closes_section", ClosesSection);
  }
};

enum class Access : uint8_t { Public, Protected, Private, Package };

struct Field {
  /// Unique in the record: an unnamed field gets a label in parentheses.
  std::string Name;
  std::string TypeName;
  Type Ty;
  std::optional<uint64_t> BitWidth;
  /// From `aligned` or `alignas` on the field, or 0.
  uint64_t ExplicitAlign = 0;
  bool Packed = false;
  bool NoUniqueAddress = false;
  /// An atomic or a lock, for whose cache line threads contend.
  bool IsSynchronizer = false;
  Access Visibility = Access::Public;
  FieldSource Source;
  std::optional<Ivar> ObjC;

  bool isUnnamed() const { return Name.starts_with('('); }
  bool isUnnamedBitField() const { return BitWidth && isUnnamed(); }
  bool isSynthesized() const {
    return ObjC && ObjC->Origin == IvarOrigin::Synthesized;
  }
  bool closesSection() const { return ObjC && ObjC->ClosesSection; }

  void map(auto &IO) {
    IO("name", Name);
    IO("type_name", TypeName);
    IO("type", Ty);
    IO("bit_width", BitWidth);
    IO("explicit_align", ExplicitAlign);
    IO("packed", Packed);
    IO("no_unique_address", NoUniqueAddress);
    IO.sparse("synchronizer", IsSynchronizer);
    IO("visibility", Visibility);
    IO("source", Source);
    IO("objc", ObjC);
  }
};

struct Base {
  RecordId Id = 0;
  bool Virtual = false;

  void map(auto &IO) {
    IO("id", Id);
    IO("virtual", Virtual);
  }
};

enum class VtorDispMode : uint8_t { Never, ForOverrides, Always };

/// What the language says about a C++ class.
struct ClassTraits {
  std::vector<Base> Bases;
  bool Empty = false;
  bool Polymorphic = false;
  /// POD in the sense that decides whether `packed` reaches a member.
  bool POD = false;
  /// POD in the platform's sense: nothing may be placed in its tail padding.
  bool OwnsTailPadding = false;
  /// Clang takes it for POD, and GCC does not. Set only on GCC's targets.
  bool LosesPODInGCC = false;
  /// Declares a virtual function that overrides nothing.
  bool AddsVirtualFunction = false;
  /// __declspec(empty_bases).
  bool EmptyBases = false;
  bool DeclaresConstructorOrDestructor = false;
  VtorDispMode VtorDisp = VtorDispMode::ForOverrides;
  /// The bases that introduce a function which this class overrides.
  std::vector<RecordId> OverriddenBases;

  void map(auto &IO) {
    IO("bases", Bases);
    IO("empty", Empty);
    IO("polymorphic", Polymorphic);
    IO("pod", POD);
    IO("owns_tail_padding", OwnsTailPadding);
    IO.sparse("loses_pod_in_gcc", LosesPODInGCC);
    IO("adds_virtual_function", AddsVirtualFunction);
    IO("empty_bases", EmptyBases);
    IO("declares_constructor", DeclaresConstructorOrDestructor);
    IO("vtordisp", VtorDisp);
    IO("overridden_bases", OverriddenBases);
  }
};

/// One file's view of an Objective-C class.
struct ObjCTraits {
  /// The superclass as it was known when this class was compiled.
  RecordId Superclass = 0;
  /// The @implementation, if it was in sight.
  std::optional<Location> Implementation;
  /// Set when more of the class chain is declared later in the file: the view
  /// at the end of the file, which is the only one Clang's AST can check.
  RecordId FinishedView = 0;

  void map(auto &IO) {
    IO("superclass", Superclass);
    IO("implementation", Implementation);
    IO("finished_view", FinishedView);
  }
};

/// The attributes and pragmas on a record.
struct Packing {
  bool Packed = false;
  /// The ceiling from #pragma pack, or 0.
  uint64_t PragmaPack = 0;
  uint64_t ExplicitAlign = 0;
  bool MsStruct = false;
  bool Mac68k = false;
  /// AIX's #pragma align(natural).
  bool Natural = false;

  void map(auto &IO) {
    IO("packed", Packed);
    IO("pragma_pack", PragmaPack);
    IO("explicit_align", ExplicitAlign);
    IO("ms_struct", MsStruct);
    IO("mac68k", Mac68k);
    IO("natural", Natural);
  }
};

enum class RecordKind : uint8_t { Struct, Union, Class, ObjCClass };

/// Who wrote a record, which decides whether it is reported and can be edited.
enum class Authorship : uint8_t {
  User,
  Macro,    ///< Written by the user, inside a macro.
  System,   ///< In a system header.
  Compiler, ///< A closure, or a declaration built into Clang or padlint.
};

struct Record {
  std::string Name;
  /// For an instantiation, the name of the template.
  std::string TemplateName;
  RecordKind Kind = RecordKind::Struct;
  Authorship Author = Authorship::User;
  Location Where;
  /// Where the macros that bring its name there are written, innermost first.
  std::vector<Location> InMacros;
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
  /// The line and position of the opening brace.
  unsigned BodyLine = 0;
  unsigned BodyPosition = 0;
  SiteId Site = 0;
  /// A key of Program::Targets.
  uint64_t TargetId = 0;
  Packing Attributes;
  /// Synthesized ivars are in order of creation; the rules sort them.
  std::vector<Field> Fields;
  std::optional<ClassTraits> CXX;
  std::optional<ObjCTraits> ObjC;
  /// On GCC's targets, the types whose size or alignment, as Clang has it, went
  /// into a bound, a width or an alignment.
  std::vector<Type> Measured;
  /// Why the parse may not have seen what the build's compiler sees.
  std::string Doubt;
  /// Why Fields may lack some members. The size is then a lower bound.
  std::vector<Reason> Omissions;

  bool isUnion() const { return Kind == RecordKind::Union; }
  bool isPackedOn(const Target &Platform) const {
    return Attributes.Packed || (Platform.GCC && Platform.GCC->PacksAll);
  }
  bool isEmptyClass() const { return CXX && CXX->Empty; }
  ArrayRef<Base> bases() const {
    return CXX ? ArrayRef(CXX->Bases) : ArrayRef<Base>();
  }
  RecordId superclass() const { return ObjC ? ObjC->Superclass : 0; }
  bool isImplemented() const { return ObjC && ObjC->Implementation; }
  /// Whether it is a class whose ivars no other file can see. The runtime
  /// slides its subclasses past them.
  bool hasOnlyPrivateIvars() const {
    return ObjC && ObjC->Implementation &&
           llvm::all_of(Fields, [&](const Field &F) {
             return F.isSynthesized() ||
                    (F.ObjC && F.ObjC->File == ObjC->Implementation->File);
           });
  }
  bool isReportable(bool SystemHeaders) const {
    return Author != Authorship::Compiler &&
           (SystemHeaders || Author != Authorship::System);
  }
  /// The file that declares \p F, which is one of Fields.
  const std::string &fileOf(const Field &F) const {
    return F.ObjC ? F.ObjC->File : Where.File;
  }
  /// The name at the definition.
  const std::string &writtenName() const {
    return TemplateName.empty() ? Name : TemplateName;
  }

  bool isCalled(StringRef Text) const {
    return Text == Name || Text == writtenName();
  }
  /// The records that must be laid out before this one.
  SmallVector<RecordId> parts() const {
    SmallVector<RecordId> Parts;
    if (superclass())
      Parts.push_back(superclass());
    for (const Base &B : bases())
      Parts.push_back(B.Id);
    for (const Field &F : Fields)
      if (F.Ty.Core == Type::Record)
        Parts.push_back(F.Ty.Value);
    return Parts;
  }

  void map(auto &IO) {
    IO("name", Name);
    IO("template_name", TemplateName);
    IO("kind", Kind);
    IO("author", Author);
    IO("where", Where);
    IO.sparse("in_macros", InMacros);
    IO("first_line", FirstLine);
    IO("last_line", LastLine);
    IO("body_line", BodyLine);
    IO("body_position", BodyPosition);
    IO("site", Site);
    IO("target", TargetId);
    IO("attributes", Attributes);
    IO("fields", Fields);
    IO("cxx", CXX);
    IO("objc", ObjC);
    IO.sparse("measured", Measured);
    IO.sparse("doubt", Doubt);
    IO.sparse("omissions", Omissions);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_RECORD_H
