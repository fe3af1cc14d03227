// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "advice/WhatIf.h"
#include "config/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace padlint {

static std::optional<Scalar> integerOf(uint64_t Bits, const Target &Platform) {
  for (const Scalar Kind : {Scalar::Char, Scalar::Short, Scalar::Int,
                            Scalar::Long, Scalar::LongLong, Scalar::Int128})
    if (Platform.scalar(Kind).Size == Bits)
      return Kind;
  return std::nullopt;
}

static std::optional<Scalar> parseScalar(StringRef Text,
                                         const Target &Platform) {
  if (Text.ends_with("*") || Text.ends_with("&") || Text == "id")
    return Scalar::Pointer;
  Text.consume_front("std::");
  if (llvm::is_contained(
          {"size_t", "ssize_t", "ptrdiff_t", "intptr_t", "uintptr_t"}, Text))
    return integerOf(Platform.pointer().Size, Platform);
  if (StringRef Digits = Text;
      (Digits.consume_front("uint") || Digits.consume_front("int")) &&
      Digits.consume_back("_t"))
    if (uint64_t Bits = 0; !Digits.getAsInteger(10, Bits))
      return integerOf(Bits, Platform);

  SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words);
  llvm::erase_if(Words, [](StringRef Word) {
    return llvm::is_contained({"signed", "unsigned", "int"}, Word);
  });
  return llvm::StringSwitch<std::optional<Scalar>>(llvm::join(Words, " "))
      .Case("", Scalar::Int)
      .Case("bool", Scalar::Bool)
      .Case("_Bool", Scalar::Bool)
      .Case("char", Scalar::Char)
      .Case("short", Scalar::Short)
      .Case("long", Scalar::Long)
      .Case("long long", Scalar::LongLong)
      .Case("float", Scalar::Float)
      .Case("double", Scalar::Double)
      .Case("long double", Scalar::LongDouble)
      .Default(std::nullopt);
}

static std::optional<Type> parseType(StringRef Text, const Record &Holder,
                                     const Program &Source) {
  if (const auto [Element, Bound] = Text.rsplit('['); Bound.ends_with("]")) {
    uint32_t Count = 0;
    std::optional<Type> Array = parseType(Element.trim(), Holder, Source);
    if (!Array || Bound.drop_back().trim().getAsInteger(0, Count) ||
        Array->outerLayer())
      return std::nullopt;
    Array->Layers.push_back({TypeLayer::Array, Count});
    return Array;
  }
  if (Text.empty())
    return std::nullopt;
  if (const std::optional<Scalar> Kind =
          parseScalar(Text, Source.targetOf(Holder)))
    return Type{Type::Builtin, static_cast<uint64_t>(*Kind), 0, {}};
  for (const auto &[Id, R] : Source.Records) {
    if (R.TargetId != Holder.TargetId)
      continue;
    if (!R.ObjC && (Text == R.Name || Text == "struct " + R.Name ||
                    Text == "union " + R.Name))
      return Type{Type::Record, Id, 0, {}};
    if (const auto Found = llvm::find_if(
            R.Fields,
            [&](const Field &F) {
              return F.TypeName == Text || Text.ends_with("::" + F.TypeName);
            });
        Found != R.Fields.end())
      return Found->Ty;
  }
  return std::nullopt;
}

/// \p Ids, and the records that hold one of them.
static std::set<RecordId> withHolders(std::set<RecordId> Ids,
                                      const Program &Source) {
  std::multimap<RecordId, RecordId> Holders;
  for (const auto &[Id, R] : Source.Records)
    for (const RecordId Part : R.parts())
      Holders.emplace(Part, Id);
  SmallVector<RecordId> Pending(Ids.begin(), Ids.end());
  while (!Pending.empty())
    for (const auto &[Part, Holder] :
         llvm::make_range(Holders.equal_range(Pending.pop_back_val())))
      if (Ids.insert(Holder).second)
        Pending.push_back(Holder);
  return Ids;
}

static Error retype(Field &F, StringRef Text, RecordId Holder,
                    const Program &Source) {
  const Record &R = Source.record(Holder);
  std::optional<uint64_t> Width;
  if (uint8_t Bits = 0;
      !Text.rsplit(':').second.trim().getAsInteger(10, Bits)) {
    Width = Bits;
    Text = Text.rsplit(':').first.trim();
  }
  const std::optional<Type> Parsed =
      Width && Text.empty() ? F.Ty : parseType(Text, R, Source);
  if (!Parsed)
    return createStringError(
        "'" + Text +
        "' is no number, pointer or record, and no field has that type");
  if (Parsed->Core == Type::Record &&
      withHolders({Holder}, Source).contains(Parsed->Value))
    return createStringError("'" + R.Name + "' would hold itself");
  const bool IsInteger = Parsed->Core <= Type::Enum && !Parsed->outerLayer() &&
                         Parsed->Value <= static_cast<uint64_t>(Scalar::Int128);
  if (Width && (!IsInteger || !*Width ||
                *Width > Source.targetOf(R).Scalars[Parsed->Value].Size))
    return createStringError(
        formatv("'{0}' cannot be a bit-field of {1}", F.Name, *Width));
  F.Ty = *Parsed;
  F.BitWidth = Width;
  if (!Text.empty())
    F.TypeName = Text;
  return Error::success();
}

Wish parseWish(StringRef Text) {
  const auto [Path, TypeName] = Text.split('=');
  const auto [RecordName, FieldName] = Path.rsplit("::");
  return {RecordName, FieldName, TypeName.trim()};
}

static Error grant(StringRef Written, Program &Source) {
  const auto [Name, FieldName, Text] = parseWish(Written);
  if (!Written.contains('=') || FieldName.empty())
    return createStringError(
        "it takes RECORD::FIELD=TYPE, as in edge::id=unsigned");

  std::vector<StringRef> Records;
  std::vector<StringRef> Fields;
  bool IsFound = false;
  for (auto &[Id, R] : Source.Records) {
    Records.emplace_back(R.Name);
    if (!R.isCalled(Name))
      continue;
    const auto Found = std::ranges::find(R.Fields, FieldName, &Field::Name);
    if (Found == R.Fields.end()) {
      llvm::append_range(Fields,
                         llvm::map_range(R.Fields, std::mem_fn(&Field::Name)));
      continue;
    }
    IsFound = true;
    Source.Imagined.insert(Id);
    if (Text.empty())
      R.Fields.erase(Found);
    else if (Error Failure = retype(*Found, Text, Id, Source))
      return Failure;
  }
  if (IsFound)
    return Error::success();
  return createStringError(Fields.empty()
                               ? "no record is named '" + Name + "'" +
                                     didYouMean(Name, Records)
                               : "no field is named '" + FieldName + "'" +
                                     didYouMean(FieldName, Fields));
}

Error imagine(ArrayRef<std::string> Wishes, Program &Source) {
  for (const std::string &Each : Wishes)
    if (Error Failure = grant(Each, Source))
      return createStringError("--what-if=" + Each + ": " +
                               toString(std::move(Failure)));
  if (!Wishes.empty())
    Source.Imagined = withHolders(std::move(Source.Imagined), Source);
  return Error::success();
}

} // namespace padlint
