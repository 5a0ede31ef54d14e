"""What the guide changes."""

from bot.features.staff.admin import Admin


class SetupGuide(Admin):
    """Each change is made and logged as if by `/casino settings` or `/casino rules`."""
