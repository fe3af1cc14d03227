// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "analysis/Exposures.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace padlint {

/// The libraries' functions that use every byte that they are given, by the
/// index of the argument with the address.
static constexpr std::array<std::tuple<ByteSink, unsigned, StringRef>, 9>
    KnownSinks{{
        {ByteSink::Comparison, 0, "memcmp,bcmp,timingsafe_bcmp,CRYPTO_memcmp"},
        {ByteSink::Comparison, 1, "memcmp,bcmp,timingsafe_bcmp,CRYPTO_memcmp"},
        {ByteSink::Hash, 0,
         "XXH32,XXH64,XXH3_64bits,XXH3_128bits,MD5,SHA1,SHA256,"
         "MurmurHash3_x86_32,"
         "MurmurHash3_x64_128,CityHash64,jhash,jhash2,siphash,std::_Hash_bytes,"
         "std::hash::operator()"},
        {ByteSink::Hash, 1,
         "crc32,crc32c,crc32_le,adler32,XXH32_update,XXH64_update,"
         "XXH3_64bits_update,"
         "MD5_Update,SHA1_Update,SHA256_Update,SHA512_Update,EVP_DigestUpdate"},
        {ByteSink::Output, 0,
         "fwrite,fwrite_unlocked,std::basic_ostream::write"},
        {ByteSink::Output, 1,
         "write,pwrite,pwrite64,send,sendto,msgsnd,mq_send,WriteFile,SSL_write,"
         "gzwrite,kernel_write,skb_put_data"},
        {ByteSink::UserSpace, 1,
         "copy_to_user,_copy_to_user,__copy_to_user,copyout"},
        {ByteSink::UserSpace, 3,
         "nla_put,nla_put_64bit,simple_read_from_buffer"},
        {ByteSink::UserSpace, 4, "put_cmsg"},
    }};

/// Wrappers and callers are followed this far. It also ends a recursion.
static constexpr unsigned MostCalls = 8;

namespace {

struct SinkRoute {
  ByteSink Sink;
  std::vector<std::string> Functions;
};

/// An object of one function.
using ObjectRef = std::pair<const ExposureFacts *, unsigned>;

class ExposureFinder {
public:
  ExposureFinder(const Program &Source, const KnownFunctions &Known);
  std::vector<Exposure> run();

private:
  std::optional<ObjectRef> parameterOf(const Handover &Call) const;
  std::optional<SinkRoute> routeOf(const ExposureFacts &Function,
                                   const Handover &Call, unsigned Depth);
  std::optional<SinkRoute> routeOf(ObjectRef Object, unsigned Depth);
  bool mayBeSet(ObjectRef Object, unsigned Depth);
  bool returnsFresh(SymbolKey Key, unsigned Depth);
  const TrackedObject *findUnset(ObjectRef Object, SiteId Site, unsigned Depth);
  const TrackedObject *findAnyUnset(SiteId Site);

  const Program &Source;
  const KnownFunctions &Library;
  std::map<std::pair<StringRef, unsigned>, ByteSink> Sinks;
  llvm::DenseMap<SymbolKey, const ExposureFacts *> Definitions;
  /// The arguments of each function's calls, by its key and their index.
  std::multimap<std::pair<SymbolKey, unsigned>, ObjectRef> Arguments;
  std::multimap<SiteId, ObjectRef> Made;
  llvm::DenseSet<SiteId> Cleared;
  /// The classes with a constructor that may clear the whole object.
  llvm::DenseSet<SiteId> SelfClearing;
  std::map<ObjectRef, std::optional<SinkRoute>> Routes;
  std::map<ObjectRef, bool> Set;
  std::map<std::pair<ObjectRef, SiteId>, const TrackedObject *> Unset;
};

} // namespace

