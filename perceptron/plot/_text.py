"""Shows the user's words as they were written, in a font that has their characters."""

from __future__ import annotations

from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.text import Text


def verbatim(text: Text) -> Text:
    """Show a label as it was written: `$` is not mathematics, and Chinese gets an installed font.

    The pictures do this for the names that they are given. Call it for labels of your own.

    >>> ax = pc.plot.histogram([3, 4, 4, 7])
    >>> title = pc.plot.verbatim(ax.set_title("from $3 to $7"))
    """
    if not isinstance(text, Text):
        raise TypeError(f"text must be a label, as ax.set_title(...) returns, not {text!r:.80}")
    text.set_parse_math(False)
    add_fonts(text)
    return text


def add_fonts(text: Text) -> None:
    """Keep the style's font, and name others after it for the characters that it lacks."""
    usual = font_manager.findfont(text.get_fontproperties())
    wanted = frozenset(filter(str.isprintable, text.get_text()))
    missing = wanted - _found_in(usual, wanted)
    if missing:
        families = [*text.get_fontfamily(), *_families_with(missing)]
        text.set_fontfamily(list(dict.fromkeys(families)))


@cache
def _families_with(missing: frozenset[str]) -> list[str]:
    """One family for all the characters if there is one, so that they look alike."""
    _notice_new_fonts()
    found: dict[str, frozenset[str]] = {}
    for font in sorted(fontManager.ttflist, key=_plainest_first):
        is_placeholder = "lastresort" in font.name.lower().replace(" ", "")  # a box for anything
        if font.name not in found and not is_placeholder:
            found[font.name] = _found_in(font.fname, missing)
            if found[font.name] == missing:
                return [font.name]
    families = []
    for family, characters in found.items():
        if characters & missing:
            families.append(family)
            missing -= characters
    return families


def _plainest_first(font: FontEntry) -> tuple[bool, bool, bool, str]:
    is_regular = font.style == "normal" and font.weight in (400, "normal")
    is_sans = "Sans" in font.name or "Hei" in font.name
    is_for_chinese = font.name.endswith((" SC", " TC"))  # Japanese draws some characters otherwise
    return not is_regular, not is_sans, not is_for_chinese, font.name


def _found_in(path: str, characters: frozenset[str]) -> frozenset[str]:
    try:
        font = font_manager.get_font(path)
    except (OSError, RuntimeError):  # removed since Matplotlib listed it, or unreadable
        return frozenset()
    return frozenset(c for c in characters if font.get_char_index(ord(c)))


@cache
def _notice_new_fonts() -> None:
    """Matplotlib lists the fonts when it is first used, and misses any installed later."""
    known = {font.fname for font in fontManager.ttflist}
    for path in font_manager.findSystemFonts():
        if path not in known:
            with suppress(OSError, RuntimeError, ValueError):  # not a font that it can draw
                fontManager.addfont(path)
