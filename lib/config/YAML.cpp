// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "config/YAML.h"

#include "model/Text.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"
#include "llvm/Support/YAMLTraits.h"

namespace padlint {

namespace yaml = llvm::yaml;

namespace {

class TreeBuilder {
public:
  TreeBuilder(StringRef Text, StringRef Path)
      : Stream(llvm::MemoryBufferRef(Text, Path), Sources,
               /*ShowColors=*/false) {
    Sources.setDiagHandler(remember, &FirstError);
  }

  Expected<YAMLTree> build();

private:
  static void remember(const llvm::SMDiagnostic &Failure, void *FirstError);
  void addPairs(yaml::MappingNode &From, unsigned Depth, YAMLValue &Into);
  const YAMLValue *convert(yaml::Node *From, unsigned Depth);

  llvm::SourceMgr Sources;
  yaml::Stream Stream;
  std::string FirstError;
  llvm::StringMap<const YAMLValue *> Anchors;
  YAMLTree Result;
};

} // namespace

void TreeBuilder::remember(const llvm::SMDiagnostic &Failure,
                           void *FirstError) {
  auto &Message = *static_cast<std::string *>(FirstError);
  if (Message.empty())
    Message =
        formatv("{0}:{1}:{2}: {3}", Failure.getFilename(), Failure.getLineNo(),
                Failure.getColumnNo() + 1, Failure.getMessage());
}

void TreeBuilder::addPairs(yaml::MappingNode &From, unsigned Depth,
                           YAMLValue &Into) {
  llvm::StringSet<> Seen;
  SmallVector<const YAMLValue *> Merged;
  for (yaml::KeyValueNode &Pair : From) {
    const YAMLValue *Key = convert(Pair.getKey(), Depth);
    const YAMLValue *Value = convert(Pair.getValue(), Depth);
    if (Key->Text == "<<") {
      Merged.push_back(Value);
      llvm::append_range(Merged, Value->Items);
    } else if (Seen.insert(Key->Text).second) {
      Into.Pairs.emplace_back(Key, Value);
    } else if (Pair.getKey()) {
      Stream.printError(Pair.getKey(), "'" + Key->Text + "' is given twice");
    }
  }
  for (const YAMLValue *Other : Merged)
    llvm::copy_if(
        Other->Pairs, std::back_inserter(Into.Pairs),
        [&](const auto &Pair) { return Seen.insert(Pair.first->Text).second; });
}

const YAMLValue *TreeBuilder::convert(yaml::Node *From, unsigned Depth) {
  constexpr unsigned MostDepth = 16;
  YAMLValue &Value = Result.Values.emplace_back();
  if (!From || !FirstError.empty())
    return &Value;
  if (const llvm::SMLoc Start = From->getSourceRange().Start; Start.isValid())
    std::tie(Value.Line, Value.Column) = Sources.getLineAndColumn(Start);
  if (Depth > MostDepth) {
    Stream.printError(From, "the settings are not nested so deep");
  } else if (const auto *Alias = llvm::dyn_cast<yaml::AliasNode>(From)) {
    if (const YAMLValue *Named = Anchors.lookup(Alias->getName()))
      return Named;
    Stream.printError(
        From,
        "no anchor has this name; a pattern that starts with * needs quotes");
  } else if (const auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(From)) {
    SmallString<64> Storage;
    Value.Text = Scalar->getValue(Storage);
    Value.Is = yaml::isNull(Scalar->getRawValue()) ? YAMLValue::Null
                                                   : YAMLValue::Scalar;
  } else if (const auto *Block = llvm::dyn_cast<yaml::BlockScalarNode>(From)) {
    Value.Is = YAMLValue::Scalar;
    Value.Text = Block->getValue().rtrim();
  } else if (auto *Items = llvm::dyn_cast<yaml::SequenceNode>(From)) {
    Value.Is = YAMLValue::List;
    for (yaml::Node &Item : *Items)
      Value.Items.push_back(convert(&Item, Depth + 1));
  } else if (auto *Pairs = llvm::dyn_cast<yaml::MappingNode>(From)) {
    Value.Is = YAMLValue::Map;
    addPairs(*Pairs, Depth + 1, Value);
  }
  if (!From->getAnchor().empty())
    Anchors[From->getAnchor()] = &Value;
  return &Value;
}

Expected<YAMLTree> TreeBuilder::build() {
  for (yaml::Document &Document : Stream) {
    Result.Roots.push_back(convert(Document.getRoot(), 0));
    if (!FirstError.empty())
      break;
  }
  if (!FirstError.empty())
    return createStringError(FirstError);
  return std::move(Result);
}

Expected<YAMLTree> parseYAML(StringRef Text, StringRef Path) {
  if (Text.contains('\0'))
    return createStringError(Path +
                             ": the file looks like UTF-16; save it as UTF-8");
  // A comment may be in any encoding.
  const std::string Valid = asUTF8(Text);
  return TreeBuilder(Valid, Path).build();
}

} // namespace padlint
