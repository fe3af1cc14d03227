// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "config/Patterns.h"
#include "llvm/Support/Path.h"

namespace padlint {

Error Patterns::add(StringRef Glob) {
  auto Text = std::make_shared<const std::string>(Glob);
  Expected<llvm::GlobPattern> Parsed = llvm::GlobPattern::create(*Text);
  if (!Parsed)
    return createStringError("'" + Glob + "': " + toString(Parsed.takeError()));
  Globs.push_back({std::move(Text), std::move(*Parsed)});
  return Error::success();
}

bool Patterns::matches(StringRef Name) const {
  // A name such as Cell<char[3]> must match itself.
  return llvm::any_of(Globs, [&](const Compiled &Each) {
    return Name == *Each.Text || Each.Glob.match(Name);
  });
}

bool Patterns::matchesPath(StringRef Path) const {
  for (; !empty() && !Path.empty(); Path = llvm::sys::path::parent_path(Path))
    if (matches(Path))
      return true;
  return false;
}

} // namespace padlint