ExposureFinder::ExposureFinder(const Program &Source,
                               const KnownFunctions &Known)
    : Source(Source), Library(Known) {
  for (const auto &[Sink, Index, Names] : KnownSinks)
    for (const StringRef Name : llvm::split(Names, ','))
      Sinks[{Name, Index}] = Sink;
  for (const ExposureFacts &Function :
       llvm::make_second_range(Source.Exposures)) {
    Definitions.try_emplace(Function.Key, &Function);
    Cleared.insert(Function.ClearedSites.begin(), Function.ClearedSites.end());
    for (const auto &[Object, Site] : Function.Made)
      Made.emplace(Site, ObjectRef(&Function, Object));
    for (const Handover &Call : Function.Handovers) {
      Arguments.emplace(std::pair(Call.Callee, Call.Argument),
                        ObjectRef(&Function, Call.Object));
      if (Function.IsConstructor && Call.Record && !Call.IsReadOnly)
        SelfClearing.insert(Source.record(Call.Record).Site);
    }
  }
}

/// The object that \p Call's argument is inside the callee, if that uses it.
std::optional<ObjectRef>
ExposureFinder::parameterOf(const Handover &Call) const {
  if (const ExposureFacts *Callee = Definitions.lookup(Call.Callee))
    for (const auto [Index, Object] : llvm::enumerate(Callee->Objects))
      if (Object.Is == TrackedObject::Parameter &&
          Object.ParameterIndex == Call.Argument)
        return ObjectRef(Callee, Index);
  return std::nullopt;
}

std::optional<SinkRoute> ExposureFinder::routeOf(const ExposureFacts &Function,
                                                 const Handover &Call,
                                                 unsigned Depth) {
  if (Call.CalleeName.empty())
    return SinkRoute{ByteSink::Loop, {Function.Name}};
  if (const auto Known = Sinks.find({Call.CalleeName, Call.Argument});
      Known != Sinks.end())
    return SinkRoute{Known->second, {Call.CalleeName}};
  const std::optional<ObjectRef> Next =
      Call.CopiedTo ? ObjectRef(&Function, *Call.CopiedTo) : parameterOf(Call);
  if (!Next || Depth == MostCalls)
    return std::nullopt;
  const TrackedObject &Inner = Next->first->Objects[Next->second];
  std::optional<SinkRoute> Route = routeOf(*Next, Depth + 1);
  // A function that also writes the bytes is sorting or decoding them.
  if (!Route && !Call.CopiedTo && !Inner.IsOverwritten &&
      (Inner.IsScanned ||
       (Inner.IsReadAsBytes && Call.IsInLoop && !Call.Record)))
    Route = {ByteSink::Loop, {}};
  if (Route)
    Route->Functions.insert(Route->Functions.begin(), Call.CalleeName);
  return Route;
}

/// Where the bytes of \p Object go, once it has lost its type.
std::optional<SinkRoute> ExposureFinder::routeOf(ObjectRef Object,
                                                 unsigned Depth) {
  const auto [Entry, IsNew] = Routes.try_emplace(Object);
  for (const Handover &Call : Object.first->Handovers)
    if (IsNew && !Entry->second && Call.Object == Object.second && !Call.Record)
      Entry->second = routeOf(*Object.first, Call, Depth);
  return Entry->second;
}

/// Whether its function, or one that it calls, may give \p Object's padding a
/// value.
bool ExposureFinder::mayBeSet(ObjectRef Object, unsigned Depth) {
  const auto [Entry, IsNew] = Set.try_emplace(Object);
  if (!IsNew)
    return Entry->second;
  const auto &[Function, Index] = Object;
  return Entry->second =
             Function->Objects[Index].IsOverwritten ||
             llvm::any_of(Function->Handovers, [&](const Handover &Call) {
               if (Call.Object != Object.second || Call.IsReadOnly ||
                   Sinks.contains({Call.CalleeName, Call.Argument}) ||
                   Library.roleOf(Call.CalleeName) == FunctionRole::Ignores)
                 return false;
               const std::optional<ObjectRef> Inner = parameterOf(Call);
               return !Definitions.contains(Call.Callee) ||
                      Depth == MostCalls ||
                      (Inner && mayBeSet(*Inner, Depth + 1));
             });
}

