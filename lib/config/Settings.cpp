// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "config/Settings.h"
#include "config/Spelling.h"
#include "config/YAML.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/TargetParser/Triple.h"

namespace padlint {

namespace path = llvm::sys::path;

namespace {

/// Keeps the first error, with its place.
class SettingsReader {
public:
  SettingsReader(StringRef Path, Settings Base)
      : Path(Path), Result(std::move(Base)) {}

  Expected<Settings> read(StringRef Text);

private:
  using Node = const YAMLValue &;
  using Handler = std::function<void(Node)>;
  using Keys = std::vector<std::pair<StringRef, Handler>>;

  void fail(Node At, const Twine &Message) {
    if (FirstError.empty())
      FirstError =
          formatv("{0}:{1}:{2}: {3}", Path, At.Line, At.Column, Message.str());
  }
  void check(Node At, Error Failure) {
    if (Failure)
      fail(At, toString(std::move(Failure)));
  }
  std::string text(Node Value);
  uint64_t number(Node Value);
  Handler bytes(auto &Into) {
    return [this, &Into](Node Value) { Into = number(Value); };
  }
  Handler flag(bool &Into);
  /// One value stands for a list of one.
  static Handler items(const Handler &Read);
  Handler pairs(const std::function<void(Node, Node)> &Read);
  Handler strings(std::vector<std::string> &Into);
  Handler paths(Patterns &Into);
  void readKeys(Node Value, const Keys &Known);

  void readAllocator(Node Value);
  void readBudget(Node Name, Node Limits);
  void readFunction(Node Name, Node Role);
  Keys topLevelKeys();

