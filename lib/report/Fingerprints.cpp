// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "report/Fingerprints.h"
#include "model/Encoding.h"
#include "model/Text.h"
#include "llvm/Support/ConvertUTF.h"

namespace padlint {

std::vector<std::string> fingerprint(ArrayRef<Finding> Findings) {
  std::vector<std::string> Prints;
  std::map<uint64_t, unsigned> Occurrences;
  for (const Finding &F : Findings) {
    const uint64_t Identity =
        stableHash(nameOf(F.Broken).str(), F.Where.File, F.Subject);
    Prints.push_back(
        formatv("{0:x-16}:{1}", Identity, ++Occurrences[Identity]));
  }
  return Prints;
}

/// The hash is a polynomial over the 100 UTF-16 code units from the start of
/// the line, leaving out blanks. The text ends in U+FFFF, and then in zeros.
std::vector<std::string> hashLines(StringRef Text) {
  constexpr size_t Window = 100;
  constexpr uint64_t Base = 37;
  SmallVector<llvm::UTF16, 0> Units;
  std::vector<size_t> Starts;
  for (const StringRef Line : splitLines(Text)) {
    Starts.push_back(Units.size());
    // The conversion drops no byte order mark, and nor does the action.
    SmallVector<llvm::UTF16, 128> Own;
    llvm::convertUTF8ToUTF16String(asUTF8(Line), Own);
    llvm::copy_if(Own, std::back_inserter(Units),
                  [](llvm::UTF16 Unit) { return Unit != ' ' && Unit != '\t'; });
    Units.push_back('\n');
  }
  Units.back() = 0xFFFF;
  Units.append(Window, 0);

  std::vector<std::string> Hashes;
  std::map<uint64_t, unsigned> Occurrences;
  for (const size_t Start : Starts) {
    uint64_t Hash = 0;
    for (const llvm::UTF16 Unit : ArrayRef(Units).slice(Start, Window))
      Hash = (Hash * Base) + Unit;
    Hashes.push_back(formatv("{0:x-}:{1}", Hash, ++Occurrences[Hash]));
  }
  return Hashes;
}

} // namespace padlint
