"""`cutcard run`."""

from bot.cli._database import DataOption, UrlOption, host_settings, locate
from bot.cli._token import ask_for_token


def run(data: DataOption = None, database_url: UrlOption = None) -> None:
    """Run the bot on Discord."""
    from bot.cli._serving import serve

    settings = host_settings()
    location = locate(data, database_url)
    serve(settings, settings.token.get_secret_value() if settings.token else ask_for_token(), location)
