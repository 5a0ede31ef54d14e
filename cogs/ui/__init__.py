"""Buttons, embeds and replies. Shared classes live here because extensions are run anew on loading."""
