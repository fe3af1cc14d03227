// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Every difference between the versions of Clang that padlint is built on.

#ifndef PADLINT_COMPAT_COMPAT_H
#define PADLINT_COMPAT_COMPAT_H

#include "clang/AST/ASTContext.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"

#if CLANG_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Options/Options.h"
#define PADLINT_TIDY_REGISTRY_HEADER "clang-tidy/ClangTidyModule.h"
#else
#include "clang/Driver/Options.h"
#define PADLINT_TIDY_REGISTRY_HEADER "clang-tidy/ClangTidyModuleRegistry.h"
#endif

namespace padlint::compat {

#if CLANG_VERSION_MAJOR >= 22
namespace options = clang::options;
using clang::getDriverOptTable;
#else
namespace options = clang::driver::options;
using clang::driver::getDriverOptTable;
#endif

/// An engine for the time before there is a compiler.
struct DriverDiagnostics {
  explicit DriverDiagnostics(clang::DiagnosticConsumer &Errors)
      : Engine(new clang::DiagnosticsEngine(new clang::DiagnosticIDs, Options,
                                            &Errors,
                                            /*ShouldOwnClient=*/false)) {}

#if CLANG_VERSION_MAJOR >= 22
  auto forPreamble() const { return Engine; }
#else
  clang::DiagnosticsEngine &forPreamble() const { return *Engine; }
#endif

#if CLANG_VERSION_MAJOR >= 21
  clang::DiagnosticOptions Options;
#else
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> Options =
      new clang::DiagnosticOptions;
#endif
  llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> Engine;
};

inline bool isKnownTarget(clang::DiagnosticsEngine &Diagnostics,
                          const clang::TargetOptions &Options) {
#if CLANG_VERSION_MAJOR >= 21
  clang::TargetOptions Copy = Options;
#else
  const auto Copy = std::make_shared<clang::TargetOptions>(Options);
#endif
  return llvm::IntrusiveRefCntPtr(
             clang::TargetInfo::CreateTargetInfo(Diagnostics, Copy))
      .get();
}

inline uint64_t bitWidth(const clang::FieldDecl &Field) {
#if CLANG_VERSION_MAJOR >= 20
  return Field.getBitWidthValue();
#else
  return Field.getBitWidthValue(Field.getASTContext());
#endif
}

#if CLANG_VERSION_MAJOR >= 21
inline bool usesMicrosoftLayout(const clang::TargetInfo &Info) {
  return Info.hasMicrosoftRecordLayout();
}

inline uint64_t widestBitFieldContainer(const clang::TargetInfo &Info) {
  return Info.getLargestOverSizedBitfieldContainer();
}
#else
inline bool usesMicrosoftLayout(const clang::TargetInfo &Info) {
  return Info.getCXXABI().isMicrosoft();
}

inline uint64_t widestBitFieldContainer(const clang::TargetInfo &) {
  return 64;
}
#endif

inline std::unique_ptr<clang::CompilerInstance>
makeCompiler(std::shared_ptr<clang::CompilerInvocation> Invocation,
             const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
             clang::DiagnosticConsumer &Errors) {
#if CLANG_VERSION_MAJOR >= 21
  auto Compiler =
      std::make_unique<clang::CompilerInstance>(std::move(Invocation));
#else
  auto Compiler = std::make_unique<clang::CompilerInstance>();
  Compiler->setInvocation(std::move(Invocation));
#endif
  auto ReportTo = [&](clang::DiagnosticConsumer &Consumer) {
#if CLANG_VERSION_MAJOR == 20 || CLANG_VERSION_MAJOR == 21
    Compiler->createDiagnostics(*Files, &Consumer, /*ShouldOwnClient=*/false);
#else
    Compiler->createDiagnostics(&Consumer, /*ShouldOwnClient=*/false);
#endif
  };
  clang::IgnoringDiagConsumer Ignored;
#if CLANG_VERSION_MAJOR >= 22
  Compiler->createVirtualFileSystem(Files, &Ignored);
  ReportTo(Errors);
  Compiler->createFileManager();
#else
  ReportTo(Ignored);
  Compiler->createFileManager(clang::createVFSFromCompilerInvocation(
      Compiler->getInvocation(), Compiler->getDiagnostics(), Files));
  ReportTo(Errors);
#endif
  return Compiler;
}

} // namespace padlint::compat

#endif // PADLINT_COMPAT_COMPAT_H
