"""A record of what a server answered, with whatever differs from run to run replaced by a placeholder."""

import gzip
import json
import re

_TIME_FIELD = re.compile(r"now|at|\w+_at|\w+_ms")
_ID = re.compile(r"\b[0-9a-f]{16}\b")
_QUOTED_CARD = re.compile(r'"[A2-9TJQK][SHDC]"')
_EXACT_HEADERS = ("Allow", "Content-Encoding", "Referrer-Policy", "X-Content-Type-Options")
_PRESENT_HEADERS = ("Content-Security-Policy", "ETag", "Vary")


class Transcript:
    def __init__(self):
        self._entries, self._aliases = {}, {}

    def alias(self, **values):
        """Show these random values by name, so that it is still checked which one stands where."""
        self._aliases |= {value: f"<{name}>" for name, value in values.items()}

    def note(self, title, answer):
        assert title not in self._entries, title
        self._entries[title] = answer
        return answer

    def note_response(self, title, response):
        """An HTTP response: its status, the headers that clients act on, and its body unless it is a file."""
        headers, body = response.headers, response.body
        entry = {"status": response.status}
        entry |= {name: headers[name] for name in _EXACT_HEADERS if name in headers}
        entry |= {name: "present" for name in _PRESENT_HEADERS if name in headers}
        if "Content-Type" in headers:
            entry["type"] = headers.get_content_type()
        if body and headers["Content-Encoding"] == "gzip":
            body = gzip.decompress(body)
        if not body or entry.get("type") == "text/plain":
            entry["body"] = body.decode()
        elif entry.get("type") == "application/json":
            entry["body"] = json.loads(body)
        else:
            entry["body"] = re.search(r"<(html|svg)", body.decode())[0]
        self.note(title, entry)
        return response

    def normalised(self):
        return self._normalise(self._entries)

    def _normalise(self, value, field=""):
        match value:
            case int() if _TIME_FIELD.fullmatch(field):
                return "<time>"
            case str():
                for random in sorted(self._aliases, key=len, reverse=True):  # A token holds its player's id.
                    value = value.replace(random, self._aliases[random])
                return _ID.sub("<id>", value)
            case list() if field == "variants":  # By id, so that games can be added.
                return {variant["id"]: variant for variant in value}
            case list() if field == "timeline":
                return [["<time>", *rest] for _, *rest in value]
            case list():
                return [self._normalise(item) for item in value]
            case dict() if field == "curves":
                return {
                    self._normalise(key): self._normalise(line, "timeline") for key, line in value.items()
                }
            case dict():
                return {self._normalise(key): self._normalise(item, key) for key, item in value.items()}
        return value


def face_down(message):
    """The message with its cards hidden, for a deal that each server draws at random."""
    return json.loads(_QUOTED_CARD.sub('"<card>"', json.dumps(message)))
