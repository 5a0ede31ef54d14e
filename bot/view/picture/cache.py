"""Stores of finished sprites, bounded in bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec, Protocol, TypeVar, cast

from PIL.Image import Image

_ENTRY_BYTES = 4096  # for the key and the objects around the pixels, so that tiny sprites count


class _Weighed(Protocol):
    @property
    def nbytes(self) -> int: ...


_P = ParamSpec("_P")
_Sprite = TypeVar("_Sprite", bound=Image | _Weighed)


class SpriteCache:
    """Forgets the least recently used. Threads share its sprites, so nobody may draw on one."""

    def __init__(self, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self.bytes = 0
        self._sprites: OrderedDict[Hashable, Image | _Weighed] = OrderedDict()
        self._lock = Lock()

    def keep(self, draw: Callable[_P, _Sprite]) -> Callable[_P, _Sprite]:
        @wraps(draw)
        def kept(*args: _P.args, **kwargs: _P.kwargs) -> _Sprite:
            key = (draw, args, *kwargs.items())
            with self._lock:
                if (found := self._sprites.get(key)) is not None:
                    self._sprites.move_to_end(key)
                    return cast("_Sprite", found)
            # Drawn outside the lock, since sprites are made of sprites. A race only repeats the work.
            sprite = draw(*args, **kwargs)
            self._store(key, sprite)
            return sprite

        return kept

    def _store(self, key: Hashable, sprite: Image | _Weighed) -> None:
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self.bytes += _weight(sprite)
            while self.bytes > self.max_bytes:
                self.bytes -= _weight(self._sprites.popitem(last=False)[1])


def _weight(sprite: Image | _Weighed) -> int:
    pixels = 4 * sprite.width * sprite.height if isinstance(sprite, Image) else sprite.nbytes
    return pixels + _ENTRY_BYTES


# Apart, so that the stream of names and amounts cannot push out the cards, which are slow to draw.
ART = SpriteCache(64 * 2**20)
PASSING = SpriteCache(16 * 2**20)
PATCHES = SpriteCache(72 * 2**20)  # the seats of 200 full tables, from one move to the next
