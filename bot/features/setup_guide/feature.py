"""What the rest of the bot must know of the set-up guide."""

from bot.features.feature import Feature
from bot.features.setup_guide.welcome import Welcome

FEATURE = Feature(use_cases=[Welcome])
