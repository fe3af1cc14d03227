// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "support/Sandbox.h"
#include "model/Location.h"
#include "project/AtomicFile.h"
#include "report/JSON.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"

namespace padlint {

namespace fs = llvm::sys::fs;

Sandbox::Sandbox() {
  SmallString<128> Folder;
  EXPECT_FALSE(fs::createUniqueDirectory("padlint-test", Folder));
  Top = realPath(Folder, "/");
  EXPECT_FALSE(fs::create_directory(path()));
}

Sandbox::~Sandbox() { EXPECT_FALSE(fs::remove_directories(Top)); }

std::string Sandbox::path(StringRef Name) const {
  return absoluteFrom(Name.empty() ? "." : Name, Top + "/work");
}

void Sandbox::write(StringRef Name, StringRef Text) const {
  EXPECT_FALSE(
      fs::create_directories(llvm::sys::path::parent_path(path(Name))));
  EXPECT_EQ(toString(writeAtomically(path(Name), Text)), "");
}

std::string Sandbox::read(StringRef Name) const {
  const auto Buffer = llvm::MemoryBuffer::getFile(path(Name));
  EXPECT_TRUE(Buffer) << "cannot read " << Name.str();
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

void Sandbox::writeDatabase(ArrayRef<std::string> Commands) const {
  llvm::json::Array Entries;
  for (const std::string &Command : Commands)
    Entries.push_back(
        llvm::json::Object{{"directory", path()},
                           {"command", Command},
                           {"file", StringRef(Command).rsplit(' ').second}});
  write("compile_commands.json",
        formatv("{0}", llvm::json::Value(std::move(Entries))).str());
}

Outcome Sandbox::run(const Twine &Command) const {
  const std::string Script =
      formatv("export SOURCE='{0}' BUILD='{1}' XDG_CACHE_HOME='{2}/cache'\n"
              "PATH=\"$BUILD/bin:{3}:$PATH\"\ncd '{2}/work'\n{{\n{4}\n} "
              "</dev/null >'{2}/out' 2>'{2}/err'",
              PADLINT_SOURCE_DIR, PADLINT_BINARY_DIR, Top, PADLINT_LLVM_TOOLS,
              Command.str());
  const int Code = llvm::sys::ExecuteAndWait("/bin/sh", {"sh", "-c", Script});
  return {Code, read("../out"), read("../err")};
}

std::string Sandbox::output(const Twine &Command) const {
  Outcome Result = run(Command);
  EXPECT_EQ(Result.Code, 0) << Command.str() << '\n'
                            << Result.Out << Result.Err;
  return std::move(Result.Out);
}

std::string Sandbox::complaint(const Twine &Command) const {
  const Outcome Result = run(Command);
  EXPECT_EQ(Result.Code, 2);
  return Result.Err;
}

std::string Sandbox::sizes(const Twine &Arguments) const {
  Expected<StoredReport> Stored =
      parseJSON(output("padlint show --format=json " + Arguments));
  if (!Stored)
    return toString(Stored.takeError());
  std::vector<std::string> Parts;
  for (const Entry &E : Stored->Results.Records)
    Parts.push_back(formatv("{0}={1}", E.Name, E.Size));
  return llvm::join(Parts, " ");
}

std::string fix(StringRef Code, StringRef File, StringRef Flags) {
  const Sandbox Box;
  Box.write(File, Code);
  const std::string Target = File.ends_with(".m")
                                 ? "arm64-apple-ios -- -fobjc-arc "
                                 : "x86_64-linux-gnu -- ";
  const Outcome Result =
      Box.run("padlint fix " + File + " --target=" + Target +
              (File.ends_with(".cpp") ? "-std=c++20 " : "") + Flags);
  EXPECT_LT(Result.Code, 2) << Result.Err;
  if (Result.Code == 0)
    return Box.read(File);
  EXPECT_EQ(Box.read(File), Code) << "a refusal must change nothing\n"
                                  << Result.Out;
  return "refused: " + Result.Out;
}

} // namespace padlint
