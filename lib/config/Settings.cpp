// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "config/Settings.h"
#include "config/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace padlint {

namespace yaml = llvm::yaml;
namespace path = llvm::sys::path;

namespace {

/// Reads YAML nodes into values, and keeps the first error with its place.
/// YAML I/O would be shorter, but cannot say which key was meant.
class SettingsReader {
public:
  SettingsReader(StringRef Text, StringRef Path, Settings Base)
      : Stream(llvm::MemoryBufferRef(Text, Path), Sources,
               /*ShowColors=*/false),
        Result(std::move(Base)) {
    Sources.setDiagHandler(remember, &FirstError);
  }

  Expected<Settings> read();

private:
  using Handler = std::function<void(yaml::Node &)>;
  using Keys = std::vector<std::pair<StringRef, Handler>>;

  static void remember(const llvm::SMDiagnostic &Failure, void *FirstError);
  void fail(yaml::Node &At, const Twine &Message) {
    Stream.printError(&At, Message);
  }
  void check(yaml::Node &At, Error Failure) {
    if (Failure)
      fail(At, toString(std::move(Failure)));
  }

  std::string text(yaml::Node &Value);
  uint64_t number(yaml::Node &Value);
  bool flag(yaml::Node &Value);
  static void eachItem(yaml::Node &Value, const Handler &Read);
  void eachPair(yaml::Node &Value,
                llvm::function_ref<void(yaml::Node &, yaml::Node &)> Read);
  void readKeys(yaml::Node &Value, const Keys &Known);

  Handler strings(std::vector<std::string> &Into);
  Handler paths(Patterns &Into);
  void readAllocator(yaml::Node &Value);
  void readBudget(yaml::Node &Name, yaml::Node &Limits);
  void readFunction(yaml::Node &Name, yaml::Node &Role);
  Keys topLevelKeys();

  llvm::SourceMgr Sources;
  yaml::Stream Stream;
  std::string FirstError;
  Settings Result;
};

} // namespace

void SettingsReader::remember(const llvm::SMDiagnostic &Failure,
                              void *FirstError) {
  auto &Message = *static_cast<std::string *>(FirstError);
  if (Message.empty())
    Message =
        formatv("{0}:{1}:{2}: {3}", Failure.getFilename(), Failure.getLineNo(),
                Failure.getColumnNo() + 1, Failure.getMessage());
}

std::string SettingsReader::text(yaml::Node &Value) {
  SmallString<64> Storage;
  if (auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(&Value))
    return Scalar->getValue(Storage).str();
  fail(Value, llvm::isa<yaml::AliasNode>(Value)
                  ? "a pattern that starts with * needs quotes"
                  : "expected a single value");
  return {};
}

uint64_t SettingsReader::number(yaml::Node &Value) {
  uint32_t Number = 0;
  if (const std::string Text = text(Value);
      StringRef(Text).getAsInteger(0, Number))
    fail(Value, "expected a number of bytes, not '" + Text + "'");
  return Number;
}

bool SettingsReader::flag(yaml::Node &Value) {
  const std::string Text = text(Value);
  const std::optional<bool> Parsed = yaml::parseBool(Text);
  if (!Parsed)
    fail(Value, unknownName("value", Text, {"true", "false"}));
  return Parsed.value_or(false);
}

void SettingsReader::eachItem(yaml::Node &Value, const Handler &Read) {
  if (auto *Items = llvm::dyn_cast<yaml::SequenceNode>(&Value)) {
    for (yaml::Node &Item : *Items)
      Read(Item);
  } else if (!llvm::isa<yaml::NullNode>(Value)) {
    Read(Value);
  }
}

void SettingsReader::eachPair(
    yaml::Node &Value,
    llvm::function_ref<void(yaml::Node &, yaml::Node &)> Read) {
  auto *Pairs = llvm::dyn_cast<yaml::MappingNode>(&Value);
  if (!Pairs) {
    if (!llvm::isa<yaml::NullNode>(Value))
      fail(Value, "expected 'key: value' pairs");
    return;
  }
  llvm::StringSet<> Seen;
  for (yaml::KeyValueNode &Pair : *Pairs) {
    if (!Pair.getKey() || !Pair.getValue())
      return;
    if (const std::string Key = text(*Pair.getKey()); !Seen.insert(Key).second)
      fail(*Pair.getKey(), "'" + Key + "' is given twice");
    Read(*Pair.getKey(), *Pair.getValue());
  }
}

void SettingsReader::readKeys(yaml::Node &Value, const Keys &Known) {
  eachPair(Value, [&](yaml::Node &Key, yaml::Node &Setting) {
    const std::string Name = text(Key);
    const auto Found =
        llvm::find_if(Known, [&](const auto &K) { return K.first == Name; });
    if (Found == Known.end())
      fail(Key, unknownName("key", Name,
                            llvm::to_vector(llvm::make_first_range(Known))));
    else
      Found->second(Setting);
  });
}

SettingsReader::Handler
SettingsReader::strings(std::vector<std::string> &Into) {
  return [this, &Into](yaml::Node &List) {
    eachItem(List, [&](yaml::Node &Item) { Into.push_back(text(Item)); });
  };
}

SettingsReader::Handler SettingsReader::paths(Patterns &Into) {
  return [this, &Into](yaml::Node &List) {
    eachItem(List, [&](yaml::Node &Item) {
      check(Item,
            Into.add(path::remove_leading_dotslash(text(Item)).rtrim('/')));
    });
  };
}

void SettingsReader::readAllocator(yaml::Node &Value) {
  const std::string Name = text(Value);
  Result.Heap = parseAllocator(Name);
  if (!Result.Heap)
    fail(Value, unknownName("allocator", Name, allocatorNames()));
}

