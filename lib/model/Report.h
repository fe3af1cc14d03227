// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The results of a run. The JSON format is these values under these keys.
/// Sizes are in bytes unless their name says bits.

#ifndef PADLINT_MODEL_REPORT_H
#define PADLINT_MODEL_REPORT_H

#include "model/Advice.h"
#include "model/Census.h"
#include "model/Layout.h"
#include "model/Observed.h"
#include "model/Text.h"
#include "model/Use.h"

namespace padlint {

enum class Verdict : uint8_t { Agree, Differ, Unsupported };
enum class Rule : uint8_t {
  Padding,
  Budget,
  UnusedSuppression,
  RuleMismatch,
  ExposedPadding
};

/// The names in reports, indexed by value.
ArrayRef<StringRef> enumNames(Verdict);
ArrayRef<StringRef> enumNames(Rule);
ArrayRef<StringRef> enumNames(RecordKind);
ArrayRef<StringRef> enumNames(SlotKind);

template <typename T>
concept NamedEnum = requires(T Value) { enumNames(Value); };

StringRef nameOf(NamedEnum auto Value) {
  return enumNames(Value)[static_cast<size_t>(Value)];
}

struct Suggestion : Arrangement {
  std::vector<std::string> Order;
  /// The synthesized ivars that must be declared by hand.
  std::vector<std::string> Declare;
  /// The fields that Moves counts.
  std::vector<std::string> Moved;
  unsigned Moves = 0;
  bool Minimal = false;

  void map(auto &IO) {
    IO("order", Order);
    IO.sparse("declare", Declare);
    IO("minimal", Minimal);
    IO("moves", Moves);
    IO.sparse("moved", Moved);
    Arrangement::map(IO);
  }
};

/// What our own rules make of a record.
struct RulesResult {
  uint64_t Size = 0;
  uint64_t Align = 0;
  std::string Reason;
  Verdict Outcome = Verdict::Agree;
  /// Whose layout the rules do not match. Not part of the JSON format.
  Producer Against = Producer::Clang;
  /// The rules match, but the build's compiler may not. Not part of it either.
  bool IsDoubt = false;
  /// The record is one of Program::Imagined. Nor is this.
  bool IsImagined = false;

  void map(auto &IO) {
    IO("verdict", Outcome);
    IO("size", Size);
    IO("align", Align);
    IO.sparse("reason", Reason);
  }
};

/// Why a layout is deliberate.
struct KeepReason {
  Reason Why;
  std::string File;
  unsigned Line = 0;

  bool operator==(const KeepReason &) const = default;

  void map(auto &IO) {
    IO.worded("reason", Why);
    IO("file", File);
    IO("line", Line);
  }
};

struct ObjCResult {
  uint64_t DataSize = 0;
  uint64_t Slide = 0;
  /// The nearest class whose ivars are not all in sight, if there is one.
  std::string Unseen;
  /// The ivars of the superclasses, by offset, named as `Class._ivar`.
  std::vector<Member> Inherited;
  bool LowerBound = false;

  void map(auto &IO) {
    IO("data_size", DataSize);
    IO("slide", Slide);
    IO("lower_bound", LowerBound);
    IO.sparse("unseen", Unseen);
    IO.sparse("inherited", Inherited);
  }
};

/// A record that holds the bytes of another.
struct Container {
  std::string Name;
  Location Where;
  /// The field or base that holds them.
  std::string MemberName;
  uint64_t Count = 1;

  auto operator<=>(const Container &) const = default;
  void map(auto &IO) {
    IO("record", Name);
    Where.map(IO);
    IO("member", MemberName);
    IO("count", Count);
  }
};

/// One layout of one record on one target.
struct Entry : Arrangement {
  std::string Name;
  std::string TemplateName;
  std::vector<std::string> Typedefs;
  Location Where;
  /// See Record::InMacros. Not part of the JSON format.
  std::vector<Location> InMacros;
  std::string Triple;
  uint64_t Align = 0;
  uint64_t PaddingBits = 0;
  RulesResult Rules;
  std::optional<Suggestion> Suggested;
  std::optional<Advice> Advised;
  /// The advice that it would get but for an obstacle.
  std::optional<Advice> Withheld;
  std::vector<KeepReason> Keep;
  std::optional<ObjCResult> ObjC;
  std::vector<std::string> Explanation;
  /// With --containers.
  std::vector<Container> Containers;
  /// See Record::Omissions.
  std::vector<Reason> Omissions;
  unsigned WordSize = 0;
  RecordKind Kind = RecordKind::Struct;
  /// It ends in a flexible array, so its blocks have no one size.
  bool HasTrailingData = false;
  /// Advice was sought, so the lack of it is written down.
  bool IsAdvised = false;

