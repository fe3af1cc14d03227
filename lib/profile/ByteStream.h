// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads a file piece by piece, through zstd or gzip if it has their header.

#ifndef PADLINT_PROFILE_BYTESTREAM_H
#define PADLINT_PROFILE_BYTESTREAM_H

#include "model/LLVM.h"
#include <memory>

namespace padlint {

class ByteStream {
public:
  static Expected<std::unique_ptr<ByteStream>> open(StringRef Path);
  virtual ~ByteStream() = default;

  /// The next piece, which lasts until the next call. Empty at the end.
  Expected<StringRef> next();
  /// What next() will return. The file may be a pipe, which cannot seek.
  Expected<StringRef> peek();
  /// Gives \p Read each line without its end, and its number.
  Error forEachLine(llvm::function_ref<Error(StringRef, uint64_t)> Read);
  /// The rest of the file, of which there may be 1 GiB.
  Expected<std::string> readAll();

  /// Whether the compressed data has stopped short of its end.
  bool isCutShort() const { return IsCutShort; }
  bool endsWithinLine() const { return EndsWithinLine; }

protected:
  bool IsCutShort = false;

private:
  virtual Expected<StringRef> read() = 0;

  StringRef Peeked;
  bool EndsWithinLine = false;
};

/// The error for a profile that ends too soon to be of use.
Error cutShort();

} // namespace padlint

#endif // PADLINT_PROFILE_BYTESTREAM_H
