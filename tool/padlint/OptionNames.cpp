// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "OptionNames.h"
#include "config/Spelling.h"
#include "llvm/ADT/StringExtras.h"

namespace padlint {

namespace cl = llvm::cl;

static std::string adviseOn(StringRef Word, StringRef Name,
                            const cl::SubCommand &Chosen,
                            ArrayRef<const cl::SubCommand *> Verbs) {
  std::vector<std::string> Owners;
  for (const cl::SubCommand *Other : Verbs) {
    if (Other->getName() == Name)
      return formatv("did you mean 'padlint {0}'?", Name);
    if (Other->OptionsMap.contains(Name))
      Owners.push_back(formatv("'padlint {0}'", Other->getName()));
  }
  if (!Owners.empty())
    return "it belongs to " + llvm::join(Owners, ", ");
  std::vector<StringRef> Known;
  for (const auto &[Each, Option] : Chosen.OptionsMap)
    if (Each.size() > 1 && Option->getOptionHiddenFlag() == cl::NotHidden)
      Known.push_back(Each);
  llvm::sort(Known);
  if (const std::optional<StringRef> Nearest = nearestName(Name, Known))
    return formatv("did you mean '--{0}'?", *Nearest);
  if (!Word.starts_with("--"))
    return "flags for the compiler go after '--'";
  return formatv("see 'padlint {0} --help'", Chosen.getName());
}

Error checkOptionNames(ArrayRef<const char *> Words,
                       const cl::SubCommand &Chosen,
                       ArrayRef<const cl::SubCommand *> Verbs) {
  bool IsValue = false;
  for (const StringRef Word : Words) {
    if (std::exchange(IsValue, false) || !Word.starts_with("-") || Word == "-")
      continue;
    const StringRef Name = Word.ltrim('-').split('=').first;
    if (const cl::Option *Option = Chosen.OptionsMap.lookup(Name))
      IsValue = Option->getValueExpectedFlag() == cl::ValueRequired &&
                !Word.contains('=');
    else if (Name != "h" && Name != "version" &&
             Name.rtrim("0123456789") != "j")
      return createStringError("unknown option '" + Word + "'; " +
                               adviseOn(Word, Name, Chosen, Verbs));
  }
  return Error::success();
}

} // namespace padlint
