"""The languages that the demo offers."""

from bot.view.language import LANGUAGE_NAMES, Languages

ENGLISH_LOCALE = "en-US"


def offered(languages: Languages) -> dict[str, str]:
    """English and each language that has a catalogue: its own name, by Discord's locale."""
    translated = {code: name for code, name in LANGUAGE_NAMES.items() if languages[code].locale != "en"}
    return {ENGLISH_LOCALE: "English", **translated}
