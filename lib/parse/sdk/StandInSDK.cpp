// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/sdk/StandInSDK.h"
#include "ast/ParseErrors.h"
#include "ast/Places.h"
#include "ast/UnknownMacros.h"
#include "lex/RawTokens.h"
#include "parse/sdk/HeaderFinder.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace padlint {

static constexpr StringRef Declarations =
#include "StandInSDK.objc.inc"
    ;

namespace {
class MissingHeaderSkipper final : public PPCallbacks {
public:
  explicit MissingHeaderSkipper(std::function<void(StringRef, bool)> Note)
      : Note(std::move(Note)) {}

  bool FileNotFound(StringRef Name) override;
  const Preprocessor *Macros = nullptr;

private:
  std::function<void(StringRef, bool)> Note;
};
} // namespace

bool MissingHeaderSkipper::FileNotFound(StringRef Name) {
  // The callback is not told how the name was written, but the line shows it.
  const auto *File = static_cast<const Lexer *>(Macros->getCurrentFileLexer());
  const StringRef Read = File->getBuffer().take_front(
      File->getBufferLocation() - File->getBuffer().begin());
  Note(Name,
       Read.take_back(Name.size() + 80).contains(("\"" + Name + "\"").str()));
  return true;
}

StandInSDK::StandInSDK(std::string MainFile, std::string Root)
    : MainFile(std::move(MainFile)), Root(std::move(Root)) {}

std::string StandInSDK::prelude() const {
  std::string Text = Declarations.str();
  for (unsigned Major = 2; Major <= 26; ++Major)
    for (unsigned Minor = 0; Minor <= (Major == 10 ? 15U : 7U); ++Minor)
      for (const StringRef System : {"IPHONE", "MAC", "TVOS", "WATCHOS"})
        Text += formatv("#define __{0}_{1}_{2} {3}\n", System, Major, Minor,
                        (Major * 10000) + (Minor * 100));
  for (const auto &[Name, Meaning] : Macros)
    Text += formatv("#define {0}(...) {1}\n", Name, Meaning);
  for (const std::string &Name : Protocols)
    Text += formatv("@protocol {0}\n@end\n", Name);
  for (const std::string &Name : Pointees)
    Text += formatv("PADLINT_UNKNOWN_POINTEE({0})\n", Name);
  for (const std::string &Name : Classes)
    Text += formatv("@interface {0} : NSObject\n@end\n", Name);
  return Text;
}

void StandInSDK::attach(CompilerInvocation &Invocation, FileSystem &Files) {
  const std::string Headers = (BuiltinFolder + "/include").str();
  const bool IsMac = llvm::Triple(Invocation.getTargetOpts().Triple).isMacOSX();
  if (!Finder)
    Finder = findHeadersByName(
        Files, {Headers,
                MainFile,
                Root,
                {"Foundation", "CoreFoundation", "CoreGraphics", "QuartzCore",
                 "WebKit", IsMac ? "AppKit" : "UIKit"}});
  Files = Finder;
  HeaderSearchOptions &Search = Invocation.getHeaderSearchOpts();
  Search.AddPath(Headers, frontend::Angled, /*IsFramework=*/false,
                 /*IgnoreSysRoot=*/true);
  if (!InUse)
    return;
  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  const std::string Path = (BuiltinFolder + "/StandInSDK.h").str();
  Options.Includes.insert(Options.Includes.begin(), Path);
  Options.addRemappedFile(
      Path, llvm::MemoryBuffer::getMemBufferCopy(prelude(), Path).release());
}

void StandInSDK::watch(Preprocessor &Reader) {
  MissingHeaders.clear();
  auto Skipper = std::make_unique<MissingHeaderSkipper>(
      [this](StringRef Name, bool IsQuoted) {
        MissedHeader = true;
        if (IsQuoted && !Name.contains('/'))
          MissingHeaders.insert(Name.str());
      });
  Skipper->Macros = &Reader;
  Reader.addPPCallbacks(std::move(Skipper));
}

/// Whether a `*` follows, perhaps after type arguments or a qualifier.
static bool isFollowedByStar(RawTokens &Tokens) {
  int Angles = 0;
  while (const RawToken Token = Tokens.next()) {
    if (Token.is(tok::less))
      ++Angles;
    else if (Angles > 0 && !Token.is(tok::semi))
      Angles -= Token.is(tok::greater) + (2 * Token.is(tok::greatergreater));
    else if (Token.Text != "const")
      return Token.is(tok::star);
  }
  return false;
}

bool StandInSDK::learn(const ParseErrors &Errors, const ASTContext &Context) {
  const size_t Before = knowledge();
  const bool IsObjC = Context.getLangOpts().ObjC;
  // Code that relies on a prefix header, or on modules, names no header.
  auto LacksFoundation = [&] {
    const auto Root = Context.getTranslationUnitDecl()->lookup(
        &Context.Idents.get("NSObject"));
    return IsObjC && Root.empty() &&
           (Errors.has(diag::err_undef_superclass) ||
            Errors.has(diag::err_atimport));
  };
  if (!InUse) {
    InUse = MissedHeader || LacksFoundation();
    return InUse;
  }

  const SourceManager &Sources = Context.getSourceManager();
  // Left undefined, such a macro can swallow the @end and the classes after it.
  const FileID Main = Sources.getMainFileID();
  for (const UnknownMacro &Use :
       findUnknownMacros(Context, {Sources.getLocForStartOfFile(Main),
                                   Sources.getLocForEndOfFile(Main)}))
    if (Use.InImplementation)
      Macros.try_emplace(Use.Name.str(),
                         Use.HasBody ? "- (void)padlintMethod" : "");
  for (const ParseError &E : Errors.all()) {
    if (E.Loc.isInvalid())
      continue;
    const auto [File, Offset] = Sources.getDecomposedLoc(E.Loc);
    RawTokens Tokens(Sources.getBufferData(File), Offset);
    const RawToken Name = Tokens.next();
    if (!Name.isWord() || Context.Idents.get(Name.Text).hadMacroDefinition())
      continue;
    const auto Declared = Context.getTranslationUnitDecl()->lookup(
        &Context.Idents.get(Name.Text));
    if (E.Id == diag::err_undeclared_protocol ||
        E.Id == diag::err_objc_type_arg_missing)
      Protocols.insert(Name.Text.str());
    else if (llvm::is_contained<unsigned>(
                 {diag::err_undef_superclass, diag::err_forward_superclass,
                  diag::err_undef_interface,
                  diag::err_category_forward_interface},
                 E.Id))
      Classes.insert(Name.Text.str());
    else if (Declared.empty() &&
             llvm::is_contained<unsigned>({diag::err_unknown_typename,
                                           diag::err_expected_type,
                                           diag::err_no_template},
                                          E.Id) &&
             isFollowedByStar(Tokens))
      Pointees.insert(Name.Text.str());
  }
  return knowledge() > Before;
}

void StandInSDK::report(StringRef Assumed, Program &Into) const {
  if (!Assumed.empty())
    Into.Notices.insert(formatv(
        "assumed {0}{1}", Assumed,
        InUse ? ", and padlint's own declarations in place of an SDK" : ""));
  else if (InUse)
    Into.Notices.insert(
        "found no Apple SDK, and used padlint's own declarations");
  for (const std::string &Name : MissingHeaders)
    Into.Problems.insert(
        {because(Code::MissingHeader, "'" + Name + "' file not found"),
         {relativeTo(MainFile, Root)}});
}

} // namespace padlint