  StringRef Path;
  std::string FirstError;
  Settings Result;
};

} // namespace

std::string SettingsReader::text(Node Value) {
  if (Value.Is > YAMLValue::Scalar)
    fail(Value, "expected a single value");
  return Value.Text;
}

uint64_t SettingsReader::number(Node Value) {
  uint32_t Number = 0;
  if (StringRef(text(Value)).getAsInteger(0, Number))
    fail(Value, "expected a number of bytes, not '" + Value.Text + "'");
  return Number;
}

SettingsReader::Handler SettingsReader::flag(bool &Into) {
  return [this, &Into](Node Value) {
    const std::optional<bool> Parsed = llvm::yaml::parseBool(text(Value));
    if (!Parsed)
      fail(Value, unknownName("value", Value.Text, {"true", "false"}));
    Into = Parsed.value_or(false);
  };
}

SettingsReader::Handler SettingsReader::items(const Handler &Read) {
  return [Read](Node Value) {
    if (Value.Is != YAMLValue::List)
      Read(Value);
    for (const YAMLValue *Item : Value.Items)
      if (Item->Is != YAMLValue::Null || !Item->Text.empty())
        Read(*Item);
  };
}

SettingsReader::Handler
SettingsReader::pairs(const std::function<void(Node, Node)> &Read) {
  return [this, Read](Node Value) {
    if (Value.Is != YAMLValue::Map && Value.Is != YAMLValue::Null)
      fail(Value, "expected 'key: value' pairs");
    for (const auto &[Key, Setting] : Value.Pairs)
      Read(*Key, *Setting);
  };
}

/// A key whose value is null keeps its default.
void SettingsReader::readKeys(Node Value, const Keys &Known) {
  pairs([&](Node Key, Node Setting) {
    const auto Found =
        std::ranges::find(Known, text(Key), &Keys::value_type::first);
    if (Found == Known.end())
      fail(Key, unknownName("key", Key.Text,
                            llvm::to_vector(llvm::make_first_range(Known))));
    else if (Setting.Is != YAMLValue::Null)
      Found->second(Setting);
  })(Value);
}

SettingsReader::Handler
SettingsReader::strings(std::vector<std::string> &Into) {
  return items([this, &Into](Node Item) { Into.push_back(text(Item)); });
}

SettingsReader::Handler SettingsReader::paths(Patterns &Into) {
  return items([this, &Into](Node Item) {
    check(Item, Into.add(path::remove_leading_dotslash(text(Item)).rtrim('/')));
  });
}

void SettingsReader::readAllocator(Node Value) {
  Result.Heap = parseAllocator(text(Value));
  if (!Result.Heap)
    fail(Value, unknownName("allocator", Value.Text, allocatorNames()));
}

void SettingsReader::readBudget(Node Name, Node Limits) {
  Budget &B = Result.Budgets.emplace_back();
  B.Name = text(Name);
  B.Line = Name.Line;
  check(Name, B.Records.add(B.Name));
  readKeys(Limits, {{"max-size", bytes(B.MaxSize)},
                    {"max-bucket", bytes(B.MaxBucket)},
                    {"max-footprint", bytes(B.MaxFootprint)},
                    {"size", bytes(B.ExactSize)},
                    {"max-lines", bytes(B.MaxLines)},
                    {"same-line", strings(B.SameLine)},
                    {"separate-lines", strings(B.SeparateLines)}});
  if (!B.MaxSize && !B.MaxBucket && !B.MaxFootprint && !B.ExactSize &&
      !B.MaxLines && B.SameLine.empty() && B.SeparateLines.empty())
    fail(Name, "a budget needs 'max-size', 'max-bucket', 'max-footprint', "
               "'size', 'max-lines', 'same-line' or 'separate-lines'");
}

void SettingsReader::readFunction(Node Name, Node Role) {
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
  return {
      {"exclude", paths(Result.Exclude)},
      {"public-abi", paths(Result.PublicABI)},
      {"keep", items([this](Node N) { check(N, Result.Keep.add(text(N))); })},
      {"enable",
       items([this](Node N) { check(N, enableRule(text(N), Result)); })},
      {"min-saving", bytes(Result.MinSaving)},
      {"heap-only", flag(Result.HeapOnly)},
      {"allocator", [this](Node N) { readAllocator(N); }},
      {"targets", items([this](Node N) {
         check(N, checkTriple(Result.Targets.emplace_back(text(N))));
       })},
      {"superclass-sizes", pairs([this](Node Name, Node Size) {
         Result.SuperclassSizes[text(Name)] = number(Size);
       })},
      {"extra-args", strings(Result.ExtraArgs)},
      {"remove-args", strings(Result.RemovedArgs)},
      {"budgets", pairs(std::bind_front(&SettingsReader::readBudget, this))},
      {"fail-on-unused-budgets", flag(Result.FailsOnUnusedBudgets)},
      {"functions",
       pairs(std::bind_front(&SettingsReader::readFunction, this))},
      {"baseline",
       [this](Node N) {
         Result.Baseline = absoluteFrom(text(N), Result.Root);
       }},
      {"allow-errors", flag(Result.AllowsErrors)},
      {"report-unused-suppressions", flag(Result.ReportUnusedSuppressions)},
  };
}

Expected<Settings> SettingsReader::read(StringRef Text) {
  Expected<YAMLTree> Tree = parseYAML(Text, Path);
  if (!Tree)
    return Tree.takeError();
  for (const YAMLValue *Top : Tree->Roots)
    readKeys(*Top, topLevelKeys());
  if (!FirstError.empty())
    return createStringError(FirstError);
  return std::move(Result);
}

Expected<Settings> parseSettings(StringRef Text, StringRef Path) {
  Settings Defaults;
  Defaults.Root = path::parent_path(Path).str();
  return SettingsReader(Path, std::move(Defaults)).read(Text);
}

Expected<Settings> overrideSettings(Settings Base, StringRef Text) {
  return SettingsReader("options", std::move(Base)).read(Text);
}

Error enableRule(StringRef Name, Settings &Config) {
  Name.consume_front("padlint-");
  if (Name != "exposed-padding")
    return createStringError(
        unknownName("rule to enable", Name, {"exposed-padding"}));
  Config.ChecksExposedPadding = true;
  return Error::success();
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
