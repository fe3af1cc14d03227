// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/CensusTables.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

using PlaceSpeller = llvm::function_ref<std::string(const Location &)>;

static constexpr size_t MostDetails = 3;

static std::vector<std::string> summariseCensus(const Census &Counted) {
  std::vector<std::string> Lines;
  // Only these two follow a whole run.
  const bool HasPeak = Counted.Tool <= Profiler::DHAT;
  if (Counted.HasProfile && Counted.PeakBytes) {
    uint64_t Placed = 0;
    for (const Unattributed &Each : Counted.Rest)
      Placed += Each.Line ? Each.Bytes : 0;
    auto Share = [&](uint64_t Bytes) {
      return static_cast<double>(Bytes) /
             static_cast<double>(Counted.PeakBytes);
    };
    Lines.push_back(formatv("The heap {0} {1} bytes, which take {2} under {3}.",
                            HasPeak ? "peaks at" : "in this snapshot has",
                            grouped(Counted.PeakBytes),
                            grouped(Counted.PeakFootprint), Counted.Allocator));
    Lines.push_back(formatv("The type of {0:P1} of that is known. For another "
                            "{1:P1}, only the line that allocates it is.",
                            Share(Counted.AttributedBytes), Share(Placed)));
  } else if (Counted.PeakBytes) {
    Lines.push_back(
        formatv("The counted objects have {0} bytes, which take {1} under {2}.",
                grouped(Counted.PeakBytes), grouped(Counted.PeakFootprint),
                Counted.Allocator));
  } else if (!Counted.HasProfile) {
    Lines.emplace_back(
        "The heap was not counted; that needs --run, --profile or --count.");
  }
  Lines.push_back(formatv("Static variables take {0} bytes of RAM, and their "
                          "initial values {1} bytes of flash or disk.",
                          grouped(Counted.RAM), grouped(Counted.Flash)));
  if (Counted.IsEstimate)
    Lines.emplace_back("The profile has samples, so all counts are estimates.");
  if (!Counted.BlindSpots.empty())
    Lines.emplace_back("The profile cannot see all of the heap.");
  return Lines;
}

static void limitDetails(std::vector<std::string> &Details) {
  if (Details.size() <= MostDetails + 1)
    return;
  Details[MostDetails] = formatv("and {0} more", Details.size() - MostDetails);
  Details.resize(MostDetails + 1);
}

static std::string describeStorage(const Tally &Counted) {
  if (Counted.Stored.empty())
    return "no object is in sight";
  return llvm::join(llvm::map_range(Counted.Stored,
                                    [](Storage Each) { return nameOf(Each); }),
                    ", ");
}

static CensusTable::Row describeRecord(const Tally &Counted,
                                       PlaceSpeller Spell) {
  CensusTable::Row Row{{},
                       formatv("{0} ({1}): {2}", Counted.Name,
                               Spell({Counted.Where.File, Counted.Where.Line}),
                               describeStorage(Counted))};
  if (!Counted.Bytes)
    return Row;
  for (const uint64_t Figure :
       {Counted.Saves, Counted.Count + Counted.StaticCount, Counted.Bytes,
        Counted.Footprint, Counted.Padding, Counted.Rounding})
    Row.Figures.push_back(grouped(Figure));
  for (const ObjectSource &Each :
       llvm::concat<const ObjectSource>(Counted.Sites, Counted.Variables))
    Row.Details.push_back(
        formatv("{0}{1} at {2}", grouped(Each.Count),
                Each.Holder.empty() ? "" : " in " + Each.Holder,
                Spell({Each.File, Each.Line})));
  limitDetails(Row.Details);
  if (Counted.IsLowerBound)
    Row.Details.emplace_back(
        "at least these, since the size of a superclass is unknown");
  if (Counted.StaticCount)
    Row.Details.push_back(formatv("RAM {0}, flash {1}", grouped(Counted.RAM),
                                  grouped(Counted.Flash)));
  return Row;
}

static std::string describePlace(const Charge &Asked, PlaceSpeller Spell) {
  if (Asked.File.empty())
    return Asked.Function.empty() ? "outside the project"
                                  : Asked.Function + ", outside the project";
  return Spell({Asked.File, Asked.Line}) +
         (Asked.Function.empty() ? "" : " in " + Asked.Function);
}

static CensusTable::Row describeUntyped(const Unattributed &Asked,
                                        PlaceSpeller Spell) {
  static constexpr std::array<StringRef, 4> Remarks{
      "", ": characters", ": a pool", ": several types fit"};
  CensusTable::Row Row{{grouped(Asked.Bytes)},
                       describePlace(Asked, Spell) +
                           Remarks[static_cast<size_t>(Asked.Kind)].str()};
  for (const Charge &Each : Asked.Callers)
    Row.Details.push_back(grouped(Each.Bytes) + " for " +
                          describePlace(Each, Spell));
  limitDetails(Row.Details);
  if (!Asked.Serves.empty())
    Row.Details.push_back("serves " + listSome(Asked.Serves));
  return Row;
}

static std::string signedFigure(int64_t Bytes) {
  return (Bytes < 0 ? "-" : "") + grouped(std::abs(Bytes));
}

