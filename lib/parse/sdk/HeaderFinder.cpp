// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "parse/sdk/HeaderFinder.h"
#include "toolchain/FileTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace path = llvm::sys::path;
namespace vfs = llvm::vfs;

bool isSDKHeader(StringRef Name) {
  static constexpr StringRef Stems =
      " Availability AvailabilityInternal AvailabilityMacros Block "
      "ConditionalMacros MacTypes TargetConditionals asl assert ctype dirent "
      "dlfcn err errno execinfo fcntl ifaddrs inttypes libgen locale malloc "
      "math memory netdb "
      "notify pthread poll pwd regex sched search semaphore setjmp signal "
      "sqlite3 stdio stdlib string strings syslog "
      "termios time unistd util wchar xlocale zlib ";
  return Name.consume_back(".h") && Stems.contains((" " + Name + " ").str());
}

namespace {
class HeaderFinder final : public vfs::ProxyFileSystem {
public:
  HeaderFinder(padlint::FileSystem Files, HeaderMap Map)
      : ProxyFileSystem(std::move(Files)), Map(std::move(Map)) {}

  llvm::ErrorOr<vfs::Status> status(const Twine &Path) override {
    return holderOf(Path.str()).status(Path);
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    return holderOf(Path.str()).openFileForRead(Path);
  }

private:
  vfs::FileSystem &holderOf(StringRef Path);
  std::optional<std::string> find(StringRef Spelling);
  void index();

  HeaderMap Map;
  vfs::InMemoryFileSystem Forwarders;
  /// By file name in lower case, since Apple's file systems ignore case. Filled
  /// when it is first needed.
  llvm::StringMap<std::vector<std::string>> Headers;
  bool Indexed = false;
};
} // namespace

void HeaderFinder::index() {
  // The root may be a home folder.
  constexpr unsigned MostEntries = 200'000;
  const StringRef Top = isUnder(Map.MainFile, Map.Root)
                            ? StringRef(Map.Root)
                            : path::parent_path(Map.MainFile);
  std::error_code Failure;
  unsigned Count = 0;
  for (vfs::recursive_directory_iterator It(getUnderlyingFS(), Top, Failure),
       End;
       It != End && ++Count < MostEntries; It.increment(Failure)) {
    const StringRef Name = path::filename(It->path());
    if (Name.starts_with("."))
      It.no_push();
    else if (isCFamily(Name) ||
             llvm::is_contained({".def", ".inc", ".inl", ".ipp", ".pch"},
                                path::extension(Name)))
      Headers[Name.lower()].push_back(It->path().str());
  }
}

static ptrdiff_t countShared(auto A, auto B) {
  return std::distance(
      A.begin(), std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first);
}

std::optional<std::string> HeaderFinder::find(StringRef Spelling) {
  if (!std::exchange(Indexed, true))
    index();
  const auto Found = Headers.find(path::filename(Spelling).lower());
  if (Found == Headers.end())
    return std::nullopt;
  const std::string &Best =
      *llvm::max_element(Found->second, [&](StringRef A, StringRef B) {
        auto Merit = [&](StringRef Path) {
          return std::tuple(Path.ends_with(Spelling),
                            countShared(Path, StringRef(Map.MainFile)), Path);
        };
        return Merit(A) < Merit(B);
      });
  // A name like `time.h` or `sys/types.h` is more likely the C library's.
  if (isSDKHeader(Spelling) ||
      (llvm::none_of(Spelling, llvm::isUpper) && Spelling.contains('/') &&
       !StringRef(Best).ends_with(Spelling)))
    return std::nullopt;
  return Best;
}

vfs::FileSystem &HeaderFinder::holderOf(StringRef Path) {
  if (!isUnder(Path, Map.Folder))
    return getUnderlyingFS();
  if (!path::has_extension(Path))
    Forwarders.addFile(Path, 0, llvm::MemoryBuffer::getMemBuffer(""),
                       std::nullopt, std::nullopt,
                       llvm::sys::fs::file_type::directory_file);
  else if (llvm::is_contained(Map.Frameworks, path::stem(Path)) &&
           path::stem(Path) == path::filename(path::parent_path(Path)))
    Forwarders.addFile(
        Path, 0,
        llvm::MemoryBuffer::getMemBuffer("#include <the-missing-sdk>\n"));
  else if (const std::optional<std::string> Header =
               find(relativeTo(Path, Map.Folder)))
    // The folder is searched last, as a system folder. The line marker keeps
    // the project's header from becoming a system header too.
    Forwarders.addFile(
        Path, 0,
        llvm::MemoryBuffer::getMemBufferCopy("# 1 \"header map\"\n#import \"" +
                                             *Header + "\"\n"));
  return Forwarders;
}

FileSystem findHeadersByName(FileSystem Files, HeaderMap Map) {
  return llvm::makeIntrusiveRefCnt<HeaderFinder>(std::move(Files),
                                                 std::move(Map));
}

} // namespace padlint