/// Whether a function returns a new block with nothing set, as a wrapper of
/// `malloc` does.
bool ExposureFinder::returnsFresh(SymbolKey Key, unsigned Depth) {
  const ExposureFacts *Function = Key ? Definitions.lookup(Key) : nullptr;
  if (!Function || Depth == MostCalls || Function->Returned.size() != 1)
    return false;
  const TrackedObject &Block = Function->Objects[Function->Returned.front()];
  return !mayBeSet({Function, Function->Returned.front()}, 0) &&
         (Block.Is == TrackedObject::Fresh ||
          returnsFresh(Block.ReturnedBy, Depth + 1));
}

/// For an object that cannot be traced: one that is made unset, if the program
/// clears no object of that record at all.
const TrackedObject *ExposureFinder::findAnyUnset(SiteId Site) {
  if (Cleared.contains(Site))
    return nullptr;
  const TrackedObject *First = nullptr;
  for (const ObjectRef &Each :
       llvm::make_second_range(llvm::make_range(Made.equal_range(Site))))
    if (const TrackedObject &Object = Each.first->Objects[Each.second];
        !mayBeSet(Each, 0) && (!First || Object.Where < First->Where))
      First = &Object;
  return First;
}

/// An object with unset padding that \p Object, of the definition \p Site, can
/// be.
const TrackedObject *ExposureFinder::findUnset(ObjectRef Object, SiteId Site,
                                               unsigned Depth) {
  const TrackedObject &Own = Object.first->Objects[Object.second];
  const auto [Entry, IsNew] = Unset.try_emplace({Object, Site});
  if (!IsNew || Own.Is == TrackedObject::Cleared ||
      SelfClearing.contains(Site) || Depth == MostCalls || mayBeSet(Object, 0))
    return Entry->second;
  if (Own.Is == TrackedObject::Fresh || returnsFresh(Own.ReturnedBy, 0))
    return Entry->second = &Own;
  const auto Given = llvm::make_second_range(llvm::make_range(
      Arguments.equal_range({Object.first->Key, Own.ParameterIndex})));
  if (Own.Is == TrackedObject::Unknown || Given.empty())
    return Entry->second = findAnyUnset(Site);
  for (const ObjectRef &Argument : Given)
    if (const TrackedObject *Found = findUnset(Argument, Site, Depth + 1);
        Found && (!Entry->second || Found->Where < Entry->second->Where))
      Entry->second = Found;
  return Entry->second;
}

/// An object is equal to a copy of its own bytes, whatever its padding holds.
static bool isCopiedElsewhere(const ExposureFacts &Function,
                              const Handover &Call) {
  return llvm::any_of(Function.Handovers, [&](const Handover &Other) {
    return &Other != &Call && Other.Object == Call.Object && Other.CopiedTo;
  });
}

std::vector<Exposure> ExposureFinder::run() {
  std::vector<Exposure> Found;
  for (const ExposureFacts &Function :
       llvm::make_second_range(Source.Exposures)) {
    for (const Handover &Call : Function.Handovers) {
      std::optional<SinkRoute> Route =
          Call.Record ? routeOf(Function, Call, 0) : std::nullopt;
      if (Route && Route->Sink == ByteSink::Comparison &&
          isCopiedElsewhere(Function, Call))
        continue;
      if (const TrackedObject *Origin =
              Route ? findUnset({&Function, Call.Object},
                                Source.record(Call.Record).Site, 0)
                    : nullptr)
        Found.push_back({Call.Record, Call.Bytes, Route->Sink, Origin->Where,
                         Origin->Name, Call.Where,
                         std::move(Route->Functions)});
    }
  }
  std::ranges::stable_sort(Found, {}, &Exposure::Where);
  return Found;
}

std::vector<Exposure> findExposures(const Program &Source,
                                    const KnownFunctions &Known) {
  return ExposureFinder(Source, Known).run();
}

} // namespace padlint
