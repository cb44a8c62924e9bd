import json
from typing import Any

from tabletop.rules import Refusal

# What Windows and spreadsheets save in. Among every known encoding, a short file is anyone's guess.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
# The bytes of one code page are valid in most others, so the rest have to be named.
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp936": "Chinese, simplified",
    "cp949": "Korean",
    "cp950": "Chinese, traditional",
}


def decode(data: bytes, code_page: str = "") -> tuple[str, list[str]]:
    """The text, and a warning if its letters rest on a guess."""
    from charset_normalizer import from_bytes  # 4 MiB that a server needs only for an import

    if code_page:
        return _in_code_page(data, code_page).replace("\0", ""), []
    fitting = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0)
    # A code page fits any bytes at all, whereas valid UTF-8 is no accident.
    best = min(fitting, key=lambda match: match.encoding != "utf_8", default=None)
    if best is None:
        raise Refusal("This file is not text in any encoding that we know. Save it as UTF-8.")
    guess = f"This file was read as Windows-{best.encoding[2:]}. If letters look wrong, name its code page."
    return str(best).replace("\0", ""), [guess] * best.encoding.startswith("cp")


def _in_code_page(data: bytes, code_page: str) -> str:
    if code_page not in CODE_PAGES:
        raise Refusal(f"The code page must be one of {', '.join(CODE_PAGES)}.")
    try:
        return data.decode(code_page)
    except UnicodeDecodeError as error:
        row = data.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Row {row} is not {CODE_PAGES[code_page]} text. Try another code page.") from None


def parse_json(text: str) -> Any:
    try:
        return json.loads(text.replace("\\u0000", "\\ufffd"))
    except json.JSONDecodeError as error:
        raise Refusal(f"This JSON is damaged or cut short on line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise Refusal("This JSON is nested too deeply, or has a number that is too long.") from None
