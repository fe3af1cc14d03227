// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/gcc/Query.h"
#include "toolchain/Programs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include <mutex>

namespace padlint {

bool mayQuery(ArrayRef<std::string> Globs, StringRef Program) {
  return !Program.empty() && llvm::any_of(Globs, [&](StringRef Glob) {
    const auto Pattern =
        llvm::expectedToOptional(llvm::GlobPattern::create(Glob));
    return Pattern && Pattern->match(Program);
  });
}

/// A flag that names a plugin, a wrapper or a specs file could have the
/// compiler run something else.
static bool choosesLibrary(StringRef Flag) {
  return (Flag.starts_with("-m") && Flag != "-mllvm") ||
         Flag.starts_with("--sysroot=") || Flag.starts_with("-std=") ||
         Flag.starts_with("-stdlib=") || Flag.starts_with("--target=") ||
         llvm::is_contained({"-nostdinc", "-nostdinc++", "-ffreestanding"},
                            Flag);
}

static DriverAnswers readAnswers(StringRef Text) {
  DriverAnswers Result;
  bool IsInList = false;
  for (StringRef Line : llvm::split(Text, '\n')) {
    Line = Line.rtrim();
    if (Line.consume_front("#define ")) {
      if (const auto [Name, Value] = Line.split(' '); !Name.contains('('))
        Result.Macros[Name.str()] = Value;
    } else if (Line.consume_front("Target: ")) {
      Result.Triple = Line;
    } else if (IsInList && Line.starts_with(" ")) {
      Result.Folders.push_back(Line.trim().str());
    } else {
      IsInList = Line.starts_with("#include <...>");
    }
  }
  return Result;
}

static std::optional<DriverAnswers> ask(ArrayRef<std::string> Arguments) {
  const std::optional<std::string> Text = readOutputOf(
      llvm::to_vector_of<StringRef>(Arguments), /*WithErrors=*/true);
  return Text ? std::optional(readAnswers(*Text)) : std::nullopt;
}

Expected<DriverAnswers> queryDriver(StringRef Program,
                                    ArrayRef<std::string> Flags, bool IsCXX) {
  std::vector<std::string> Arguments{Program.str()};
  llvm::copy_if(Flags, std::back_inserter(Arguments), choosesLibrary);
  Arguments.insert(Arguments.end(),
                   {"-E", "-dM", "-v", IsCXX ? "-xc++" : "-xc", "-"});

  static std::mutex Lock;
  static std::map<std::vector<std::string>, std::optional<DriverAnswers>> Known;
  const std::scoped_lock Guard(Lock);
  const auto [Entry, IsNew] = Known.try_emplace(Arguments);
  if (IsNew)
    Entry->second = ask(Arguments);
  if (const std::optional<DriverAnswers> &Answers = Entry->second;
      Answers && !Answers->Macros.empty())
    return *Answers;
  return createStringError("--query-driver: '" + llvm::join(Arguments, " ") +
                           "' gave no answer");
}

} // namespace padlint
