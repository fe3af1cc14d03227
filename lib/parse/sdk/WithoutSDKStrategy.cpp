// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Where there is no Apple SDK, parses again for as long as the errors show
/// something more to declare.

#include "parse/SkippingStrategy.h"
#include "parse/sdk/StandInSDK.h"
#include "clang/AST/DeclObjC.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace padlint {

/// The classes with properties that \p File declares, and that neither it nor a
/// file beside it implements. A tutorial often shows no more of a class.
static std::set<std::string> findUnimplemented(const ASTContext &Context,
                                               StringRef File) {
  const SourceManager &Sources = Context.getSourceManager();
  std::set<std::string> Names;
  for (const StringRef Extension : {"m", "mm"})
    if (File.ends_with(".h") && Sources.getFileManager().getOptionalFileRef(
                                    (File.drop_back() + Extension).str()))
      return Names;
  for (const Decl *D : Context.getTranslationUnitDecl()->decls())
    if (const auto *Class = dyn_cast<ObjCInterfaceDecl>(D);
        Class && Class->isThisDeclarationADefinition() &&
        !Class->getImplementation() &&
        Sources.isInMainFile(Class->getLocation()) &&
        !Class->instance_properties().empty())
      Names.insert(Class->getName().str());
  return Names;
}

namespace {
class WithoutSDKStrategy final : public SkippingStrategy {
public:
  StringRef name() const override { return "without-sdk"; }

  void prepare(CompilerInvocation &Invocation, FileSystem &Files) override {
    SkippingStrategy::prepare(Invocation, Files);
    SDK->attach(Invocation, Files);
    std::string Text = task().MainText.str();
    for (const std::string &Class : Unimplemented)
      Text += "\n@implementation " + Class + "\n@end\n";
    if (!Unimplemented.empty())
      Invocation.getPreprocessorOpts().addRemappedFile(
          task().Compile.File,
          llvm::MemoryBuffer::getMemBufferCopy(Text).release());
  }

  std::unique_ptr<ASTConsumer> watch(CompilerInstance &Compiler) override {
    SDK->watch(Compiler.getPreprocessor());
    return SkippingStrategy::watch(Compiler);
  }

  void conclude(Program &Result) override {
    SDK->report(task().Compile.Assumed, Result);
    for (const Record &R : llvm::make_second_range(Result.Records)) {
      if (!R.ObjC || !Unimplemented.contains(R.Name))
        continue;
      Result.Facts.insert(
          {.Site = R.Site, .Why = because(Code::NoImplementation)});
      Result.Notices.insert(
          "'" + R.Name +
          "' has no @implementation, so it is laid out as if "
          "it had an empty one, which synthesizes its properties");
    }
  }

protected:
  Review judge(const FinishedRun &Run) override {
    ParseErrors &Errors = Run.Errors;
    if (SDK->learn(Errors, Run.Context))
      return Review::Retry;
    if (task().Compile.IsAlone && Unimplemented.empty()) {
      Unimplemented = findUnimplemented(Run.Context, task().Compile.File);
      if (!Unimplemented.empty())
        return Review::Retry;
    }
    Errors.AreExpected = SDK->isInUse();
    Errors.MissedHeader |= SDK->isInUse();
    if (SDK->isInUse())
      SDK->addGaps(Errors);
    return Review::Accept;
  }

  bool start() override {
    Unimplemented.clear();
    SDK.emplace(task().Compile.File, task().Options.Root);
    return task().Compile.LacksSDK;
  }

private:
  std::optional<StandInSDK> SDK;
  /// The classes for which an @implementation is added to the file.
  std::set<std::string> Unimplemented;
};
} // namespace

std::unique_ptr<Strategy> makeWithoutSDKStrategy() {
  return std::make_unique<WithoutSDKStrategy>();
}

} // namespace padlint
