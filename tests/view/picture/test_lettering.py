import numpy as np
import pytest
from PIL import Image

from bot.view.picture import lettering
from bot.view.picture.colours import PAPER


@pytest.mark.parametrize("size", [19, 25, 48])
@pytest.mark.parametrize("words", ["Jill illWAVE…", "−1,234,567.89", "Søren Σοφία Жук"])
def test_a_line_of_scaled_letters_looks_like_the_line_scaled_whole(words, size):
    line = lettering.text(words, size, PAPER).getchannel("A")
    large = lettering._set(words, 112, serif=False)
    length = large.width * size / 112 * 0.92
    padded = large.crop((0, 0, 2 * large.width, large.height))
    window = (0, 0, large.width * line.width / length, large.height)
    whole = padded.resize(line.size, Image.Resampling.BICUBIC, window)
    assert np.corrcoef(np.asarray(line).ravel(), np.asarray(whole).ravel())[0, 1] > 0.97


@pytest.mark.parametrize("words", ["Ann", "Søren", "Σοφία", "Жукова"])
def test_the_common_alphabets_are_set_letter_by_letter(words):
    assert lettering.advance(words) == sum(map(lettering.advance, words))
    assert lettering._is_plain(words)


@pytest.mark.parametrize("words", ["محمد", "שרה", "q\N{COMBINING DOT ABOVE}", "Ann محمد"])
def test_letters_that_join_or_mark_their_neighbours_are_shaped_together(words):
    assert not lettering._is_plain(words)
