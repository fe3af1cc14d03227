// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "dwarf/Reader.h"
#include "model/Target.h"
#include "llvm/DebugInfo/DWARF/DWARFCompileUnit.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/MachO.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Object/RelocationResolver.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/Path.h"

namespace padlint {

using namespace llvm::dwarf;
using llvm::DWARFDie;

static std::optional<uint64_t> numberOf(const DWARFDie &Entry,
                                        Attribute Which) {
  const std::optional<llvm::DWARFFormValue> Value = Entry.find(Which);
  if (!Value)
    return std::nullopt;
  return Value->getForm() == DW_FORM_sdata ||
                 Value->getForm() == DW_FORM_implicit_const
             ? Value->getRawUValue()
             : Value->getAsUnsignedConstant();
}

/// DWARF 2 has an expression that adds the offset, where later versions have
/// the number.
static uint64_t byteOffsetOf(const DWARFDie &Member) {
  const auto Block = toBlock(Member.find(DW_AT_data_member_location));
  if (Block && Block->size() > 1 && Block->front() == DW_OP_plus_uconst)
    return llvm::decodeULEB128(Block->data() + 1, nullptr, Block->end());
  return numberOf(Member, DW_AT_data_member_location).value_or(0);
}

static DebugMember readMember(const DWARFDie &Member) {
  DebugMember Result{toStringRef(Member.find(DW_AT_name)).str(),
                     ByteBits * byteOffsetOf(Member),
                     numberOf(Member, DW_AT_bit_size).value_or(0)};
  Result.OffsetBits += numberOf(Member, DW_AT_data_bit_offset).value_or(0);
  // The older attribute counts from the most significant bit of a unit.
  if (const std::optional<uint64_t> FromTop =
          numberOf(Member, DW_AT_bit_offset))
    Result.OffsetBits +=
        Member.getDwarfUnit()->isLittleEndian()
            ? (ByteBits * numberOf(Member, DW_AT_byte_size).value_or(0)) -
                  *FromTop - Result.Width
            : *FromTop;
  return Result;
}

static DebugRecord readRecord(const DWARFDie &Type,
                              llvm::Triple::ArchType Architecture) {
  DebugRecord Result{
      llvm::sys::path::filename(
          Type.getDeclFile(
              llvm::DILineInfoSpecifier::FileLineInfoKind::RawValue),
          llvm::sys::path::Style::windows)
          .str(),
      toStringRef(Type.findRecursively(DW_AT_name)).str(),
      static_cast<unsigned>(Type.getDeclLine()),
      Architecture,
      ByteBits * numberOf(Type, DW_AT_byte_size).value_or(0),
      {},
      {}};
  for (const DWARFDie &Child : Type.children()) {
    if (Child.getTag() == DW_TAG_inheritance && !Child.find(DW_AT_virtuality))
      Result.BaseOffsets.push_back(ByteBits * byteOffsetOf(Child));
    // A vptr is artificial, and a static member is only declared.
    else if (Child.getTag() == DW_TAG_member &&
             !Child.find({DW_AT_artificial, DW_AT_declaration}))
      Result.Members.push_back(readMember(Child));
  }
  // GCC may give a bit-field's place within a unit that starts before the
  // union.
  if (Type.getTag() == DW_TAG_union_type)
    for (DebugMember &Member : Result.Members)
      Member.OffsetBits = 0;
  return Result;
}

/// Returns how many units there are.
static Expected<size_t> readObject(const llvm::object::ObjectFile &Object,
                                   std::set<DebugRecord> &Into) {
  if (Object.isRelocatableObject() &&
      !llvm::object::getRelocationResolver(Object).first)
    return createStringError("LLVM cannot read the relocations of this target; "
                             "name the linked program instead");
  Error Damage = Error::success();
  auto Note = [&](Error Failure) {
    if (Damage)
      consumeError(std::move(Failure));
    else
      Damage = std::move(Failure);
  };
  const auto Context = llvm::DWARFContext::create(
      Object, llvm::DWARFContext::ProcessDebugRelocations::Process, nullptr, "",
      Note, llvm::consumeError);
  size_t Count = 0;
  for (const std::unique_ptr<llvm::DWARFUnit> &Skeleton :
       Context->normal_units()) {
    ++Count;
    llvm::DWARFUnit *Unit =
        Skeleton->getNonSkeletonUnitDIE(/*ExtractUnitDIEOnly=*/false)
            .getDwarfUnit();
    if (!Unit)
      continue;
    for (const llvm::DWARFDebugInfoEntry &Entry : Unit->dies())
      if (const DWARFDie Type(Unit, &Entry);
          llvm::is_contained(
              {DW_TAG_structure_type, DW_TAG_class_type, DW_TAG_union_type},
              Entry.getTag()) &&
          Type.find(DW_AT_byte_size) && !Type.find(DW_AT_declaration))
        Into.insert(readRecord(Type, Object.getArch()));
  }
  if (Damage)
    return std::move(Damage);
  return Count;
}

static Expected<size_t> readBinary(const llvm::object::Binary &File,
                                   std::set<DebugRecord> &Into) {
  if (const auto *Object = llvm::dyn_cast<llvm::object::ObjectFile>(&File))
    return readObject(*Object, Into);
  const auto *Archive = llvm::dyn_cast<llvm::object::Archive>(&File);
  if (!Archive)
    return createStringError(
        "it is no object, archive, library or program for one target");
  size_t Count = 0;
  Error Damage = Error::success();
  for (const llvm::object::Archive::Child &Member : Archive->children(Damage)) {
    // An archive may hold anything besides its objects.
    const auto Inner = llvm::expectedToOptional(Member.getAsBinary());
    Expected<size_t> Units =
        Inner && (*Inner)->isObject()
            ? readObject(llvm::cast<llvm::object::ObjectFile>(**Inner), Into)
            : 0;
    if (!Units)
      return llvm::joinErrors(Units.takeError(), std::move(Damage));
    Count += *Units;
  }
  if (Damage)
    return std::move(Damage);
  return Count;
}

Error readDebugRecords(StringRef Path, std::set<DebugRecord> &Into) {
  // A .dSYM bundle is a folder. Any other path has no members.
  Expected<std::vector<std::string>> Members =
      llvm::object::MachOObjectFile::findDsymObjectMembers(Path);
  if (!Members)
    return Members.takeError();
  for (const std::string &Member : *Members)
    if (Error Failure = readDebugRecords(Member, Into))
      return Failure;
  if (!Members->empty())
    return Error::success();

  const auto Bytes = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!Bytes)
    return llvm::createFileError(Path, Bytes.getError());
  auto File = llvm::object::createBinary(**Bytes);
  Expected<size_t> Units = File ? readBinary(**File, Into) : File.takeError();
  if (!Units)
    return llvm::createFileError(Path, Units.takeError());
  if (!*Units)
    return llvm::createFileError(
        Path, createStringError(
                  "it has no DWARF; build it with -g and do not strip it, or "
                  "name the file that has its debug information"));
  return Error::success();
}

} // namespace padlint
