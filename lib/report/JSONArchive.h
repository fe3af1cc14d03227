// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Model values to and from JSON, under the keys that their `map` gives.

#ifndef PADLINT_REPORT_JSONARCHIVE_H
#define PADLINT_REPORT_JSONARCHIVE_H

#include "model/Encoding.h"
#include "model/Report.h"
#include "report/Wording.h"
#include "support/JSONOutline.h"
#include "llvm/Support/SaveAndRestore.h"

namespace padlint {

/// Whether \p Value is false, empty or absent. `sparse` leaves such a key out.
template <typename T> bool isBlank(const T &Value) {
  if constexpr (requires { Value.empty(); })
    return Value.empty();
  else
    return !Value;
}

class JSONWriter {
public:
  explicit JSONWriter(llvm::json::OStream &Out) : Out(Out) {}

  template <typename T> void operator()(StringRef Key, const T &Value) {
    Out.attributeBegin(Key);
    write(Value);
    Out.attributeEnd();
  }

  template <typename T> void sparse(StringRef Key, const T &Value) {
    if (!isBlank(Value))
      (*this)(Key, Value);
  }

  /// Writes the prose of \p Why under \p Key, and its code beside that.
  void worded(StringRef Key, const Reason &Why) {
    (*this)(Key, Why);
    if (Why.Is == Code::Verbatim)
      return;
    (*this)("code", Why.Is);
    sparse("names", Why.Names);
    if (!Why.Details.empty())
      Out.attributeArray("details", [&] {
        for (const Reason &Detail : Why.Details)
          Out.object([&] { members(Detail); });
      });
  }

  /// Writes the members of \p Value into the open object.
  template <typename T> void members(const T &Value) {
    const_cast<T &>(Value).map(*this);
  }

  template <typename T> void write(const T &Value) {
    if constexpr (NamedEnum<T>) {
      Out.value(nameOf(Value));
    } else if constexpr (llvm::is_one_of<T, bool, int64_t>::value) {
      Out.value(Value);
    } else if constexpr (Numeric<T>) {
      Out.value(static_cast<uint64_t>(Value));
    } else if constexpr (std::is_same_v<T, std::string>) {
      Out.value(asUTF8(Value));
    } else if constexpr (std::is_same_v<T, Reason>) {
      write(spell(Value));
    } else if constexpr (requires { Value.has_value(); }) {
      if (Value)
        write(*Value);
      else
        Out.value(nullptr);
    } else if constexpr (requires { Value.second; }) {
      Out.array([&] {
        write(Value.first);
        write(Value.second);
      });
    } else if constexpr (requires { Value.begin(); }) {
      Out.array([&] {
        for (const auto &Element : Value)
          write(Element);
      });
    } else {
      Out.object([&] { members(Value); });
    }
  }

private:
  llvm::json::OStream &Out;
};

/// Unknown keys are ignored and missing ones keep their defaults, so keys can
/// be added without a new schema.
class JSONReader {
public:
  template <typename T> void operator()(StringRef Key, T &Value) {
    if (const llvm::json::Value *Found = Current->get(Key))
      if (!read(*Found, Value) && BadKey.empty())
        BadKey = Key;
  }

  template <typename T> void sparse(StringRef Key, T &Value) {
    (*this)(Key, Value);
  }

  /// Without a code that this version knows, the prose is all there is.
  void worded(StringRef Key, Reason &Why) {
    if (llvm::is_contained(enumNames(Code()), Current->getString("code")))
      Why.map(*this);
    else
      (*this)(Key, Why);
  }

  /// The root of \p From must be an object.
  template <typename T> Error readDocument(const JSONOutline &From, T &Value) {
    Outline = &From;
    Current = From.root().getAsObject();
    Value.map(*this);
    if (BadKey.empty())
      return Error::success();
    return createStringError(
        Damage.empty() ? "'" + BadKey.str() + "' has a value of the wrong kind"
                       : Damage);
  }

private:
  template <typename T>
  static bool readScalar(const llvm::json::Value &From, T &Value) {
    if constexpr (NamedEnum<T>) {
      const ArrayRef<StringRef> Names = enumNames(Value);
      const auto *Found = llvm::find(Names, From.getAsString());
      Value = static_cast<T>(Found == Names.end() ? 0 : Found - Names.begin());
      return Found != Names.end();
    } else if constexpr (std::is_same_v<T, bool>) {
      Value = From.getAsBoolean().value_or(false);
      return From.getAsBoolean().has_value();
    } else if constexpr (std::is_same_v<T, int64_t>) {
      Value = From.getAsInteger().value_or(0);
      return From.getAsInteger().has_value();
    } else {
      Value = static_cast<T>(From.getAsUINT64().value_or(0));
      return From.getAsUINT64().has_value();
    }
  }

  template <typename T>
  bool readElement(const llvm::json::Value &From, T &Value) {
    if (!Outline)
      return read(From, Value);
    Expected<llvm::json::Value> Whole = Outline->expand(From);
    if (!Whole) {
      Damage = toString(Whole.takeError());
      return false;
    }
    const llvm::SaveAndRestore<const JSONOutline *> Inside(Outline, nullptr);
    return read(*Whole, Value);
  }

  template <typename T>
  bool readElements(const llvm::json::Array &From, T &Value) {
    if constexpr (requires { Value.second; }) {
      return From.size() == 2 && readElement(From[0], Value.first) &&
             readElement(From[1], Value.second);
    } else {
      for (const llvm::json::Value &Each : From) {
        typename ElementOf<T>::Type Element{};
        if (!readElement(Each, Element))
          return false;
        Value.insert(Value.end(), std::move(Element));
      }
      return true;
    }
  }

  template <typename T> bool read(const llvm::json::Value &From, T &Value) {
    if constexpr (std::is_same_v<T, Reason>) {
      if (const std::optional<StringRef> Text = From.getAsString()) {
        Value = Text->empty() ? Reason() : Reason::verbatim(Text->str());
        return true;
      }
    }
    if constexpr (Numeric<T>) {
      return readScalar(From, Value);
    } else if constexpr (std::is_same_v<T, std::string>) {
      Value = From.getAsString().value_or("").str();
      return From.getAsString().has_value();
    } else if constexpr (requires { Value.has_value(); }) {
      return From.getAsNull() || read(From, Value.emplace());
    } else if constexpr (requires { Value.map(*this); }) {
      const llvm::json::Object *Inner = From.getAsObject();
      if (!Inner)
        return false;
      const llvm::json::Object *Outer = std::exchange(Current, Inner);
      Value.map(*this);
      Current = Outer;
      return true;
    } else {
      return From.getAsArray() && readElements(*From.getAsArray(), Value);
    }
  }

  const llvm::json::Object *Current = nullptr;
  /// Null inside an element, which has been parsed whole.
  const JSONOutline *Outline = nullptr;
  StringRef BadKey;
  std::string Damage;
};

} // namespace padlint

#endif // PADLINT_REPORT_JSONARCHIVE_H
