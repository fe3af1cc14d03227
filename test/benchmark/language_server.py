"""Times the language server, from an edit to its diagnostics."""

import json
import statistics
import subprocess
import time
from pathlib import Path


def median_seconds_after_edit(command: list[str], source: Path) -> float:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        to_server, from_server = server.stdin, server.stdout

        def exchange(message: dict[str, object]) -> float:
            """Sends a message that gets one in return."""
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            start = time.perf_counter()
            to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            to_server.flush()
            length = int(from_server.readline().split(b":")[1])
            answer = json.loads(from_server.read(length + 2))
            assert "result" in answer or answer["method"] == "textDocument/publishDiagnostics", answer
            return time.perf_counter() - start

        def edit(version: int) -> float:
            changes = [{"text": f"{text}\nstruct Added{version} {{ char a; long b; char c; }};"}]
            params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}
            return exchange({"method": "textDocument/didChange", "params": params})

        text = source.read_text()
        uri = source.as_uri()
        exchange({"id": 1, "method": "initialize", "params": {}})
        exchange({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "text": text}}})
        median = statistics.median(edit(version) for version in range(1, 10))
        to_server.close()
        return median
