// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Everything that leaves the frontend, for one file or a whole project.

#ifndef PADLINT_MODEL_PROGRAM_H
#define PADLINT_MODEL_PROGRAM_H

#include "model/Use.h"
#include <map>
#include <set>

namespace padlint {

/// Clang's own layout of a record. Only the comparison reads it.
struct ClangLayout {
  struct BaseOffset {
    Base Which;
    uint64_t Offset = 0;

    void map(auto &IO) {
      IO("base", Which);
      IO("offset", Offset);
    }
  };

  /// For an Objective-C class, the unrounded size.
  uint64_t Size = 0;
  uint64_t Align = 0;
  /// Parallel to Record::Fields.
  std::vector<uint64_t> FieldOffsets;
  std::vector<BaseOffset> BaseOffsets;
  /// Why the rules do not cover the record, if they do not.
  std::string Unsupported;

  void map(auto &IO) {
    IO("size", Size);
    IO("align", Align);
    IO("field_offsets", FieldOffsets);
    IO("base_offsets", BaseOffsets);
    IO("unsupported", Unsupported);
  }
};

/// Something that could not be analysed.
struct Problem {
  Location Where;
  std::string Message;

  auto operator<=>(const Problem &) const = default;

  void map(auto &IO) {
    Where.map(IO);
    IO("message", Message);
  }
};

/// Follows the record's name in a problem that costs only that record.
inline constexpr StringRef SkippedMark = " is skipped: ";

/// Starts a notice that is a warning.
inline constexpr StringRef WarningMark = "warning: ";

struct Program {
  std::map<uint64_t, Target> Targets;
  /// Closed under Record::parts().
  std::map<RecordId, Record> Records;
  std::map<RecordId, ClangLayout> ClangLayouts;
  std::set<OrderFact> Facts;
  std::set<OrderedList> Lists;
  std::set<Problem> Problems;
  /// Assumptions and warnings, to be told once.
  std::set<std::string> Notices;

  const Record &record(RecordId Id) const { return Records.at(Id); }
  const Target &targetOf(const Record &R) const {
    return Targets.at(R.TargetId);
  }

  /// Adds what \p Other has and this lacks.
  void merge(Program &&Other);

  /// Whether every reference can be followed, as in a program that we made.
  bool isConsistent() const;

  /// The facts about one definition.
  std::vector<OrderFact> factsAbout(SiteId Site) const;

  void map(auto &IO) {
    IO("targets", Targets);
    IO("records", Records);
    IO("clang_layouts", ClangLayouts);
    IO("facts", Facts);
    IO("lists", Lists);
    IO("problems", Problems);
    IO("notices", Notices);
  }
};

} // namespace padlint

#endif // PADLINT_MODEL_PROGRAM_H
