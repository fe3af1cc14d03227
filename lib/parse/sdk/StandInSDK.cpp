// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/sdk/StandInSDK.h"
#include "ast/ParseErrors.h"
#include "ast/Places.h"
#include "lex/RawTokens.h"
#include "parse/sdk/ConditionWatcher.h"
#include "parse/sdk/HeaderFinder.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace padlint {

static constexpr StringRef Declarations =
#include "StandInSDK.objc.inc"
    ;

static constexpr StringRef FrameworkTypes =
#include "Frameworks.objc.inc"
    ;

static constexpr StringRef LibraryTypes =
#include "StandardLibrary.objcxx.inc"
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

/// Whether the project takes code from a package manager. A checkout has the
/// list of packages, and often not the packages.
static bool hasDependencies(StringRef File, StringRef Root,
                            llvm::vfs::FileSystem &Files) {
  for (StringRef Folder = llvm::sys::path::parent_path(File); !Folder.empty();
       Folder = llvm::sys::path::parent_path(Folder)) {
    for (const StringRef List :
         {"Podfile", "Cartfile", "Package.resolved", ".gitmodules"})
      if (Files.exists(absoluteFrom(List, Folder)))
        return true;
    if (Folder == Root)
      break;
  }
  return false;
}

/// Whether the missing header \p Name may have an extension, and so ivars, for
/// a class of the main file. Another project's header does not know that class,
/// and the one that Xcode generates for Swift has only categories for it.
bool StandInSDK::mayExtendClass(StringRef Name) const {
  if (Name.contains('/') || !Name.contains('.') || isSDKHeader(Name) ||
      Name.ends_with("-Swift.h"))
    return false;
  return Name.starts_with(llvm::sys::path::stem(MainFile)) ||
         !hasDependencies(MainFile, Root, *Finder);
}

/// Such as `__IPHONE_13_4`.
static std::string defineVersions() {
  std::string Text;
  for (unsigned Major = 1; Major <= 26; ++Major) {
    for (unsigned Minor = 0; Minor <= (Major == 10 ? 16U : 7U); ++Minor) {
      const unsigned Version = (Major * 10000) + (Minor * 100);
      const unsigned OnMac =
          Major == 10 && Minor < 10 ? 1000 + (Minor * 10) : Version;
      for (const StringRef System : {"IPHONE", "TVOS", "VISIONOS", "WATCHOS"})
        Text += formatv("#define __{0}_{1}_{2} {3}\n", System, Major, Minor,
                        Version);
      if (Major >= 10)
        for (const StringRef Prefix :
             {"__MAC", Major == 10 ? "MAC_OS_X_VERSION" : "MAC_OS_VERSION"})
          Text +=
              formatv("#define {0}_{1}_{2} {3}\n", Prefix, Major, Minor, OnMac);
    }
  }
  return Text;
}

std::string StandInSDK::prelude() const {
  std::string Text = (Declarations + FrameworkTypes).str() + defineVersions();
  if (NeedsLibrary)
    Text += LibraryTypes;
  for (const auto &[Name, Use] : Macros)
    Text += formatv(
        "#define {0}{1} {2}\n", Name, Use.HasArguments ? "(...)" : "",
        Use.Is == UnknownMacro::MethodHead ? "- (void)padlintMethod" : "");
  for (const std::string &Name : Values)
    if (Objects.contains(Name))
      Text += formatv("typedef id {0};\n", Name);
    else if (!Classes.contains(Name))
      Text += formatv("typedef enum __attribute__((annotate(\"{0}\"))) {1} : "
                      "long {{ Padlint{1} } {1};\n",
                      UnknownTypeMark, Name);
  for (const std::string &Name : Protocols)
    Text += formatv("@protocol {0}\n@end\n", Name);
  for (const std::string &Name : Pointees)
    if (!Values.contains(Name))
      Text += formatv("PADLINT_UNKNOWN_POINTEE({0})\n", Name);
  for (const std::string &Name : Classes)
    Text += formatv("@interface {0} : NSObject\n@end\n", Name);
  return Text;
}

void StandInSDK::attach(CompilerInvocation &Invocation, FileSystem &Files) {
  const std::string Headers = (BuiltinFolder + "/include").str();
  const bool IsMac = llvm::Triple(Invocation.getTargetOpts().Triple).isMacOSX();
  if (!Finder)
    Finder = findHeadersByName(Files,
                               {Headers,
                                MainFile,
                                Root,
                                {"AVFoundation", "Accelerate",
                                 "CoreData",     "CoreFoundation",
                                 "CoreGraphics", "CoreImage",
                                 "CoreLocation", "CoreMedia",
                                 "CoreText",     "CoreVideo",
                                 "Foundation",   "ImageIO",
                                 "MapKit",       "Metal",
                                 "Photos",       "QuartzCore",
                                 "Security",     "SystemConfiguration",
                                 "WebKit",       IsMac ? "AppKit" : "UIKit"}});
  Files = Finder;
  HeaderSearchOptions &Search = Invocation.getHeaderSearchOpts();
  Search.AddPath(Headers, frontend::After, /*IsFramework=*/false,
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
        MissedLibrary |= Name.find_first_of("./") == StringRef::npos;
        if (IsQuoted && mayExtendClass(Name))
          MissingHeaders.insert(Name.str());
      });
  Skipper->Macros = &Reader;
  Reader.addPPCallbacks(std::move(Skipper));

  auto Watcher = std::make_unique<ConditionWatcher>(Reader);
  Conditions = Watcher.get();
  Reader.addPPCallbacks(std::move(Watcher));
}

