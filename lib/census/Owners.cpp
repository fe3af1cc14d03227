// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/Owners.h"

#include "model/Report.h"

namespace padlint {

namespace {

/// A member of a record, or with no record, a root.
struct OwnerPlace {
  std::string Record;
  std::string Name;

  auto operator<=>(const OwnerPlace &) const = default;
};

class OwnerTree {
public:
  OwnerTree(const Program &Source, Anatomy &Parts)
      : Source(Source), Parts(Parts) {}

  void add(const Holding &Held, uint64_t Footprint);
  std::vector<Owner> take();

private:
  struct Objects {
    const Record *Definition = nullptr;
    uint64_t Count = 0;
    std::set<OwnerPlace> Homes;
    /// The node whose children its members are.
    std::optional<OwnerPlace> Node;
  };

  OwnerPlace nodeOf(const std::string &RecordName, unsigned Depth);
  std::vector<Owner> takeChildren(const OwnerPlace &Parent);

  const Program &Source;
  Anatomy &Parts;
  std::map<OwnerPlace, Owner> Nodes;
  std::multimap<OwnerPlace, OwnerPlace> Children;
  std::map<std::string, Objects> Records;
};

} // namespace

/// The first record of ours in \p Held, with the number of its objects.
static std::pair<const Record *, uint64_t>
firstRecordIn(const Holding &Held, const Program &Source, Anatomy &Parts) {
  for (const SizeTerm &Term : Held.Contents)
    for (const auto &[Id, Found] : Parts.within(Term.Ty))
      if (Found.Outermost && Term.Count)
        return {&Source.record(Id), Found.Outermost * Term.Count};
  return {nullptr, Held.Extent.Count};
}

static void describeContents(const Record &R, Owner &Into) {
  Into.RecordName = R.Name;
  Into.File = R.Where.File;
  Into.Line = R.Where.Line;
}

/// The name for blocks that hold no record of ours.
static std::string labelOf(const Holding &Held) {
  static constexpr std::array<StringRef, 4> Nouns{"bytes", "characters",
                                                  "a pool", "bytes"};
  if (!Held.Holder.empty())
    return Held.Holder;
  if (!Held.Contents.empty())
    return Held.Contents.front().TypeName;
  return Nouns[static_cast<size_t>(Held.Kind)].str() +
         (Held.Function.empty() ? "" : " of " + Held.Function);
}

void OwnerTree::add(const Holding &Held, uint64_t Footprint) {
  const auto [First, Count] = firstRecordIn(Held, Source, Parts);
  const auto [Holder, Member] = StringRef(Held.Member).rsplit("::");
  // The nodes of a list or a tree hold each other, which says nothing.
  const bool IsLink = First && First->Name == Holder && Held.head() &&
                      &Source.record(Held.head()) == First &&
                      Held.isOneToABlock();
  OwnerPlace Place{Holder.str(), Member.str()};
  if (Member.empty() || IsLink)
    Place = {"", First ? First->Name : labelOf(Held)};

  for (const SizeTerm &Term : Held.Contents) {
    for (const auto &[Id, Found] : Parts.within(Term.Ty)) {
      Objects &Known = Records[Source.record(Id).Name];
      Known.Definition = &Source.record(Id);
      Known.Count += Found.Count * Term.Count;
      Known.Homes.insert(Place);
    }
  }
  if (Held.Variable)
    return;
  Owner &Node = Nodes[Place];
  Node.Count += Count;
  Node.Footprint += Footprint;
  if (First && Node.RecordName.empty())
    describeContents(*First, Node);
}

OwnerPlace OwnerTree::nodeOf(const std::string &RecordName, unsigned Depth) {
  // This also ends a ring of records that hold each other.
  constexpr unsigned MostDepth = 12;
  Objects &Known = Records[RecordName];
  const OwnerPlace Root{"", RecordName};
  if (Known.Node)
    return *Known.Node;
  OwnerPlace Found = Root;
  if (Known.Homes.size() == 1 && Depth < MostDepth) {
    Found = *Known.Homes.begin();
    if (!Found.Record.empty())
      nodeOf(Found.Record, Depth + 1);
  }
  if (Known.Node)
    return *Known.Node;

  Owner &Node = Nodes[Found];
  if (const Objects &Own = Records[Found.Name];
      Found.Record.empty() && Own.Definition) {
    Node.Count = Own.Count;
    describeContents(*Own.Definition, Node);
  }
  return Known.Node.emplace(Found);
}

std::vector<Owner> OwnerTree::takeChildren(const OwnerPlace &Parent) {
  std::vector<Owner> Taken;
  for (const OwnerPlace &Place : llvm::make_second_range(
           llvm::make_range(Children.equal_range(Parent)))) {
    Owner Node = Nodes.at(Place);
    // The member may be of a record that lies within the parent's.
    Node.Name = Place.Record.empty() || Place.Record == Nodes[Parent].RecordName
                    ? Place.Name
                    : Place.Record + "::" + Place.Name;
    Node.Children = takeChildren(Place);
    for (const Owner &Child : Node.Children)
      Node.Footprint += Child.Footprint;
    if (Node.Footprint)
      Taken.push_back(std::move(Node));
  }
  std::ranges::stable_sort(Taken, std::greater(), &Owner::Footprint);
  return Taken;
}

std::vector<Owner> OwnerTree::take() {
  for (const OwnerPlace &Place : llvm::to_vector(llvm::make_first_range(Nodes)))
    if (!Place.Record.empty())
      nodeOf(Place.Record, 0);
  for (const OwnerPlace &Place : llvm::make_first_range(Nodes))
    Children.emplace(
        Place.Record.empty() ? OwnerPlace() : nodeOf(Place.Record, 0), Place);
  return takeChildren({});
}

std::vector<Owner> findOwners(ArrayRef<Holding> Holdings, const Program &Source,
                              Anatomy &Parts, Sizer &Sizes, const Heap &Pool) {
  OwnerTree Tree(Source, Parts);
  for (const Holding &Each : Holdings)
    Tree.add(Each, footprintOf(Each, Pool, Sizes));
  return Tree.take();
}

std::vector<Owner> listVariables(ArrayRef<Holding> Holdings,
                                 const Program &Source, Anatomy &Parts) {
  std::vector<Owner> Variables;
  for (const Holding &Each : Holdings) {
    if (!Each.Variable || !Each.Extent.Bytes)
      continue;
    const auto [First, Count] = firstRecordIn(Each, Source, Parts);
    Variables.push_back({Each.Variable->Name, Count, Each.Extent.Bytes});
    if (First)
      describeContents(*First, Variables.back());
  }
  std::ranges::stable_sort(Variables, std::greater(), &Owner::Footprint);
  return Variables;
}

} // namespace padlint
