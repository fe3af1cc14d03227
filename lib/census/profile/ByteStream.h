// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reads a file piece by piece, through zstd or gzip if it has their header.

#ifndef PADLINT_CENSUS_PROFILE_BYTESTREAM_H
#define PADLINT_CENSUS_PROFILE_BYTESTREAM_H

#include "model/LLVM.h"
#include <memory>

namespace padlint {

class ByteStream {
public:
  static Expected<std::unique_ptr<ByteStream>> open(StringRef Path);
  virtual ~ByteStream() = default;

  /// The next piece, which lasts until the next call. Empty at the end.
  virtual Expected<StringRef> next() = 0;
};

/// The error for a profile that ends too soon.
Error cutShort();

} // namespace padlint

#endif // PADLINT_CENSUS_PROFILE_BYTESTREAM_H
