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

/// An engine for the time before there is a compiler.
struct DriverDiagnostics {
  explicit DriverDiagnostics(clang::DiagnosticConsumer &Errors)
      : Engine(new clang::DiagnosticsEngine(clang::DiagnosticIDs::create(),
                                            Options, &Errors,
                                            /*ShouldOwnClient=*/false)) {}
  auto forPreamble() const { return Engine; }

  clang::DiagnosticOptions Options;
  llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> Engine;
};

inline bool isKnownTarget(clang::DiagnosticsEngine &Diagnostics,
                          clang::TargetOptions Options) {
  return llvm::IntrusiveRefCntPtr(
             clang::TargetInfo::CreateTargetInfo(Diagnostics, Options))
      .get();
}

inline uint64_t bitWidth(const clang::FieldDecl &Field) {
  return Field.getBitWidthValue();
}

inline bool usesMicrosoftLayout(const clang::TargetInfo &Info) {
  return Info.hasMicrosoftRecordLayout();
}

inline uint64_t widestBitFieldContainer(const clang::TargetInfo &Info) {
  return Info.getLargestOverSizedBitfieldContainer();
}

inline std::unique_ptr<clang::CompilerInstance>
makeCompiler(std::shared_ptr<clang::CompilerInvocation> Invocation,
             const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
             clang::DiagnosticConsumer &Errors) {
  auto Compiler =
      std::make_unique<clang::CompilerInstance>(std::move(Invocation));
  clang::IgnoringDiagConsumer Ignored;
  Compiler->createVirtualFileSystem(Files, &Ignored);
  Compiler->createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  Compiler->createFileManager();
  return Compiler;
}

#else

namespace options = clang::driver::options;
using clang::driver::getDriverOptTable;

struct DriverDiagnostics {
  explicit DriverDiagnostics(clang::DiagnosticConsumer &Errors)
      : Engine(new clang::DiagnosticsEngine(
            new clang::DiagnosticIDs, new clang::DiagnosticOptions, &Errors,
            /*ShouldOwnClient=*/false)) {}
  clang::DiagnosticsEngine &forPreamble() const { return *Engine; }

  llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine> Engine;
};

inline bool isKnownTarget(clang::DiagnosticsEngine &Diagnostics,
                          const clang::TargetOptions &Options) {
  return llvm::IntrusiveRefCntPtr(
             clang::TargetInfo::CreateTargetInfo(
                 Diagnostics, std::make_shared<clang::TargetOptions>(Options)))
      .get();
}

inline uint64_t bitWidth(const clang::FieldDecl &Field) {
  return Field.getBitWidthValue(Field.getASTContext());
}

inline bool usesMicrosoftLayout(const clang::TargetInfo &Info) {
  return Info.getCXXABI().isMicrosoft();
}

inline uint64_t widestBitFieldContainer(const clang::TargetInfo &) {
  return 64;
}

inline std::unique_ptr<clang::CompilerInstance>
makeCompiler(std::shared_ptr<clang::CompilerInvocation> Invocation,
             const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
             clang::DiagnosticConsumer &Errors) {
  auto Compiler = std::make_unique<clang::CompilerInstance>();
  Compiler->setInvocation(std::move(Invocation));
  Compiler->createDiagnostics(new clang::IgnoringDiagConsumer);
  Compiler->createFileManager(clang::createVFSFromCompilerInvocation(
      Compiler->getInvocation(), Compiler->getDiagnostics(), Files));
  Compiler->createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  return Compiler;
}

#endif

} // namespace padlint::compat

#endif // PADLINT_COMPAT_COMPAT_H
