"""An editor's end of the protocol, talking to a real `m6spell lsp` over its pipes.

It shares no code with the server or with pygls, so that the two cannot agree on a mistake.
"""

import json
import re
import subprocess
import sys
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from urllib.parse import urlsplit
from urllib.request import url2pathname

PATIENCE = 120  # seconds, after which a server that says nothing fails the test
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2)}


class RefusedError(Exception):
    pass


def uri(name):
    return name if str(name).startswith(("untitled:", "file:")) else Path(name).absolute().as_uri()


def file_of(address):
    return Path(url2pathname(urlsplit(address).path))


class Editor:
    def __init__(self, root=None, capabilities=None, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "m6spell", "lsp"], **pipes, **options
        )
        self.texts, self.versions, self.marks, self.told, self.asked = {}, {}, {}, [], []
        self._numbers, self._inbox, self._checked = count(1), SimpleQueue(), {}
        Thread(target=self._listen, daemon=True).start()
        start = {
            "processId": None,
            "rootUri": root and uri(root),
            "capabilities": capabilities or {},
        }
        self.encoding = self.request("initialize", start)["capabilities"]["positionEncoding"]
        self.notify("initialized", {})

    def _listen(self):
        with self.process.stdout as stream:
            while header := stream.readline():
                while stream.readline().strip():
                    pass
                self._inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))
        self._inbox.put(None)

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _take(self):
        message = self._inbox.get(timeout=PATIENCE)
        assert message, "the server has stopped"
        method, params = message.get("method"), message.get("params")
        if method == "textDocument/publishDiagnostics":
            self.marks[params["uri"]] = params["diagnostics"]
            self._checked[params["uri"]] = params.get("version")
        elif method == "window/showMessage":
            self.told.append(params["message"])
        elif method:
            self.asked.append(params)
            self._send(id=message["id"], result=None)
        return message

    def notify(self, method, params):
        self._send(method=method, params=params)

    def request(self, method, params):
        self._send(id=(number := next(self._numbers)), method=method, params=params)
        while (answer := self._take()).get("id") != number or "method" in answer:
            pass
        if "error" in answer:
            raise RefusedError(answer["error"]["message"])
        return answer["result"]

    def wait_for(self, is_so):
        while not is_so():
            self._take()

    def write(self, name, text=None, language="spell"):
        """Opens it, or changes it. Without `text`, it is as its file has it."""
        address = uri(name)
        text = file_of(address).read_bytes().decode() if text is None else text
        document = {"uri": address, "version": next(self._numbers)}
        if address in self.texts:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.notify("textDocument/didChange", change)
        else:
            opened = document | {"languageId": language, "text": text}
            self.notify("textDocument/didOpen", {"textDocument": opened})
        self.texts[address], self.versions[address] = text, document["version"]

    def close(self, name):
        del self.texts[uri(name)]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri(name)}})

    def checked(self, name, text=None):
        """The diagnostics that follow this text."""
        self.write(name, text)
        self.wait_for(lambda: self._checked.get(uri(name)) == self.versions[uri(name)])
        return self.marks[uri(name)]

    def ask(self, method, name, after=None, **more):
        """With the cursor after the first of these words."""
        params = {"textDocument": {"uri": uri(name)}, **more}
        if after is not None:
            text, (codec, size) = self.text(name), CODECS[self.encoding]
            *above, before = re.split(r"\r\n?|\n", text[: text.index(after) + len(after)])
            params["position"] = {
                "line": len(above),
                "character": len(before.encode(codec)) // size,
            }
        return self.request(f"textDocument/{method}", params)

    def text(self, name):
        address = uri(name)
        return (
            self.texts[address] if address in self.texts else file_of(address).read_bytes().decode()
        )

    def _offsets(self, name, place):
        text, (codec, size) = self.text(name), CODECS[self.encoding]
        starts = [0, *(ending.end() for ending in re.finditer(r"\r\n?|\n", text))]
        for end in (place["start"], place["end"]):
            start = starts[end["line"]]
            yield start + len(text[start:].encode(codec)[: size * end["character"]].decode(codec))

    def words(self, name, place):
        return self.text(name)[slice(*self._offsets(name, place))]

    def edited(self, name, edits):
        text = self.text(name)
        places = [(*self._offsets(name, each["range"]), each["newText"]) for each in edits]
        for start, end, new in sorted(places, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def apply(self, edit):
        """Opens each file that it changes, and saves none."""
        for address, edits in edit["changes"].items():
            self.write(address, self.edited(address, edits), language="other")

    def save_all(self):
        for address, text in self.texts.items():
            file_of(address).write_bytes(text.encode())

    def quit(self):
        """The server's exit status."""
        try:
            self.request("shutdown", None)
            self.notify("exit", None)
            self.process.stdin.close()
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