void SettingsReader::readBudget(yaml::Node &Name, yaml::Node &Limits) {
  Budget &B = Result.Budgets.emplace_back();
  B.Name = text(Name);
  check(Name, B.Records.add(B.Name));
  readKeys(
      Limits,
      {{"max-size", [&](yaml::Node &N) { B.MaxSize = number(N); }},
       {"max-bucket", [&](yaml::Node &N) { B.MaxBucket = number(N); }},
       {"max-footprint", [&](yaml::Node &N) { B.MaxFootprint = number(N); }},
       {"size", [&](yaml::Node &N) { B.ExactSize = number(N); }},
       {"max-lines", [&](yaml::Node &N) { B.MaxLines = number(N); }},
       {"same-line", strings(B.SameLine)},
       {"separate-lines", strings(B.SeparateLines)}});
  if (!B.MaxSize && !B.MaxBucket && !B.MaxFootprint && !B.ExactSize &&
      !B.MaxLines && B.SameLine.empty() && B.SeparateLines.empty())
    fail(Name, "a budget needs 'max-size', 'max-bucket', 'max-footprint', "
               "'size', 'max-lines', 'same-line' or 'separate-lines'");
}

void SettingsReader::readFunction(yaml::Node &Name, yaml::Node &Role) {
  // Stored settings may have the name that this role had at first.
  const std::string Word = text(Role) == "keeps" ? "holds" : text(Role);
  const auto *Found = llvm::find(FunctionRoleNames, Word);
  if (Found == FunctionRoleNames.end())
    fail(Role, unknownName("role", Word, FunctionRoleNames));
  else
    Result.Functions[text(Name)] =
        static_cast<FunctionRole>(Found - FunctionRoleNames.begin());
}

SettingsReader::Keys SettingsReader::topLevelKeys() {
  using yaml::Node;
  auto Keep = [this](Node &Item) { check(Item, Result.Keep.add(text(Item))); };
  auto Target = [this](Node &Item) {
    check(Item, checkTriple(Result.Targets.emplace_back(text(Item))));
  };
  auto Superclass = [this](Node &Name, Node &Size) {
    Result.SuperclassSizes[text(Name)] = number(Size);
  };
  return {
      {"exclude", paths(Result.Exclude)},
      {"public-abi", paths(Result.PublicABI)},
      {"keep", [Keep](Node &N) { eachItem(N, Keep); }},
      {"min-saving", [this](Node &N) { Result.MinSaving = number(N); }},
      {"heap-only", [this](Node &N) { Result.HeapOnly = flag(N); }},
      {"allocator", [this](Node &N) { readAllocator(N); }},
      {"targets", [Target](Node &N) { eachItem(N, Target); }},
      {"superclass-sizes",
       [this, Superclass](Node &N) { eachPair(N, Superclass); }},
      {"extra-args", strings(Result.ExtraArgs)},
      {"remove-args", strings(Result.RemovedArgs)},
      {"budgets",
       [this](Node &N) {
         eachPair(
             N, [this](Node &Name, Node &Limits) { readBudget(Name, Limits); });
       }},
      {"functions",
       [this](Node &N) {
         eachPair(N,
                  [this](Node &Name, Node &Role) { readFunction(Name, Role); });
       }},
      {"baseline",
       [this](Node &N) {
         Result.Baseline = absoluteFrom(text(N), Result.Root);
       }},
      {"report-unused-suppressions",
       [this](Node &N) { Result.ReportUnusedSuppressions = flag(N); }},
  };
}

Expected<Settings> SettingsReader::read() {
  for (yaml::Document &Document : Stream)
    if (yaml::Node *Top = Document.getRoot())
      readKeys(*Top, topLevelKeys());
  if (!FirstError.empty())
    return createStringError(FirstError);
  return std::move(Result);
}

Expected<Settings> parseSettings(StringRef Text, StringRef Path) {
  if (Text.contains('\0'))
    return createStringError(Path +
                             ": the file looks like UTF-16; save it as UTF-8");
  Settings Defaults;
  Defaults.Root = path::parent_path(Path).str();
  return SettingsReader(Text, Path, std::move(Defaults)).read();
}

Expected<Settings> overrideSettings(Settings Base, StringRef Text) {
  return SettingsReader(Text, "options", std::move(Base)).read();
}

std::string findRepository(StringRef Folder) {
  for (StringRef Next = Folder; !Next.empty(); Next = path::parent_path(Next))
    if (llvm::sys::fs::exists(absoluteFrom(".git", Next)))
      return Next.str();
  return Folder.str();
}

Expected<Settings> findSettings(StringRef Folder) {
  for (StringRef Next = Folder; !Next.empty(); Next = path::parent_path(Next)) {
    const std::string Path = absoluteFrom(SettingsFileName, Next);
    if (llvm::sys::fs::exists(Path)) {
      const auto Buffer = llvm::MemoryBuffer::getFile(Path);
      if (!Buffer)
        return llvm::createFileError(Path, Buffer.getError());
      return parseSettings((*Buffer)->getBuffer(), Path);
    }
  }
  Settings Defaults;
  Defaults.Root = findRepository(Folder);
  return Defaults;
}

Error checkTriple(StringRef Triple) {
  if (llvm::Triple(llvm::Triple::normalize(Triple)).getArch() !=
      llvm::Triple::UnknownArch)
    return Error::success();
  return createStringError(
      "unknown target '" + Triple +
      "'; expected a triple such as x86_64-linux-gnu or arm64-apple-ios");
}

} // namespace padlint