  uint64_t saving() const { return Suggested ? Size - Suggested->Size : 0; }
  /// Zero where it is unknown.
  uint64_t heapSaving() const {
    return Suggested && !isLowerBound()
               ? Heap.Footprint - Suggested->Heap.Footprint
               : 0;
  }
  bool isLowerBound() const {
    return !Omissions.empty() || (ObjC && ObjC->LowerBound);
  }
  /// "at least " where the size is a lower bound.
  StringRef qualifier() const { return isLowerBound() ? "at least " : ""; }
  const std::string &writtenName() const {
    return TemplateName.empty() ? Name : TemplateName;
  }

  void map(auto &IO) {
    IO("name", Name);
    IO.sparse("template", TemplateName);
    IO.sparse("typedefs", Typedefs);
    IO("kind", Kind);
    Where.map(IO);
    IO("target", Triple);
    IO("word_size", WordSize);
    IO("align", Align);
    IO("padding_bits", PaddingBits);
    Arrangement::map(IO);
    IO.sparse("trailing_data", HasTrailingData);
    IO("rules", Rules);
    IO("suggestion", Suggested);
    if (IsAdvised)
      IO("advice", Advised);
    else
      IO.sparse("advice", Advised);
    IO.sparse("withheld_advice", Withheld);
    IO("keep", Keep);
    IO.sparse("objc", ObjC);
    IO.sparse("omissions", Omissions);
    IO.sparse("explanation", Explanation);
    IO.sparse("containers", Containers);
  }
};

/// Replaces Length bytes at Offset of File with Text.
struct Edit {
  std::string File;
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  unsigned end() const { return Offset + Length; }
  auto operator<=>(const Edit &) const = default;
};

struct Finding {
  std::string RecordName;
  /// The record's name as it is written, which a baseline remembers.
  std::string Subject;
  Location Where;
  std::string Message;
  std::vector<Reason> Notes;
  /// The bytes that an order saves, or by which a budget is missed.
  uint64_t Bytes = 0;
  uint64_t HeapBytes = 0;
  /// With a census: what the order takes off the peak and the static data.
  std::optional<uint64_t> RealBytes;
  /// The new layout of a class that only its subclasses gain from.
  std::optional<Arrangement> BaseLayout;
  Rule Broken = Rule::Padding;
  /// The size is a lower bound, so HeapBytes is left at zero.
  bool IsHeapUnknown = false;
  /// Nothing that `check` can see stops `padlint fix`.
  bool Fixable = false;

  // The rest is not part of the JSON format.
  SiteId Site = 0;
  /// See Record::InMacros.
  std::vector<Location> InMacros;
  /// Set unless it is fixable.
  Reason Obstacle;
  /// Empty if it is too long to show.
  std::string SourceLine;
  /// The column in UTF-16 code units, as editors and SARIF count.
  unsigned WideColumn = 0;
  /// HeapBytes holds only for a block without trailing data.
  bool HasTrailingData = false;
  /// Edits that were checked to keep the program's meaning.
  std::vector<Edit> Fix;

  void addNote(std::string Text) {
    Notes.push_back(Reason::verbatim(std::move(Text)));
  }
  /// Whatever the rest of an object is, 16 bytes less are a smaller bucket.
  bool savesHeap() const { return HeapBytes || (IsHeapUnknown && Bytes >= 16); }
  /// A mismatch is our fault and not the user's.
  bool failsCheck() const { return Broken != Rule::RuleMismatch; }

  void map(auto &IO) {
    IO("rule", Broken);
    IO("record", RecordName);
    Where.map(IO);
    IO("message", Message);
    IO("notes", Notes);
    IO("bytes", Bytes);
    IO("heap_bytes", HeapBytes);
    IO.sparse("heap_unknown", IsHeapUnknown);
    IO.sparse("real_bytes", RealBytes);
    IO("fixable", Fixable);
    IO.sparse("layout", BaseLayout);
  }
};

struct Report {
  std::vector<Entry> Records;
  std::vector<Finding> Findings;
  std::vector<Problem> Errors;
  /// Assumptions and warnings, for the standard error stream.
  std::vector<std::string> Notices;
  std::optional<Census> Counted;

  void map(auto &IO) {
    IO("records", Records);
    IO("findings", Findings);
    IO("errors", Errors);
    IO.sparse("census", Counted);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_REPORT_H