static std::string describeProspect(const FixProspect &Fix) {
  if (Fix.IsProven)
    return "This is proven safe: run '" + Fix.Command + "'.";
  if (Fix.Command.empty())
    return Fix.Obstacle
               ? "'fix' leaves it, since " + describeCause(*Fix.Obstacle) + "."
               : "";
  return "'" + Fix.Command + "' applies it" +
         (Fix.Obstacle
              ? ". It is not proven, since " + describeCause(*Fix.Obstacle)
              : "") +
         ".";
}

static CensusTable tabulatePlan(const Census &Counted, size_t MostRows,
                                PlaceSpeller Spell) {
  CensusTable Plan{"Plan: what to do first", {"saves", "together", "step"}};
  const ArrayRef<PlanStep> Shown = ArrayRef(Counted.Plan).take_front(MostRows);
  for (const PlanStep &Step : Shown) {
    CensusTable::Row &Row = Plan.Rows.emplace_back(CensusTable::Row{
        {signedFigure(Step.Saves), signedFigure(Step.Together)},
        nameOf(Step.Kind).str(),
        {Step.Message}});
    if (!Step.RecordName.empty())
      Row.Subject += ": " + Step.RecordName;
    if (Step.Fields.size() == 1 &&
        (Step.Kind == StepKind::FlatContainer || Step.Kind == StepKind::Pool))
      Row.Subject += "::" + Step.Fields.front();
    if (Step.Where.Line)
      Row.Subject += " (" + Spell({Step.Where.File, Step.Where.Line}) + ")";
    if (std::string Prospect = describeProspect(Step.Fix); !Prospect.empty())
      Row.Details.push_back(std::move(Prospect));
  }
  Plan.Omitted = Counted.Plan.size() - Shown.size();
  Plan.Remarks = summariseCensus(Counted);
  Plan.Remarks.insert(Plan.Remarks.begin(),
                      Shown.empty()
                          ? "No step saves any of the bytes that were counted."
                          : formatv("All the steps together save {0} bytes.",
                                    signedFigure(Counted.Plan.back().Together))
                                .str());
  return Plan;
}

/// Below the roots, an owner needs a hundredth of the heap to be listed.
static void addOwners(ArrayRef<Owner> Owners, unsigned Depth, uint64_t Least,
                      size_t MostRows, CensusTable &Into) {
  for (const Owner &Each : Owners.take_front(MostRows)) {
    if (Depth && Each.Footprint < Least)
      break;
    const bool NamesRecord =
        Each.RecordName.empty() || Each.RecordName == Each.Name;
    Into.Rows.push_back(
        {{grouped(Each.Footprint), grouped(Each.Count)},
         Each.Name + (NamesRecord ? "" : ": " + Each.RecordName),
         {},
         Depth});
    addOwners(Each.Children, Depth + 1, Least, MostRows, Into);
  }
}

std::vector<CensusTable> tabulate(const Census &Counted, CensusView View,
                                  PlaceSpeller Spell) {
  const size_t MostRows = View.MostRows;
  std::vector<CensusTable> Tables{tabulatePlan(Counted, MostRows, Spell)};
  if (View.OnlyPlan)
    return Tables;
  CensusTable Owners{"Who holds the heap", {"footprint", "count", "owner"}};
  addOwners(Counted.Owners, 0,
            MostRows == SIZE_MAX ? 0 : Counted.PeakFootprint / 100, MostRows,
            Owners);
  Owners.Omitted =
      Counted.Owners.size() - std::min(Counted.Owners.size(), MostRows);

  const std::vector<std::string> Figures{
      "saves", "count", "bytes", "footprint", "padding", "rounding", "record"};
  CensusTable Shrinking{"Records that a new order shrinks", Figures};
  CensusTable Large{"The largest of the rest", Figures};
  CensusTable Uncounted{"Records that were not counted", {"record"}};
  CensusTable Others{"Other types", {"bytes", "type"}};
  CensusTable Rest{"No type", {"bytes", "place"}};
  CensusTable Models{"The peak under each allocator",
                     {"footprint", "overhead", "allocator"}};
  auto Add = [&](CensusTable &Table, CensusTable::Row Row) {
    if (Table.Rows.size() < MostRows)
      Table.Rows.push_back(std::move(Row));
    else
      ++Table.Omitted;
  };
  for (const Tally &Each : Counted.Records) {
    if (Each.Bytes)
      Add(Each.Saves ? Shrinking : Large, describeRecord(Each, Spell));
    else if (!Counted.HasProfile)
      Add(Uncounted, describeRecord(Each, Spell));
  }
  for (const OtherType &Each : Counted.Others)
    Add(Others, {{grouped(Each.Bytes)},
                 Each.TypeName,
                 {(Each.Holder.empty() ? "" : "in " + Each.Holder + " ") +
                  "at " + describePlace(Each, Spell)}});
  for (const Unattributed &Each : Counted.Rest)
    Add(Rest, describeUntyped(Each, Spell));
  for (const ModelledPeak &Each : Counted.Models)
    Models.Rows.push_back({{grouped(Each.Footprint),
                            signedFigure(Each.Footprint - Counted.PeakBytes)},
                           Each.Allocator});
  for (const CensusTable &Table :
       {Owners, Shrinking, Large, Uncounted, Others, Rest, Models})
    if (!Table.Rows.empty())
      Tables.push_back(Table);
  return Tables;
}

} // namespace padlint
