"""The slash commands' descriptions and choices, in each of Discord's languages that has a catalogue."""

import asyncio

import discord
from discord import app_commands

from bot.view.language import ENGLISH, Languages

_Where = app_commands.TranslationContextLocation
_NAMES = {_Where.command_name, _Where.group_name, _Where.parameter_name}


class CommandTranslator(app_commands.Translator):
    def __init__(self, languages: Languages) -> None:
        self._languages = languages

    async def load(self) -> None:
        """discord.py calls this at the start, so no click ever waits for a catalogue."""
        await asyncio.to_thread(self._languages.load)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = self._languages[locale.value]
        # Names stay English, so that a guide in any language can say what to type.
        if language is ENGLISH or context.location in _NAMES:
            return None
        translated = language.label("command", string.message)
        return None if translated == string.message else translated
