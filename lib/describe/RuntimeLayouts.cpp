// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "describe/RuntimeLayouts.h"
#include "llvm/ADT/SetVector.h"

namespace padlint {

RuntimeLayouts::RuntimeLayouts(
    const Program &Source, const std::map<std::string, uint64_t> &GivenSizes)
    : Source(Source), GivenSizes(GivenSizes), Engine(Source) {
  for (const auto &[Id, R] : Source.Records)
    if (R.ObjC)
      Views[keyOf(R)].push_back(Id);
}

RuntimeLayouts::ClassKey RuntimeLayouts::keyOf(const Record &Class) const {
  return {Source.targetOf(Class).platform(), Class.Name};
}

RecordId RuntimeLayouts::bestView(RecordId View) const {
  const Record &Seen = Source.record(View);
  // Two programs in one project may each have a class of one name.
  auto Merit = [&](RecordId Id) {
    const Record &R = Source.record(Id);
    return std::tuple(R.isImplemented(), R.Where == Seen.Where, R.Fields.size(),
                      Source.observedBy(Producer::Clang).contains(Id));
  };
  return *llvm::max_element(Views.at(keyOf(Seen)), [&](RecordId A, RecordId B) {
    return Merit(A) < Merit(B);
  });
}

bool RuntimeLayouts::isBestView(RecordId Id) const {
  const Record &R = Source.record(Id);
  return !R.ObjC || R.isImplemented() || bestView(Id) == Id;
}

RecordId RuntimeLayouts::superclassOf(RecordId Class) const {
  const RecordId Compiled = Source.record(Class).superclass();
  if (!Compiled || Source.record(Compiled).isImplemented())
    return Compiled;
  return bestView(Compiled);
}

SmallVector<RecordId> RuntimeLayouts::chainOf(RecordId Class) const {
  // Classes joined by name from unrelated programs could form a cycle.
  llvm::SmallSetVector<RecordId, 8> Chain;
  while (Class && Chain.insert(Class))
    Class = superclassOf(Class);
  return Chain.takeVector();
}

std::optional<uint64_t> RuntimeLayouts::givenBits(const Record &Class) const {
  const auto Given = GivenSizes.find(Class.Name);
  if ((Class.isImplemented() && Class.Omissions.empty()) ||
      Given == GivenSizes.end())
    return std::nullopt;
  return Given->second * ByteBits;
}

StringRef RuntimeLayouts::unseenClass(RecordId Class) const {
  for (const RecordId Id : chainOf(Class)) {
    const Record &R = Source.record(Id);
    if (isFragile(Source.targetOf(R).Runtime) || (Id != Class && givenBits(R)))
      break;
    const bool IsKnownRoot = R.Name == "NSObject" || R.Name == "NSProxy";
    if (!R.Omissions.empty() || (!R.isImplemented() && !IsKnownRoot))
      return R.Name;
  }
  return {};
}

ClassLoader RuntimeLayouts::loader(RecordId Class) {
  const SmallVector<RecordId> Chain = chainOf(Class);
  uint64_t End = 0;
  for (const RecordId Id : llvm::reverse(llvm::drop_begin(Chain)))
    End =
        std::max(ClassLoader(Id, End, Engine).load(Engine.layout(Id)).DataSize,
                 givenBits(Source.record(Id)).value_or(0));
  return {Class, End, Engine};
}

Layout RuntimeLayouts::layout(RecordId Id, const FieldOrder &Order) {
  Layout Compiled = Engine.layout(Id, Order);
  return Source.record(Id).ObjC ? loader(Id).load(std::move(Compiled))
                                : Compiled;
}

Layout RuntimeLayouts::layout(RecordId Id) {
  const Layout &Compiled = Engine.layout(Id);
  return Source.record(Id).ObjC ? loader(Id).load(Compiled) : Compiled;
}

} // namespace padlint
