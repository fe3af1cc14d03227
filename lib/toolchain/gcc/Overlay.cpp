// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "toolchain/gcc/Overlay.h"
#include "model/Location.h"
#include "model/Type.h"
#include "llvm/Support/Path.h"

namespace padlint {

namespace vfs = llvm::vfs;

/// Clang's own header has each fast type as narrow as it can be.
static std::string standInStdint() {
  std::string Rename;
  std::string Define;
  for (const StringRef Name : {"int_fast8", "int_fast16", "int_fast32",
                               "uint_fast8", "uint_fast16", "uint_fast32"}) {
    Rename += formatv("#define {0}_t __clang_{0}_t\n", Name);
    Define += formatv("#undef {0}_t\ntypedef __{1}_TYPE__ {0}_t;\n", Name,
                      Name.upper());
  }
  return "#if __STDC_HOSTED__ && __has_include(<stdlib.h>)\n#include_next "
         "<stdint.h>\n#elif !defined(__CLANG_STDINT_H)\n" +
         Rename + "#include_next <stdint.h>\n" + Define + "#endif\n";
}

/// Clang's own header would pass on to newlib's, which GCC never reads.
static constexpr StringRef StandInStdatomic = R"(#include <stdint.h>
#pragma push_macro("__STDC_HOSTED__")
#undef __STDC_HOSTED__
#include_next <stdatomic.h>
#pragma pop_macro("__STDC_HOSTED__")
)";

namespace {

class GCCOverlay final : public vfs::ProxyFileSystem {
public:
  GCCOverlay(const Command &Compile, padlint::FileSystem Files)
      : ProxyFileSystem(std::move(Files)),
        PrivateFolders(Compile.PrivateHeaders) {
    auto Add = [&](StringRef Name, StringRef Text) {
      StandIns.addFile(GCCStandInFolder + "/" + Name, 0,
                       llvm::MemoryBuffer::getMemBufferCopy(Text));
    };
    Add("stdint.h", standInStdint());
    Add("stdatomic.h", StandInStdatomic);
    Add("avr-types.h",
        formatv(
            "typedef long __int24 __attribute__((annotate(\"{0}\")));\ntypedef "
            "unsigned long __uint24 __attribute__((annotate(\"{0}\")));\n",
            AVRInteger24)
            .str());
  }

  llvm::ErrorOr<vfs::Status> status(const Twine &Path) override {
    return holderOf(Path).status(Path);
  }
  bool exists(const Twine &Path) override {
    return static_cast<bool>(status(Path));
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    return holderOf(Path).openFileForRead(Path);
  }

private:
  vfs::FileSystem &holderOf(const Twine &Path);

  std::vector<std::string> PrivateFolders;
  vfs::InMemoryFileSystem StandIns;
};

} // namespace

/// Clang's headers pass on to the next of their name, and GCC's would not
/// parse.
vfs::FileSystem &GCCOverlay::holderOf(const Twine &Path) {
  SmallString<256> Storage;
  const StringRef Name = Path.toStringRef(Storage);
  const bool IsShadowed =
      llvm::is_contained(PrivateFolders, llvm::sys::path::parent_path(Name)) &&
      getUnderlyingFS().exists(resourceFolder() + "/include/" +
                               llvm::sys::path::filename(Name));
  return IsShadowed || Name.starts_with(GCCStandInFolder) ? StandIns
                                                          : getUnderlyingFS();
}

FileSystem withGCCOverlay(const Command &Compile, FileSystem Files) {
  if (!Compile.GCCMajor && Compile.PrivateHeaders.empty())
    return Files;
  return llvm::makeIntrusiveRefCnt<GCCOverlay>(Compile, std::move(Files));
}

} // namespace padlint
