// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// An index of the words in the text that no parse has read. It knows which
/// names that text uses, and makes no guess at what it does with them.

#ifndef PADLINT_WORKSPACE_UNPARSEDTEXT_H
#define PADLINT_WORKSPACE_UNPARSEDTEXT_H

#include "facts/Program.h"
#include "lex/RawTokens.h"
#include "model/SourceNotes.h"
#include "workspace/Macros.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace padlint {

/// The start of some text that was not parsed.
struct UnparsedPlace {
  StringRef File;
  unsigned Position = 0;
  /// Why it was not, as Code::InBranch tells.
  Code Why = Code::InBranch;

  auto operator<=>(const UnparsedPlace &Other) const {
    return std::tuple(std::string_view(File), Position) <=>
           std::tuple(std::string_view(Other.File), Other.Position);
  }
  bool operator==(const UnparsedPlace &) const = default;
};

/// Whether the text of \p File can mean what is declared in \p Home.
using SightTest = std::function<bool(StringRef File, StringRef Home)>;

class UnparsedText {
public:
  struct Occurrence {
    /// In the file that was indexed.
    unsigned Position = 0;
    /// It follows `.` or `->`.
    bool IsMember = false;
    /// The text that may do anything with the name. A macro's other definition
    /// may be in another file.
    UnparsedPlace Cause;
  };
  using Index = llvm::StringMap<SmallVector<Occurrence, 1>>;

  using Reader = std::function<std::optional<StringRef>(StringRef File)>;

  /// Without \p Sees, every macro counts in every file.
  UnparsedText(const Program &Source, Reader Read, SightTest Sees = nullptr);

  std::optional<StringRef> read(StringRef File) const { return Read(File); }
  /// The files that some parse has read.
  std::vector<StringRef> parsedFiles() const;
  bool wasParsed(StringRef File) const { return Unseen.contains(File); }
  const UnseenRange *findRange(StringRef File, unsigned Position) const;

  /// The words in the unparsed text of \p File, which is all of it if no parse
  /// has read it. The words of a macro count where it is used. The empty word
  /// stands for any text.
  const Index &indexOf(StringRef File);

  /// Whether another build may give \p Function another body, because it holds
  /// an inactive branch or because such a branch defines it.
  bool hasOtherBody(const FunctionFacts &Function);

  bool definesFunction(StringRef Name) const {
    return SharedFunctions.contains(Name) ||
           (Omitted && Omitted->contains(Name));
  }

  /// Notes that files which no parse has read define \p Names.
  void addOmittedFunctions(const llvm::StringSet<> &Names) { Omitted = &Names; }

  /// Whether some words may be missing from the indices that were asked for.
  bool isPartial() const { return Budget <= 0; }
  void notePartial() { Budget = 0; }

  Location locate(StringRef File, unsigned Position);

private:
  class Indexer;

  /// Empty for a file that was not parsed.
  ArrayRef<UnseenRange> rangesOf(StringRef File) const;
  void addDefinitions(StringRef File, StringRef Text);

  Reader Read;
  SightTest Sees;
  /// What every reading of a file passes over. Sorted, and without overlaps.
  std::map<StringRef, std::vector<UnseenRange>> Unseen;
  Macros Defined;
  /// Those that the inactive branches of each file define, and of all files.
  llvm::StringMap<llvm::StringSet<>> Functions;
  llvm::StringSet<> SharedFunctions;
  const llvm::StringSet<> *Omitted = nullptr;
  llvm::StringMap<Index> Indices;
  /// How many more words may be indexed. Macros as deep as those of Linux would
  /// give millions for one statement, so they are not followed once it is
  /// spent.
  int64_t Budget = 4'000'000;
  llvm::StringMap<std::vector<unsigned>> LineStarts;
};

} // namespace padlint

#endif // PADLINT_WORKSPACE_UNPARSEDTEXT_H
