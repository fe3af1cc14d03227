// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The base protocol of the Language Server Protocol: JSON behind a header.

#ifndef PADLINT_LSP_TRANSPORT_H
#define PADLINT_LSP_TRANSPORT_H

#include "model/LLVM.h"
#include "llvm/Support/JSON.h"

namespace padlint {

/// Cuts a stream of bytes into the bodies of messages.
class MessageFramer {
public:
  void append(StringRef Bytes) { Pending += Bytes; }
  /// The next whole body. Text that is no header is passed over, and so is a
  /// message past the limit of 256 MiB.
  std::optional<std::string> next();

private:
  std::string Pending;
};

class Transport {
public:
  Transport(int Input, raw_ostream &Output) : Input(Input), Output(Output) {}

  /// The messages that have come. Waits up to \p Milliseconds for the first.
  std::vector<std::string> receive(int Milliseconds);
  bool isClosed() const { return Closed; }
  void send(llvm::json::Object Message);

private:
  int Input;
  raw_ostream &Output;
  MessageFramer Framer;
  bool Closed = false;
};

} // namespace padlint

#endif // PADLINT_LSP_TRANSPORT_H
