// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "xcode/BuildSettings.h"

#include "model/Reason.h"
#include "model/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/StringSaver.h"

namespace padlint {

/// Variables that double each other's text must not fill the memory or the
/// stack.
static constexpr size_t LongestValue = size_t{1} << 16;
static constexpr unsigned MostExpansionDepth = 200;

static bool isInSettingName(char Next) {
  return llvm::isAlnum(Next) || Next == '_';
}

void BuildSettings::assign(StringRef Key, StringRef Value) {
  const StringRef Name = Key.take_while(isInSettingName);
  Assignments[Name].push_back({Key.drop_front(Name.size()).str(), Value.str()});
  Evaluated.clear();
}

Error BuildSettings::assignAll(StringRef Text,
                               llvm::function_ref<Error(StringRef)> Include) {
  std::string Statement;
  unsigned Number = 0;
  for (StringRef Line : splitLines(withoutBOM(Text))) {
    ++Number;
    Line = Line.split("//").first.trim();
    const bool Continues = Line.consume_back("\\");
    Statement += Line;
    if (Continues) {
      Statement += ' ';
      continue;
    }
    const std::string Whole = std::exchange(Statement, {});
    if (Whole.starts_with("#include")) {
      if (Error Failure =
              Include(StringRef(Whole).split('"').second.split('"').first))
        return Failure;
      continue;
    }
    // A condition has an equals sign too.
    StringRef Rest = StringRef(Whole).drop_while(isInSettingName).ltrim();
    while (Rest.starts_with("["))
      Rest = Rest.split(']').second.ltrim();
    const StringRef Key = StringRef(Whole).drop_back(Rest.size());
    if (Rest.consume_front("=") && !Key.empty())
      assign(Key.trim(), Rest.rtrim(';').trim());
    else if (!Whole.empty())
      return fail(Reason::verbatim("expected a setting, as in NAME = value"),
                  {"", Number});
  }
  return Error::success();
}

void BuildSettings::setCondition(StringRef Name, StringRef Value) {
  ConditionValues[Name] = Value;
  Evaluated.clear();
}

/// "[sdk=iphoneos*][arch=arm64]", or "[sdk=iphoneos*,arch=arm64]".
bool BuildSettings::holds(StringRef Conditions) const {
  SmallVector<StringRef> Each;
  llvm::SplitString(Conditions, Each, "[], ");
  return llvm::all_of(Each, [&](StringRef Condition) {
    const auto [Name, Glob] = Condition.split('=');
    const auto Pattern =
        llvm::expectedToOptional(llvm::GlobPattern::create(Glob, 1));
    return Pattern && Pattern->match(ConditionValues.lookup(Name));
  });
}

std::string BuildSettings::evaluate(StringRef Name, size_t Count) {
  const auto Found = Assignments.find(Name);
  if (Found == Assignments.end())
    return "";
  Count = std::min(Count, Found->second.size());
  while (Count && !holds(Found->second[Count - 1].Conditions))
    --Count;
  // A variable that depends on itself finds itself empty.
  const auto [Entry, IsNew] = Evaluated.try_emplace({Name.str(), Count});
  if (IsNew && Count)
    Entry->second = expand(Found->second[Count - 1].Value, Name, Count - 1);
  return Entry->second;
}

/// Applies an operator such as `:lower`. Those for names of products are
/// ignored.
static std::string applyOperator(StringRef Operator, std::string Value) {
  if (Operator.consume_front("default="))
    return Value.empty() ? Operator.str() : Value;
  if (Operator == "lower" || Operator == "upper")
    return Operator == "lower" ? StringRef(Value).lower()
                               : StringRef(Value).upper();
  if (Operator == "identifier" || Operator == "c99extidentifier")
    std::ranges::replace_if(Value, std::not_fn(isInSettingName), '_');
  return Value;
}

/// Takes `(NAME)`, `{NAME}` or a bare name off the front of \p Text.
static StringRef takeReference(StringRef &Text) {
  if (!Text.starts_with("(") && !Text.starts_with("{")) {
    const StringRef Name = Text.take_while(isInSettingName);
    Text = Text.drop_front(Name.size());
    return Name;
  }
  int Open = 0;
  const size_t End = Text.find_if([&](char Next) {
    Open += StringRef("({").contains(Next) - StringRef(")}").contains(Next);
    return !Open;
  });
  return std::exchange(Text, Text.substr(End).substr(1)).slice(1, End);
}

std::string BuildSettings::expand(StringRef Text, StringRef Name,
                                  size_t Count) {
  const llvm::SaveAndRestore Nested(Depth, Depth + 1);
  std::string Result;
  while (!Text.empty() && Depth < MostExpansionDepth &&
         Result.size() < LongestValue) {
    const auto [Plain, Rest] = Text.split('$');
    Result += Plain;
    if (Plain.size() == std::exchange(Text, Rest).size())
      break;
    // The name may itself have variables, as `$(FLAGS_$(PLATFORM_NAME))` has.
    const std::string Reference = expand(takeReference(Text), Name, Count);
    const auto [Variable, Operators] = StringRef(Reference).split(':');
    std::string Value = Variable == "inherited" || Variable == Name
                            ? evaluate(Name, Count)
                            : value(Variable);
    for (const StringRef Operator : llvm::split(Operators, ':'))
      Value = applyOperator(Operator, std::move(Value));
    Result += Value;
  }
  return Result;
}

std::string BuildSettings::value(StringRef Name) {
  return StringRef(evaluate(Name, SIZE_MAX)).trim().str();
}

std::vector<std::string> BuildSettings::split(StringRef Text) {
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

} // namespace padlint
