// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "facts/Program.h"

namespace padlint {

void Program::merge(Program &&Other) {
  Program Taken = std::move(Other);
  Targets.merge(Taken.Targets);
  Records.merge(Taken.Records);
  for (const Producer Which : Producers)
    observedBy(Which).merge(Taken.observedBy(Which));
  Facts.merge(Taken.Facts);
  Lists.merge(Taken.Lists);
  PublicHeaders.merge(Taken.PublicHeaders);
  DeclaredVariables.merge(Taken.DeclaredVariables);
  DefinedVariables.merge(Taken.DefinedVariables);
  Typedefs.merge(Taken.Typedefs);
  InactiveClasses.merge(Taken.InactiveClasses);
  QuotedErrors.merge(Taken.QuotedErrors);
  Exposures.merge(Taken.Exposures);
  References.merge(Taken.References);
  Readings.merge(Taken.Readings);
  Mentions.merge(Taken.Mentions);
  Functions.merge(Taken.Functions);
  Shapes.merge(Taken.Shapes);
  AssemblyWords.merge(Taken.AssemblyWords);
  Warnings.merge(Taken.Warnings);

  Callers.merge(Taken.Callers);
  Statics.merge(Taken.Statics);
  OnStack.merge(Taken.OnStack);
  Buffers.merge(Taken.Buffers);
  Numbers.merge(Taken.Numbers);
  Problems.merge(Taken.Problems);
  ParsedAsClang.merge(Taken.ParsedAsClang);
  Notices.merge(Taken.Notices);
  DependsOnRoot |= Taken.DependsOnRoot;
}

static bool refersOnlyToKnown(const ExposureFacts &Function,
                              const Program &Source) {
  const size_t Count = Function.Objects.size();
  return llvm::all_of(Function.Returned,
                      [&](unsigned Object) { return Object < Count; }) &&
         llvm::all_of(Function.Made,
                      [&](const auto &Made) { return Made.first < Count; }) &&
         llvm::all_of(Function.Handovers, [&](const Handover &Call) {
           return Call.Object < Count && Call.CopiedTo.value_or(0) < Count &&
                  (!Call.Record || Source.Records.contains(Call.Record));
         });
}

bool Program::isConsistent() const {
  return llvm::all_of(Exposures,
                      [&](const auto &Known) {
                        return refersOnlyToKnown(Known.second, *this);
                      }) &&
         llvm::all_of(Targets,
                      [](const auto &Known) {
                        return Known.second.Scalars.size() >
                               static_cast<size_t>(Scalar::Pointer);
                      }) &&
         llvm::all_of(Records, [&](const auto &Known) {
           const Record &R = Known.second;
           const auto Platform = Targets.find(R.TargetId);
           auto Fits = [&](const ObservedLayouts &Layouts) {
             const auto Seen = Layouts.find(Known.first);
             return Seen == Layouts.end() || Seen->second.FieldOffsets.size() ==
                                                 Known.second.Fields.size();
           };
           return Platform != Targets.end() &&
                  (!Platform->second.GCC ||
                   Targets.contains(Platform->second.GCC->ClangsTargetId)) &&
                  llvm::all_of(R.Measured,
                               [&](const Type &Ty) {
                                 return Ty.Core != Type::Record ||
                                        Records.contains(Ty.Value);
                               }) &&
                  llvm::all_of(Observed, Fits) &&
                  (!R.ObjC || !R.ObjC->FinishedView ||
                   observedBy(Producer::Clang)
                       .contains(R.ObjC->FinishedView)) &&
                  llvm::all_of(R.parts(), [&](RecordId Part) {
                    return Records.contains(Part);
                  });
         });
}

std::vector<OrderFact> Program::factsAbout(SiteId Site) const {
  std::vector<OrderFact> Found;
  for (auto It = Facts.lower_bound({Site, OrderFact::Asserted});
       It != Facts.end() && It->Site == Site; ++It)
    Found.push_back(*It);
  return Found;
}

std::vector<std::string>
Program::typedefsOf(const std::string &RecordName) const {
  std::vector<std::string> Names;
  for (auto It = Typedefs.lower_bound({RecordName, ""});
       It != Typedefs.end() && It->RecordName == RecordName; ++It)
    Names.push_back(It->Name);
  return Names;
}

} // namespace padlint
