// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rules/ObjCRuntime.h"
#include "rules/TypeLayout.h"

namespace padlint {
namespace {

class LoadedPlacer final : public ForwardingPlacer {
public:
  LoadedPlacer(std::unique_ptr<FieldPlacer> Compiled, const ClassLoader &Loader,
               bool Unrounded)
      : ForwardingPlacer(std::move(Compiled)), Loader(Loader),
        Unrounded(Unrounded) {}

  uint64_t size(const Cursor &At) const override {
    return price(At.DataEnd +
                     Loader.slide(At.InstanceStart.value_or(At.DataEnd)),
                 At.Align);
  }

  uint64_t sizeAtLeast(const Cursor &At, uint64_t DataEnd,
                       uint64_t Align) const override {
    // Until the first ivar is placed the slide is unknown, and may be nothing.
    const uint64_t Slide =
        At.InstanceStart ? Loader.slide(*At.InstanceStart) : 0;
    return price(DataEnd + Slide, Align);
  }

protected:
  Layout finish(Cursor At, std::vector<Slot> Fields) const override {
    return Loader.load(
        ForwardingPlacer::finish(std::move(At), std::move(Fields)));
  }

private:
  uint64_t price(uint64_t DataEnd, uint64_t Align) const {
    return Unrounded ? DataEnd : Loader.instanceSize(DataEnd, Align);
  }

  ClassLoader Loader;
  bool Unrounded;
};

} // namespace

ClassLoader::ClassLoader(RecordId Class, uint64_t SuperclassEnd,
                         LayoutEngine &Engine)
    : Class(Class), Engine(Engine),
      Platform(Engine.targetOf(Engine.record(Class))),
      SuperclassEnd(SuperclassEnd) {
  // The runtime knows only named ivars, and only their types' alignments.
  for (const Field &F : Engine.record(Class).Fields)
    if (!F.isUnnamed())
      SlideAlign = std::max(SlideAlign, preferredAlign(F.Ty, Platform, Engine));
}

uint64_t ClassLoader::slide(uint64_t InstanceStart) const {
  if (isFragile(Platform.Runtime) || SuperclassEnd <= InstanceStart)
    return 0;
  return alignTo(SuperclassEnd - InstanceStart, SlideAlign);
}

uint64_t ClassLoader::slide(const Layout &Compiled) const {
  for (const Slot &Part : Compiled.Slots)
    if (Part.Kind == SlotKind::Field)
      return slide(llvm::alignDown(Part.Offset, ByteBits));
  return slide(Compiled.DataSize);
}

uint64_t ClassLoader::instanceSize(uint64_t DataEnd, uint64_t Align) const {
  switch (Platform.Runtime) {
  case ObjCRuntime::Apple:
  case ObjCRuntime::AppleFragile:
    return alignTo(DataEnd, Platform.pointer().Size);
  case ObjCRuntime::GCC:
    return alignTo(DataEnd, Align);
  case ObjCRuntime::GNUstep:
    return DataEnd;
  }
  llvm_unreachable("unknown runtime");
}

/// An ivar that is left out could have spared the class a slide. No layout ends
/// before the one whose ivars start right at the superclass's end.
void ClassLoader::packAfterSuperclass(Layout &Compiled) const {
  const std::unique_ptr<FieldPlacer> Rules = Engine.placer(Class);
  Cursor At = Rules->start();
  At.DataEnd = At.End = SuperclassEnd;
  for (Slot &Part : Compiled.Slots)
    if (Part.Kind == SlotKind::Field)
      static_cast<Placement &>(Part) = Rules->place(At, Part.Subject);
    else
      Part.Size = SuperclassEnd;
  Compiled.DataSize = At.DataEnd;
}

Layout ClassLoader::load(Layout Compiled) const {
  if (!Engine.record(Class).Omissions.empty() && slide(Compiled))
    packAfterSuperclass(Compiled);
  const uint64_t Slide = slide(Compiled);
  for (Slot &Part : Compiled.Slots) {
    if (Part.Kind == SlotKind::Field) {
      Part.Offset += Slide;
      Part.From += Slide;
    } else if (slide(Part.Size)) {
      Part.Size = SuperclassEnd;
    }
  }
  Compiled.DataSize += Slide;
  Compiled.Size = instanceSize(Compiled.DataSize, Compiled.Align);
  return Compiled;
}

std::unique_ptr<FieldPlacer> ClassLoader::placer(bool Unrounded) const {
  return std::make_unique<LoadedPlacer>(Engine.placer(Class), *this, Unrounded);
}

uint64_t heapRequest(uint64_t InstanceBytes, ObjCRuntime Runtime) {
  switch (Runtime) {
  case ObjCRuntime::Apple:
  case ObjCRuntime::AppleFragile:
    return std::max<uint64_t>(InstanceBytes, 16);
  case ObjCRuntime::GCC:
    // GNUstep Base keeps the retain count in a header before the object.
    return InstanceBytes + 16;
  case ObjCRuntime::GNUstep:
    return InstanceBytes + 8;
  }
  llvm_unreachable("unknown runtime");
}

} // namespace padlint
