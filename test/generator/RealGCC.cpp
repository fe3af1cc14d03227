// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "generator/RealGCC.h"
#include "dwarf/Matching.h"
#include "parse/ScratchFolder.h"
#include "project/AtomicFile.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

namespace padlint {

static Error compileWithGCC(const Snippet &Input, std::set<DebugRecord> &Into) {
  const ScratchFolder Folder;
  const std::string Source = absoluteFrom(Input.File, Folder.path());
  const std::string Object = absoluteFrom("main.o", Folder.path());
  const std::string Log = absoluteFrom("log", Folder.path());
  const auto Program = llvm::sys::findProgramByName(Input.Compiler);
  if (!Program)
    return createStringError(Input.Compiler + " is not installed");
  if (Error Failure = writeAtomically(Source, Input.Code))
    return Failure;

  SmallVector<StringRef> Words{
      *Program, "-w", "-gdwarf-4", "-fno-eliminate-unused-debug-types",
      Source,   "-o", Object};
  // LLVM cannot read the relocations of m68k, so those must be linked away.
  if (Input.Compiler.starts_with("m68k"))
    Words.append({"-nostdlib", "-static"});
  else
    Words.push_back("-c");
  if (Input.File.ends_with(".cpp"))
    Words.append({"-std=c++20", "-femit-class-debug-always"});
  llvm::append_range(Words, Input.Flags);
  if (!llvm::sys::ExecuteAndWait(*Program, Words, std::nullopt,
                                 {std::nullopt, std::nullopt, StringRef(Log)}))
    return readDebugRecords(Object, Into);
  const auto Complaint = llvm::MemoryBuffer::getFile(Log);
  return createStringError(
      Complaint ? (*Complaint)->getBuffer().take_front(1000) : "");
}

Error holdAgainstGCC(const Snippet &Input, Analysed &Result) {
  std::set<DebugRecord> Built;
  if (Error Failure = compileWithGCC(Input, Built))
    return Failure;
  Program Compared = Result.Source;
  if (addDebugLayouts(Built, Compared) !=
      Compared.observedBy(Producer::Clang).size())
    return createStringError("the DWARF lacks some of the records");
  const LintResult Checked = lint(Compared, {}, Result.Config);
  for (auto [Ours, Theirs] :
       llvm::zip_equal(Result.Linted.Results.Records, Checked.Results.Records))
    if (!Ours.Rules.IsDoubt)
      Ours.Rules = Theirs.Rules;
  return Error::success();
}

} // namespace padlint
