// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "profile/Executable.h"

#include "profile/Profile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ObjectFile.h"

namespace padlint {

/// The libraries that \p File needs, and the symbols that it imports or
/// exports.
static SmallVector<StringRef>
dynamicNames(const llvm::object::ObjectFile &File) {
  SmallVector<StringRef> Names;
  for (const llvm::object::SectionRef &Section : File.sections())
    if (llvm::expectedToOptional(Section.getName()) == ".dynstr")
      llvm::expectedToOptional(Section.getContents())
          .value_or("")
          .split(Names, '\0');
  return Names;
}

static void addStaticAllocator(const llvm::object::ObjectFile &File,
                               LinkedAllocator &Into) {
  for (const llvm::object::SymbolRef &Symbol : File.symbols()) {
    if (llvm::expectedToOptional(Symbol.getSection()) == File.section_end())
      continue;
    const StringRef Name =
        llvm::expectedToOptional(Symbol.getName()).value_or("");
    if (Name == "mallocx" || Name == "je_mallocx")
      Into.Kind = Allocator::Jemalloc;
    else if (Name == "tc_malloc")
      Into.Kind = Allocator::Tcmalloc;
    else if (Name == "mi_malloc")
      Into.Kind = Allocator::Mimalloc;
    else
      continue;
    Into.BypassesHeaptrack = true;
    // A build without the profiler lacks the first words of its dumps.
    Into.HasProfiler = File.getData().contains(
        Into.Kind == Allocator::Jemalloc ? "heap_v2/" : "HEAPPROFILE");
    return;
  }
}

LinkedAllocator findLinkedAllocator(const std::string &Program,
                                    StringRef Preloaded) {
  LinkedAllocator Result;
  const auto Opened = llvm::expectedToOptional(
      llvm::object::ObjectFile::createObjectFile(Program));
  if (!Opened)
    return Result;
  SmallVector<StringRef> Names = dynamicNames(*Opened->getBinary());
  llvm::SplitString(Preloaded, Names, " :");
  for (const StringRef Name : Names) {
    if (const std::optional<Allocator> Kind = allocatorOfLibrary(Name))
      Result.Kind = Kind;
    if (Name.starts_with("libstdc++.so") || Name.starts_with("libc++.so") ||
        Name.starts_with("libc++abi.so"))
      Result.CXXRuntime.push_back(Name.str());
  }
  Result.HasProfiler = Result.Kind == Allocator::Jemalloc;
  Result.BypassesHeaptrack =
      Result.Kind && llvm::any_of(Names, [](StringRef Name) {
        return llvm::is_contained({"mallocx", "tc_malloc", "mi_malloc"}, Name);
      });
  addStaticAllocator(*Opened->getBinary(), Result);
  return Result;
}

} // namespace padlint
