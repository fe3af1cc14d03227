// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "lsp/Transport.h"
#include "llvm/Support/FileSystem.h"
#include <array>
#include <poll.h>

namespace padlint {

std::optional<std::string> MessageFramer::next() {
  constexpr StringRef Key = "content-length:";
  constexpr StringRef BlankLine = "\r\n\r\n";
  constexpr size_t Longest = 256 << 20;
  for (size_t End = Pending.find(BlankLine); End != std::string::npos;
       End = Pending.find(BlankLine)) {
    const StringRef Header(Pending.data(), End);
    const size_t At = Header.rfind_insensitive(Key);
    const size_t Start = End + BlankLine.size();
    size_t Length = 0;
    if (At == StringRef::npos ||
        Header.substr(At + Key.size())
            .split('\r')
            .first.trim()
            .getAsInteger(10, Length) ||
        Length > Longest) {
      Pending.erase(0, Start);
      continue;
    }
    if (Pending.size() - Start < Length)
      break;
    std::string Body = Pending.substr(Start, Length);
    Pending.erase(0, Start + Length);
    return Body;
  }
  return std::nullopt;
}

std::vector<std::string> Transport::receive(int Milliseconds) {
  std::vector<std::string> Bodies;
  pollfd Event{Input, POLLIN, 0};
  std::array<char, 65536> Bytes{};
  while (!Closed && poll(&Event, 1, Bodies.empty() ? Milliseconds : 0) > 0) {
    const size_t Count =
        llvm::expectedToOptional(llvm::sys::fs::readNativeFile(Input, Bytes))
            .value_or(0);
    Closed = Count == 0;
    Framer.append({Bytes.data(), Count});
    while (std::optional<std::string> Body = Framer.next())
      Bodies.push_back(std::move(*Body));
  }
  return Bodies;
}

void Transport::send(llvm::json::Object Message) {
  Message["jsonrpc"] = "2.0";
  const std::string Body =
      formatv("{0}", llvm::json::Value(std::move(Message)));
  Output << "Content-Length: " << Body.size() << "\r\n\r\n" << Body;
  Output.flush();
}

} // namespace padlint
