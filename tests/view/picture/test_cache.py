from PIL import Image

from bot.view.picture.cache import SpriteCache


def squares(max_bytes):
    cache, drawn = SpriteCache(max_bytes), []

    @cache.keep
    def square(side):
        drawn.append(side)
        return Image.new("RGBA", (side, side))

    return cache, square, drawn


def test_the_least_recently_used_sprite_goes_first():
    _, square, drawn = squares(100_000)  # room for two
    for side in (100, 101, 100, 102, 100, 101):
        square(side)
    assert drawn == [100, 101, 102, 101]


def test_the_bound_holds_for_tiny_sprites_and_for_one_larger_than_the_cache():
    cache, square, _ = squares(100_000)
    for side in [*range(60), 500, 3]:
        assert square(side).width == side
        assert sum(4 * kept.width**2 for kept in cache._sprites.values()) <= cache.bytes <= 100_000
        assert len(cache._sprites) < 25
