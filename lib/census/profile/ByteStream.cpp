// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "census/profile/ByteStream.h"
#include "llvm/Support/FileSystem.h"
#include <zlib.h>
#include <zstd.h>

namespace padlint {

namespace fs = llvm::sys::fs;

static constexpr size_t PieceSize = size_t{1} << 17;

Error cutShort() {
  return createStringError(
      "the profile is cut short; copy it whole, or record it "
      "again and let the profiler finish");
}

static Error damaged(StringRef Why) {
  return createStringError("the profile is damaged (" + Why +
                           "); record it again");
}

namespace {

class FileStream final : public ByteStream {
public:
  explicit FileStream(fs::file_t File) : File(File) {}
  FileStream(const FileStream &) = delete;
  FileStream &operator=(const FileStream &) = delete;
  ~FileStream() override { std::ignore = fs::closeFile(File); }

  Expected<StringRef> next() override {
    if (!Peeked.empty())
      return std::exchange(Peeked, {});
    Expected<size_t> Length = fs::readNativeFile(File, Piece);
    if (!Length)
      return Length.takeError();
    return StringRef(Piece.data(), *Length);
  }

  /// What next() will return. The file may be a pipe, which cannot seek.
  Expected<StringRef> peek() {
    if (Error Failure = next().moveInto(Peeked))
      return Failure;
    return Peeked;
  }

private:
  fs::file_t File;
  std::vector<char> Piece = std::vector<char>(PieceSize);
  StringRef Peeked;
};

/// The loop that both compressions share.
class Unpacker : public ByteStream {
public:
  explicit Unpacker(std::unique_ptr<ByteStream> Source)
      : Source(std::move(Source)) {}
  Unpacker(const Unpacker &) = delete;
  Unpacker &operator=(const Unpacker &) = delete;

  Expected<StringRef> next() final {
    for (;;) {
      if (Packed.empty())
        if (Error Failure = Source->next().moveInto(Packed))
          return Failure;
      const bool IsDrained = Packed.empty();
      if (IsDrained && IsAtFrameEnd)
        return StringRef();
      Expected<size_t> Length = unpack();
      if (!Length)
        return Length.takeError();
      if (*Length)
        return StringRef(Piece.data(), *Length);
      if (IsDrained)
        return cutShort();
    }
  }

protected:
  StringRef Packed;
  std::vector<char> Piece = std::vector<char>(PieceSize);
  bool IsAtFrameEnd = false;

private:
  /// Takes from Packed, fills Piece and sets IsAtFrameEnd. Returns the length.
  virtual Expected<size_t> unpack() = 0;

  std::unique_ptr<ByteStream> Source;
};

class ZstdStream final : public Unpacker {
public:
  using Unpacker::Unpacker;
  ~ZstdStream() override { ZSTD_freeDStream(State); }

private:
  Expected<size_t> unpack() override {
    ZSTD_inBuffer In{Packed.data(), Packed.size(), 0};
    ZSTD_outBuffer Out{Piece.data(), Piece.size(), 0};
    const size_t Status = ZSTD_decompressStream(State, &Out, &In);
    if (ZSTD_isError(Status))
      return damaged(ZSTD_getErrorName(Status));
    Packed = Packed.drop_front(In.pos);
    IsAtFrameEnd = Status == 0;
    return Out.pos;
  }

  ZSTD_DStream *State = ZSTD_createDStream();
};

class GzipStream final : public Unpacker {
public:
  explicit GzipStream(std::unique_ptr<ByteStream> Source)
      : Unpacker(std::move(Source)) {
    constexpr int ExpectGzipHeader = 16;
    inflateInit2(&State, MAX_WBITS + ExpectGzipHeader);
  }
  ~GzipStream() override { inflateEnd(&State); }

private:
  Expected<size_t> unpack() override {
    if (IsAtFrameEnd)
      inflateReset(&State);
    State.next_in = const_cast<Bytef *>(Packed.bytes_begin());
    State.avail_in = Packed.size();
    State.next_out = reinterpret_cast<Bytef *>(Piece.data());
    State.avail_out = Piece.size();
    const int Status = inflate(&State, Z_NO_FLUSH);
    if (Status != Z_OK && Status != Z_STREAM_END && Status != Z_BUF_ERROR)
      return damaged(zError(Status));
    Packed = Packed.take_back(State.avail_in);
    IsAtFrameEnd = Status == Z_STREAM_END;
    return Piece.size() - State.avail_out;
  }

  z_stream State{};
};

} // namespace

Expected<std::unique_ptr<ByteStream>> ByteStream::open(StringRef Path) {
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  auto Plain = std::make_unique<FileStream>(*File);
  Expected<StringRef> Start = Plain->peek();
  if (!Start)
    return Start.takeError();
  if (Start->starts_with("\x28\xB5\x2F\xFD"))
    return std::make_unique<ZstdStream>(std::move(Plain));
  if (Start->starts_with("\x1F\x8B"))
    return std::make_unique<GzipStream>(std::move(Plain));
  return Plain;
}

} // namespace padlint
