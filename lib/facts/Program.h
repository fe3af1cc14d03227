// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Everything that leaves the AST, for one file or a whole project.

#ifndef PADLINT_FACTS_PROGRAM_H
#define PADLINT_FACTS_PROGRAM_H

#include "facts/Exposure.h"
#include "facts/Storage.h"
#include "facts/Unseen.h"
#include "facts/Values.h"
#include "model/Interface.h"
#include "model/Observed.h"
#include "model/Use.h"
#include <map>
#include <set>

namespace padlint {

/// Another name for the record RecordName.
struct Typedef {
  std::string RecordName;
  std::string Name;

  auto operator<=>(const Typedef &) const = default;
  void map(auto &IO) {
    IO("record", RecordName);
    IO("name", Name);
  }
};

/// An Objective-C class whose @implementation the preprocessor has skipped.
struct InactiveClass {
  std::string Name;
  Location Where;
  /// The unknown macro that decided so, if one did.
  std::string Macro;

  auto operator<=>(const InactiveClass &) const = default;
  void map(auto &IO) {
    IO("name", Name);
    IO("where", Where);
    IO("macro", Macro);
  }
};

/// A word of the main file that names a record, or a member or an object of
/// one.
struct Reference {
  unsigned Begin = 0;
  unsigned End = 0;
  RecordId Subject = 0;

  auto operator<=>(const Reference &) const = default;
  void map(auto &IO) {
    IO("begin", Begin);
    IO("end", End);
    IO("subject", Subject);
  }
};

struct Program {
  std::map<uint64_t, Target> Targets;
  /// Closed under Record::parts().
  std::map<RecordId, Record> Records;
  /// Indexed by Producer. Every record that is reported has one from Clang.
  std::array<ObservedLayouts, Producers.size()> Observed;
  std::set<OrderFact> Facts;
  std::set<PublicHeader> PublicHeaders;
  /// Those that a file declares, and the names of those that one defines.
  std::set<ExternalVariable> DeclaredVariables;
  std::set<std::string> DefinedVariables;
  std::set<Typedef> Typedefs;
  std::set<InactiveClass> InactiveClasses;
  /// Only for an editor.
  std::set<Reference> References;

  // From the pass for uses.
  std::set<OrderedList> Lists;
  std::set<FileReading> Readings;
  std::set<Mention> Mentions;
  /// Both by a hash of their contents.
  std::map<uint64_t, FunctionFacts> Functions;
  std::map<uint64_t, Shape> Shapes;
  /// The names in assembly code.
  std::set<std::string> AssemblyWords;
  /// What the compiler warns of under the project's own flags.
  std::set<Problem> Warnings;
  /// Each error with the text of its line, where Problems has a file's first.
  std::set<Problem> QuotedErrors;

  /// From the pass for exposed padding, by a hash of their contents.
  std::map<uint64_t, ExposureFacts> Exposures;

  // From the pass for storage. Shards never have these.
  /// By a hash of their contents.
  std::map<uint64_t, Caller> Callers;
  /// By a hash of their linkage, so that each object is there once.
  std::map<uint64_t, StaticVariable> Statics;
  /// The records of local variables and parameters.
  std::set<RecordId> OnStack;
  std::map<RecordId, RawStorage> Buffers;

  /// Nor have they these.
  ValueFacts Numbers;
  /// The records that `--what-if` has changed, which no compiler has seen.
  std::set<RecordId> Imagined;

  std::set<Problem> Problems;
  /// The errors that GCC's version macros led to, in files that parse with
  /// Clang's.
  std::set<Problem> ParsedAsClang;
  /// Assumptions and warnings, to be told once.
  std::set<std::string> Notices;
  /// The path of the root may have gone into a record, as by `sizeof __FILE__`.
  /// Only a worker knows this.
  bool DependsOnRoot = false;

  const Record &record(RecordId Id) const { return Records.at(Id); }
  const Target &targetOf(const Record &R) const {
    return Targets.at(R.TargetId);
  }

  ObservedLayouts &observedBy(Producer Which) {
    return Observed[static_cast<size_t>(Which)];
  }
  const ObservedLayouts &observedBy(Producer Which) const {
    return Observed[static_cast<size_t>(Which)];
  }

  /// Adds what \p Other has and this lacks.
  void merge(Program &&Other);

  /// Whether every reference can be followed, as in a program that we made.
  bool isConsistent() const;

  /// The facts about one definition.
  std::vector<OrderFact> factsAbout(SiteId Site) const;
  std::vector<std::string> typedefsOf(const std::string &RecordName) const;

  void map(auto &IO) {
    IO("targets", Targets);
    IO("records", Records);
    IO("clang_layouts", observedBy(Producer::Clang));
    IO.sparse("debug_layouts", observedBy(Producer::DebugInfo));
    IO("facts", Facts);
    IO("lists", Lists);
    IO.sparse("public_headers", PublicHeaders);
    IO.sparse("declared_variables", DeclaredVariables);
    IO.sparse("defined_variables", DefinedVariables);
    IO.sparse("typedefs", Typedefs);
    IO.sparse("inactive_classes", InactiveClasses);
    IO.sparse("references", References);
    IO.sparse("readings", Readings);
    IO.sparse("mentions", Mentions);
    IO.sparse("functions", Functions);
    IO.sparse("shapes", Shapes);
    IO.sparse("assembly_words", AssemblyWords);

    IO.sparse("warnings", Warnings);
    IO.sparse("quoted_errors", QuotedErrors);
    IO.sparse("exposures", Exposures);
    IO.sparse("callers", Callers);
    IO.sparse("statics", Statics);
    IO.sparse("on_stack", OnStack);
    IO.sparse("buffers", Buffers);
    IO.sparse("values", Numbers);
    IO("problems", Problems);
    IO.sparse("parsed_as_clang", ParsedAsClang);
    IO("notices", Notices);
  }
};

} // namespace padlint

#endif // PADLINT_FACTS_PROGRAM_H