void StandInSDK::addGaps(ParseErrors &Errors) {
  Conditions->finish(Errors);
  Errors.Unknown.MissingHeaders = MissingHeaders;
  for (const auto &[Name, Use] : Macros)
    if (Use.Is != UnknownMacro::Attribute)
      Errors.Unknown.GuessedMacros.insert(Name);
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

/// Left undefined, such a macro can swallow the @end and the classes after it.
void StandInSDK::learnMacros(const ParseErrors &Errors,
                             const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  std::set<FileID> Files;
  for (const ParseError &E : Errors.all())
    if (E.Loc.isValid())
      Files.insert(Sources.getFileID(E.Loc));
  for (const FileID File : Files)
    for (const UnknownMacro &Use :
         findUnknownMacros(Context, {Sources.getLocForStartOfFile(File),
                                     Sources.getLocForEndOfFile(File)}))
      Macros.try_emplace(Use.Name.str(), Use);
}

void StandInSDK::learnName(const ParseError &E, const ASTContext &Context) {
  const SourceManager &Sources = Context.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(E.Loc);
  RawTokens Tokens(Sources.getBufferData(File), Offset);
  auto IsOneOf = [&](std::initializer_list<unsigned> Ids) {
    return llvm::is_contained(Ids, E.Id);
  };

  if (IsOneOf({diag::err_objc_property_requires_object})) {
    for (RawToken Token = Tokens.next(); Token && !Token.is(tok::semi);
         Token = Tokens.next())
      if (Values.contains(Token.Text.str())) {
        Objects.insert(Token.Text.str());
        break;
      }
    return;
  }

  const RawToken Word = Tokens.next();
  const std::string Name = Word.Text.str();
  if (!Word.isWord() || Macros.contains(Name) ||
      Context.Idents.get(Name).hadMacroDefinition())
    return;
  const bool IsDeclared = !Context.getTranslationUnitDecl()
                               ->lookup(&Context.Idents.get(Name))
                               .empty();
  if (IsOneOf(
          {diag::err_undeclared_protocol, diag::err_objc_type_arg_missing})) {
    Protocols.insert(Name);
  } else if (IsOneOf({diag::err_undef_superclass, diag::err_forward_superclass,
                      diag::err_undef_interface,
                      diag::err_category_forward_interface})) {
    Classes.insert(Name);
  } else if (!IsDeclared &&
             IsOneOf({diag::err_unknown_typename, diag::err_expected_type,
                      diag::err_no_template,
                      diag::err_ident_list_in_fn_declaration})) {
    if (isFollowedByStar(Tokens))
      Pointees.insert(Name);
    else if (!IsOneOf({diag::err_no_template}))
      Values.insert(Name);
  }
}

bool StandInSDK::learn(const ParseErrors &Errors, const ASTContext &Context) {
  const size_t Before = knowledge();
  // Code that relies on a prefix header, or on modules, names no header.
  auto LacksFoundation = [&] {
    const auto Root = Context.getTranslationUnitDecl()->lookup(
        &Context.Idents.get("NSObject"));
    // An #if around the whole file hides its #import too.
    const SourceManager &Sources = Context.getSourceManager();
    if (Root.empty() && Context.getLangOpts().ObjC && Errors.all().empty() &&
        Sources.getBufferData(Sources.getMainFileID()).contains("#import") &&
        llvm::none_of(Context.getTranslationUnitDecl()->decls(),
                      [&](const Decl *D) {
                        return Sources.isInMainFile(D->getLocation());
                      }))
      return true;
    return Root.empty() && llvm::any_of(Errors.all(), [](const ParseError &E) {
             return llvm::is_contained<unsigned>(
                 {diag::err_atimport, diag::err_undef_interface,
                  diag::err_undef_superclass, diag::err_unknown_typename},
                 E.Id);
           });
  };
  NeedsLibrary = MissedLibrary && Context.getLangOpts().CPlusPlus;
  if (!InUse) {
    InUse = MissedHeader || LacksFoundation();
    return InUse;
  }

  learnMacros(Errors, Context);
  // An unknown macro reads like an unknown type, so macros are settled first.
  if (knowledge() == Before)
    for (const ParseError &E : Errors.all())
      if (E.Loc.isValid())
        learnName(E, Context);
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
