// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// A compact encoding of model values, for identities, workers and the cache.
/// It may change with any build; nothing that users keep is written in it.

#ifndef PADLINT_MODEL_ENCODING_H
#define PADLINT_MODEL_ENCODING_H

#include "model/LLVM.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"
#include <array>
#include <type_traits>

namespace padlint {

// A model value lists its members by calling `IO(key, member)` in `map`. To
// this encoding, `sparse` and `worded` are the same; see JSONArchive.h.

template <typename T>
concept Numeric = std::is_integral_v<T> || std::is_enum_v<T>;

/// The type in which an element of a container is read, before it is inserted.
template <typename Container> struct ElementOf {
  using Type = Container::value_type;
};
template <typename Container>
  requires requires { typename Container::mapped_type; }
struct ElementOf<Container> {
  using Type =
      std::pair<typename Container::key_type, typename Container::mapped_type>;
};

class Encoder {
public:
  template <typename T> void operator()(const char *, const T &Value) {
    write(Value);
  }
  void sparse(const char *, const auto &Value) { write(Value); }
  void worded(const char *, const auto &Value) { write(Value); }

  template <typename T> void write(const T &Value) {
    if constexpr (Numeric<T>) {
      std::array<uint8_t, 10> Digits{};
      const unsigned Length =
          llvm::encodeULEB128(static_cast<uint64_t>(Value), Digits.data());
      Bytes.append(reinterpret_cast<const char *>(Digits.data()), Length);
    } else if constexpr (std::is_same_v<T, std::string>) {
      write(Value.size());
      Bytes += Value;
    } else if constexpr (requires { Value.has_value(); }) {
      write(Value.has_value());
      if (Value)
        write(*Value);
    } else if constexpr (requires { Value.second; }) {
      write(Value.first);
      write(Value.second);
    } else if constexpr (requires { Value.begin(); }) {
      write(Value.size());
      for (const auto &Element : Value)
        write(Element);
    } else {
      // One `map` serves both directions, so it cannot be const.
      const_cast<T &>(Value).map(*this);
    }
  }

  std::string take() { return std::move(Bytes); }

private:
  std::string Bytes;
};

class Decoder {
public:
  explicit Decoder(StringRef Bytes) : Data(Bytes, /*IsLittleEndian=*/true, 8) {}

  template <typename T> void operator()(const char *, T &Value) { read(Value); }
  void sparse(const char *, auto &Value) { read(Value); }
  void worded(const char *, auto &Value) { read(Value); }

  template <typename T> void read(T &Value) {
    if constexpr (Numeric<T>) {
      Value = static_cast<T>(Data.getULEB128(Position));
    } else if constexpr (std::is_same_v<T, std::string>) {
      Value = Data.getBytes(Position, Data.getULEB128(Position)).str();
    } else if constexpr (requires { Value.has_value(); }) {
      if (Data.getULEB128(Position))
        read(Value.emplace());
    } else if constexpr (requires { Value.second; }) {
      read(Value.first);
      read(Value.second);
    } else if constexpr (requires { Value.begin(); }) {
      for (uint64_t Left = Data.getULEB128(Position); Left && Position;
           --Left) {
        typename ElementOf<T>::Type Element{};
        read(Element);
        Value.insert(Value.end(), std::move(Element));
      }
    } else {
      Value.map(*this);
    }
  }

  Error takeError() { return Position.takeError(); }

private:
  llvm::DataExtractor Data;
  llvm::DataExtractor::Cursor Position{0};
};

template <typename... Ts> std::string encode(const Ts &...Values) {
  Encoder Out;
  (Out.write(Values), ...);
  return Out.take();
}

template <typename T> Expected<T> decode(StringRef Bytes) {
  Decoder In(Bytes);
  T Value{};
  In.read(Value);
  if (Error Failure = In.takeError())
    return Failure;
  return Value;
}

/// A hash that is the same in every process. Its top bit is clear, which keeps
/// it apart from DenseMap's reserved keys.
template <typename... Ts> uint64_t stableHash(const Ts &...Values) {
  return llvm::xxh3_64bits(encode(Values...)) >> 1;
}

} // namespace padlint

#endif // PADLINT_MODEL_ENCODING_H
