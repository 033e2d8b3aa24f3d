"""On which line each value of a JSON or TOML text stands. Neither standard parser says."""

import json
import re
import tomllib
from typing import Final, TypeAlias

Path: TypeAlias = tuple[str | int, ...]

TOKEN: Final = re.compile(
    r"""
      \#[^\n]*+
    | "{3} (?: [^"\\] | \\. | "(?!"") )*+ "{0,5} | '{3} (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n] | \\. )*+ "? | ' [^'\n]*+ '?
    | [][{}=:,.\n] | [^][{}=:,.\s"'\#]++
    """,
    re.VERBOSE | re.DOTALL,
)
_TOKEN_OR_ODD_SPACE: Final = re.compile(f"(?P<space>[\xa0\u3000])|{TOKEN.pattern}", TOKEN.flags)
_AFTER_A_KEY: Final = re.compile(r"[ \t]*+(?:[.=]|\]{1,2}[ \t]*+(?:#|\n|$))")


def with_plain_spaces(text: str) -> str:
    """No-break and full-width spaces between tokens, as pasted text has, become plain ones."""
    if text.isascii():
        return text
    return _TOKEN_OR_ODD_SPACE.sub(lambda match: " " if match["space"] else match.group(), text)


def with_quoted_keys(toml: str) -> str:
    """TOML allows only ASCII in a bare key, so one such as `équipe` gets its quotes."""

    def spelt(match: re.Match[str]) -> str:
        word, rest = match.group(), _AFTER_A_KEY.match(toml, match.end())
        is_key = rest and not word.isascii() and re.fullmatch(r"[^\W\d][\w\u0300-\u036f-]*", word)
        return f'"{word}"' if is_key else word

    return toml if toml.isascii() else TOKEN.sub(spelt, toml)


def deepest(text: str, stop_above: int) -> int:
    """How far brackets and dotted keys nest, found before a parser can be made to recurse."""
    depth = dots = most = 0
    for match in TOKEN.finditer(text):
        token = match.group()
        depth += (token in "[{") - (token in "]}")
        dots = 0 if token in "=,\n" else dots + (token == ".")
        most = max(most, depth, dots)
        if most > stop_above:
            break
    return most


class _Scanner:
    """Walks a text that is known to parse, noting the line of each key and list item."""

    def __init__(self, text: str, is_json: bool) -> None:
        self.is_json = is_json
        self.lines: dict[Path, int] = {}
        self.tokens: list[tuple[str, int]] = []
        line = 1
        for token in TOKEN.findall(text):
            if not token.startswith("#"):
                self.tokens.append((token, line))
            line += token.count("\n")
        self.tokens.append(("", line))
        self.tokens.reverse()

    def peek(self) -> str:
        return self.tokens[-1][0]

    def skip(self, *tokens: str) -> None:
        while self.peek() in tokens:
            self.tokens.pop()

    def key(self, path: Path, repeats: dict[Path, int] | None = None) -> Path:
        """In a heading, a list of tables that is in `repeats` stands for its latest."""
        while self.peek() not in ("=", ":", "]", ""):
            token, line = self.tokens.pop()
            if token not in (".", "\n"):
                path += (repeats[path],) if repeats and path in repeats else ()
                path = (*path, self.unquoted(token))
                self.lines.setdefault(path, line)
        self.skip("=", ":")
        return path

    def unquoted(self, token: str) -> str:
        if token[0] not in "\"'":
            return token
        return str(json.loads(token) if self.is_json else tomllib.loads(f"key = {token}")["key"])

    def value(self, path: Path) -> None:
        self.skip("\n")
        self.lines.setdefault(path, self.tokens[-1][1])
        if self.peek() not in ("[", "{"):
            while self.peek() not in (",", "]", "}", "\n", ""):
                self.tokens.pop()
            return
        is_list, index = self.tokens.pop()[0] == "[", 0
        self.skip("\n")
        while self.peek() not in ("]", "}", ""):
            self.value((*path, index) if is_list else self.key(path))
            self.skip(",", "\n")
            index += 1
        if self.peek():
            self.tokens.pop()

    def toml(self) -> None:
        table: Path = ()
        repeats: dict[Path, int] = {}
        self.skip("\n")
        while self.peek():
            if self.peek() == "[":
                line = self.tokens.pop()[1]
                repeated = self.peek() == "["
                self.skip("[")
                table = self.key((), repeats)
                if repeated:
                    repeats[table] = repeats.get(table, -1) + 1
                    table = (*table, repeats[table])
                    self.lines[table] = line
            else:
                self.value(self.key(table))
            self.skip("]", "\n")


def lines_by_path(text: str, is_json: bool) -> dict[Path, int]:
    """The line, from 1, of every key and list item in a text that parses."""
    scanner = _Scanner(text, is_json)
    if is_json:
        scanner.value(())
    else:
        scanner.toml()
    return scanner.lines
