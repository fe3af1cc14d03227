// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "heap/Heap.h"
#include "report/ByteMap.h"
#include "report/Formats.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

static constexpr uint64_t CacheLineBytes = 64;

/// "12", or "12:3" for three bits more.
static std::string bytesAndBits(uint64_t Bits) {
  if (Bits % ByteBits)
    return formatv("{0}:{1}", Bits / ByteBits, Bits % ByteBits);
  return std::to_string(Bits / ByteBits);
}

static std::string describe(const Member &M) {
  switch (M.Kind) {
  case SlotKind::Field:
    return M.Name + ": " + M.TypeName;
  case SlotKind::Base:
  case SlotKind::VirtualBase:
  case SlotKind::Superclass:
    return formatv("{0} ({1})", M.Name, nameOf(M.Kind));
  case SlotKind::VPtr:
  case SlotKind::VBPtr:
  case SlotKind::VtorDisp:
    return M.Name;
  }
  llvm_unreachable("unknown kind of slot");
}

namespace {

/// Prints members and holes in the order of their offsets.
class RowPrinter {
public:
  RowPrinter(const Legend &Letters, raw_ostream &OS)
      : Letters(Letters), OS(OS) {}

  /// \p End is that of the record, and \p Depth the number of those around it.
  void print(ArrayRef<Member> Members, ArrayRef<Span> Holes, uint64_t End,
             unsigned Depth);

private:
  void startRow(const Span &Part, unsigned Depth);

  const Legend &Letters;
  raw_ostream &OS;
  uint64_t CacheLine = 0;
};

} // namespace

void RowPrinter::startRow(const Span &Part, unsigned Depth) {
  const uint64_t Line = Part.OffsetBits / ByteBits / CacheLineBytes;
  if (Line > CacheLine && Part.SizeBits) {
    OS << formatv("  -- cache line {0}, at {1} --\n", Line,
                  Line * CacheLineBytes);
    CacheLine = Line;
  }
  OS << formatv("{0,8} {1,6}  ", bytesAndBits(Part.OffsetBits),
                bytesAndBits(Part.SizeBits));
  OS.indent(2 * Depth);
}

void RowPrinter::print(ArrayRef<Member> Members, ArrayRef<Span> Holes,
                       uint64_t End, unsigned Depth) {
  auto PrintHolesBefore = [&](uint64_t Offset) {
    for (; !Holes.empty() && Holes.front().OffsetBits < Offset;
         Holes = Holes.drop_front()) {
      startRow(Holes.front(), Depth);
      OS.changeColor(raw_ostream::RED, /*Bold=*/true)
          << (Holes.front().endBits() == End ? ".  (tail padding)"
                                             : ".  (hole)");
      OS.resetColor() << '\n';
    }
  };
  for (const Member &M : Members) {
    PrintHolesBefore(M.OffsetBits);
    startRow(M, Depth);
    if (Depth)
      OS << ' ';
    else
      Letters.print(M, OS);
    OS << "  " << printable(describe(M))
       << (M.IsBitField ? formatv(" : {0}", M.SizeBits).str() : "") << '\n';
    print(M.Members, M.Holes, M.endBits(), Depth + 1);
  }
  PrintHolesBefore(UINT64_MAX);
}

static std::string describeHeap(const Arrangement &A) {
  std::string Text = formatv("16-byte bucket {0}", A.Bucket16);
  if (A.Heap.Allocator != nameOf(Allocator::Bucket16))
    Text += formatv("; {0} usable {1}, footprint {2}", A.Heap.Allocator,
                    A.Heap.Usable, A.Heap.Footprint);
  return Text;
}

static void printHeap(const Entry &E, raw_ostream &OS) {
  if (E.isLowerBound()) {
    OS << "  heap   unknown\n";
    return;
  }
  OS << "  heap   " << describeHeap(E)
     << (E.HasTrailingData ? ", without its trailing data\n" : "\n");
  OS << formatv("         {0} free before {1}'s next bucket",
                countOf(E.Heap.Spare, "byte"), E.Heap.Allocator);
  if (E.Heap.Excess)
    OS << formatv("; {0} must go to reach the one below", E.Heap.Excess);
  OS << '\n';
}

static void printFigures(const Entry &E, raw_ostream &OS) {
  OS << formatv("  size   {0}{1}, align {2}, padding {3}", E.qualifier(),
                E.Size, E.Align, bytesAndBits(E.PaddingBits));
  if (E.ObjC)
    OS << formatv(
        "; class_getInstanceSize, with ivars to {0} and a slide of {1}",
        E.ObjC->DataSize, E.ObjC->Slide);
  OS << '\n';
  for (const Reason &Why : E.Omissions)
    OS << "         " << printable(spell(Why)) << '\n';
  if (E.ObjC && E.ObjC->LowerBound && E.Omissions.empty())
    OS << formatv("         '{0}' may have ivars that are out of sight\n",
                  printable(E.ObjC->Unseen));
  printHeap(E, OS);

  OS << "  rules  ";
  if (E.Rules.Outcome == Verdict::Agree)
    OS << "agree with Clang\n";
  else
    OS << nameOf(E.Rules.Outcome) << ": " << printable(E.Rules.Reason) << '\n';
}

static void printSuggestion(const Entry &E, const PathStyle &Paths,
                            raw_ostream &OS) {
  if (const std::optional<Suggestion> &Better = E.Suggested) {
    OS << "  order  " << printable(llvm::join(Better->Order, ", ")) << '\n';
    OS << formatv("         {0}{1} ({2}), moves {3}; {4}\n", E.qualifier(),
                  countOf(Better->Size, "byte"),
                  Better->Minimal ? "the minimum" : "the best found",
                  countOf(Better->Moves, "field"),
                  E.isLowerBound() ? "heap saving unknown"
                                   : describeHeap(*Better));
    if (!Better->Declare.empty())
      OS << "         declare " << printable(llvm::join(Better->Declare, ", "))
         << " in the @implementation's braces\n";
  }
  for (const KeepReason &Keep : E.Keep)
    OS << formatv("  keep   {0} ({1})\n", printable(spell(Keep.Why)),
                  Paths.spell({Keep.File, Keep.Line, 0}));
}

void printLayout(const Entry &E, const PathStyle &Paths, raw_ostream &OS) {
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << nameOf(E.Kind) << ' ' << printable(E.Name);
  OS.resetColor() << "  " << Paths.spell(E.Where) << "  " << E.Triple << '\n';
  const Legend Letters(E.Members);
  OS << "  offset   size     field\n";
  RowPrinter(Letters, OS).print(E.Members, E.Holes, E.Size * ByteBits, 0);
  printFigures(E, OS);
  printSuggestion(E, Paths, OS);
  for (const Container &Outer : E.Containers)
    OS << formatv("  inside {0}, as {1}{2} ({3})\n", printable(Outer.Name),
                  printable(Outer.MemberName),
                  Outer.Count == 1 ? ""
                                   : "[" + std::to_string(Outer.Count) + "]",
                  Paths.spell({Outer.Where.File, Outer.Where.Line, 0}));
  printByteMaps(E, Letters, OS);
  for (const auto &[Index, Step] : llvm::enumerate(E.Explanation))
    OS << formatv("{0,6}. {1}\n", Index + 1, printable(Step));
}

} // namespace padlint
