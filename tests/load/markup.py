"""Reads what a page's scripts read. A real parser would take the processor from the server."""

import html
import re

TAG = re.compile(r"<(\w+)\s([^>]*)>")
ATTRIBUTE = re.compile(r'([\w:-]+)(?:="([^"]*)")?')
FIELD = re.compile(r"<(input|select)\s([^>]*)>((?:\s*<option[^>]*>[^<]*</option>)*)")


def attributes(text):
    return {name: html.unescape(value) for name, value in ATTRIBUTE.findall(text)}


def elements(markup, having):
    """The attributes of each element whose opening tag holds this text."""
    starts = (markup.rfind("<", 0, found.start() + 1) for found in re.finditer(re.escape(having), markup))
    return [attributes(tag[2]) for start in starts if (tag := TAG.match(markup, start))]


def form_fields(markup, form_id):
    """The names and values that a form would send, as it was drawn. None if it is not there."""
    start = markup.find(f'<form id="{form_id}"')
    if start < 0:
        return None
    fields = []
    for kind, text, options in FIELD.findall(markup, start, markup.index("</form>", start)):
        field = attributes(text)
        if kind == "select":
            chosen = elements(options, " selected") or elements(options, "<option ")
            field["value"] = chosen[0].get("value", "") if chosen else ""
        unticked = field.get("type") in ("checkbox", "radio") and "checked" not in field
        if "name" in field and not unticked:
            fields.append((field["name"], field.get("value", "on" if "checked" in field else "")))
    return fields
