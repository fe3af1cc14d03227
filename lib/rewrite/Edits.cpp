// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "rewrite/Edits.h"
#include "clang/Tooling/Core/Replacement.h"

namespace padlint {

bool overlap(const Edit &A, const Edit &B) {
  return A.File == B.File &&
         (A.Offset == B.Offset || (A.Offset < B.end() && B.Offset < A.end()));
}

std::string applyEdits(StringRef Text, ArrayRef<Edit> Edits, unsigned Origin) {
  std::string Result;
  unsigned Copied = 0;
  for (const Edit &E : Edits) {
    Result += Text.slice(Copied, E.Offset - Origin);
    Result += E.Text;
    Copied = E.end() - Origin;
  }
  return Result += Text.substr(Copied);
}

std::vector<Edit> composeEdits(ArrayRef<Edit> First, ArrayRef<Edit> Second) {
  auto Convert = [](ArrayRef<Edit> Edits) {
    clang::tooling::Replacements Set;
    for (const Edit &E : Edits)
      llvm::cantFail(Set.add({E.File, E.Offset, E.Length, E.Text}));
    return Set;
  };
  std::vector<Edit> Result;
  for (const clang::tooling::Replacement &R :
       Convert(First).merge(Convert(Second))) {
    // Edits that touch are one edit, so that the result can be composed again.
    if (!Result.empty() && Result.back().end() == R.getOffset()) {
      Result.back().Length += R.getLength();
      Result.back().Text += R.getReplacementText();
    } else {
      Result.push_back({R.getFilePath().str(), R.getOffset(), R.getLength(),
                        R.getReplacementText().str()});
    }
  }
  return Result;
}

unsigned Lines::startOf(unsigned Position) const {
  return Text.rfind('\n', Position) + 1;
}

unsigned Lines::nextStart(unsigned Position) const {
  return std::min(Text.find('\n', Position), Text.size() - 1) + 1;
}

unsigned Lines::endOf(unsigned Position) const {
  return std::max<size_t>(
      Position, Text.take_front(nextStart(Position)).rtrim("\r\n").size());
}

StringRef Lines::indentOf(unsigned Position) const {
  return Text.substr(startOf(Position)).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
}

StringRef Lines::lineBreak(unsigned Position) const {
  return Text.take_front(nextStart(Position)).ends_with("\r\n") ? "\r\n" : "\n";
}

} // namespace padlint
