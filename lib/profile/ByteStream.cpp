// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "profile/ByteStream.h"
#include "model/Text.h"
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

private:
  Expected<StringRef> read() override {
    Expected<size_t> Length = fs::readNativeFile(File, Piece);
    if (!Length)
      return Length.takeError();
    return StringRef(Piece.data(), *Length);
  }

  fs::file_t File;
  std::vector<char> Piece = std::vector<char>(PieceSize);
};

/// The loop that both compressions share.
class Unpacker : public ByteStream {
public:
  explicit Unpacker(std::unique_ptr<ByteStream> Source)
      : Source(std::move(Source)) {}
  Unpacker(const Unpacker &) = delete;
  Unpacker &operator=(const Unpacker &) = delete;

protected:
  StringRef Packed;
  std::vector<char> Piece = std::vector<char>(PieceSize);
  bool IsAtFrameEnd = false;

private:
  Expected<StringRef> read() final {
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
      IsCutShort = IsDrained && !*Length;
      if (*Length || IsCutShort)
        return StringRef(Piece.data(), *Length);
    }
  }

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

Expected<StringRef> ByteStream::next() {
  return Peeked.empty() ? read() : std::exchange(Peeked, {});
}

Expected<StringRef> ByteStream::peek() {
  if (Error Failure = next().moveInto(Peeked))
    return Failure;
  if (Peeked.empty() && IsCutShort)
    return cutShort();
  return Peeked;
}

Error ByteStream::forEachLine(
    llvm::function_ref<Error(StringRef, uint64_t)> Read) {
  constexpr size_t LongestLine = size_t{16} << 20;
  uint64_t Number = 0;
  auto Give = [&](StringRef Line) {
    Line.consume_back("\r");
    ++Number;
    return Read(Number == 1 ? withoutBOM(Line) : Line, Number);
  };
  // The start of a line that the last piece cut.
  std::string Carried;
  for (StringRef Piece;;) {
    if (Error Failure = next().moveInto(Piece))
      return Failure;
    if (Piece.empty())
      break;
    for (size_t End = 0; (End = Piece.find('\n')) != StringRef::npos;
         Piece = Piece.drop_front(End + 1)) {
      const StringRef Line = Piece.take_front(End);
      if (Error Failure = Give(Carried.empty() ? Line : Carried += Line))
        return Failure;
      Carried.clear();
    }
    Carried += Piece;
    if (Carried.size() > LongestLine)
      return createStringError(
          "the profile has a line of over 16 MiB; record it again");
  }
  EndsWithinLine = !Carried.empty();
  return EndsWithinLine ? Give(Carried) : Error::success();
}

Expected<std::string> ByteStream::readAll() {
  constexpr size_t LargestFile = size_t{1} << 30;
  std::string Text;
  for (StringRef Piece; Text.size() <= LargestFile; Text += Piece) {
    if (Error Failure = next().moveInto(Piece))
      return Failure;
    if (Piece.empty())
      return Text;
  }
  return createStringError("a profile of this kind may have 1 GiB; record it "
                           "with shorter stacks, or with heaptrack");
}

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
