import hashlib
from collections import Counter
from itertools import permutations

import pytest

from bot.fairness import draw as draw_module
from bot.fairness.draw import drawer, phrase_nonce
from bot.rules.cards import DECK
from bot.rules.shoe import Shoe
from tests.fairness.dealing import seal_for


def take(count, seal, nonces=("1", "2"), drawn=()):
    draw = drawer(seal, nonces, drawn)
    return [draw() for _ in range(count)]


def shoe_of(decks, **counts):
    return Shoe(decks, tuple(counts.get(card, 0) for card in DECK))


def chi_squared(seen, expected):
    assert set(seen) <= set(expected)
    return sum((seen[key] - count) ** 2 / count for key, count in expected.items())


def test_a_new_drawer_goes_on_where_the_last_stopped():
    seal = seal_for(decks=1)
    cards = take(60, seal)
    assert [take(1, seal, drawn=cards[:count])[0] for count in range(60)] == cards


def test_a_whole_shoe_comes_out_once():
    assert Counter(take(104, seal_for(decks=2))) == dict.fromkeys(DECK, 2)


@pytest.mark.parametrize("nonces", [("1", "3"), ("2", "1"), ("12",), ("1", "2", "3")])
def test_every_nonce_and_their_order_change_the_deal(nonces):
    assert take(10, seal_for(), nonces) != take(10, seal_for(), ("1", "2"))


@pytest.mark.parametrize("change", [{"secret": bytes(32)}, {"table": "other"}, {"round": 42}])
def test_the_secret_table_and_round_change_the_deal(change):
    assert take(10, seal_for()._replace(**change)) != take(10, seal_for())


def test_a_phrase_is_hashed_exactly_as_typed():
    assert phrase_nonce(" Glück 🍀") == hashlib.sha256(" Glück 🍀".encode()).hexdigest()
    assert phrase_nonce("\ud83c") != phrase_nonce("\ud83d")


def test_a_seal_does_not_print_its_secret():
    seal = seal_for()
    assert f"{seal}" == f"Seal(table='3f9a1c0b77de', round=41, commitment='{seal.commitment}')"


# Each bound is the 99.9th percentile of chi-squared for that many degrees of freedom.


def test_every_card_is_equally_likely_over_secrets():
    seal = seal_for()
    seen = Counter(take(1, seal._replace(secret=seed.to_bytes(32)))[0] for seed in range(5200))
    assert chi_squared(seen, dict.fromkeys(DECK, 100)) < 87.97  # 51 degrees


def test_every_order_of_the_last_cards_is_equally_likely_over_nonces():
    seal = seal_for(shoe=shoe_of(6, AS=1, TD=1, JH=1, KC=1))
    seen = Counter(tuple(take(4, seal, [str(nonce)])) for nonce in range(2400))
    assert chi_squared(seen, dict.fromkeys(permutations(["AS", "TD", "JH", "KC"]), 100)) < 49.73  # 23 degrees


def test_a_card_is_as_likely_as_its_share_of_the_shoe():
    seal = seal_for(shoe=shoe_of(6, AS=1, TD=6, KC=3))
    seen = Counter(take(1, seal, [str(nonce)])[0] for nonce in range(3000))
    assert chi_squared(seen, {"AS": 300, "TD": 1800, "KC": 900}) < 13.82  # 2 degrees


@pytest.mark.parametrize("cards_left", [311, 416])
def test_the_accepted_samples_cover_each_place_equally_often(monkeypatch, cards_left):
    """The bias that rejection removes is too small for a statistical test, so feed in every sample."""
    # Highest first: the rejected ones are all met, and no sample is left over.
    samples = (sample.to_bytes(2, "big") for sample in reversed(range(65536)))
    monkeypatch.setattr(draw_module.hmac, "digest", lambda *_: next(samples))
    each = 65536 // cards_left
    picks = Counter(draw_module._pick(b"", 0, cards_left) for _ in range(each * cards_left))
    assert picks == dict.fromkeys(range(cards_left), each)
    assert next(samples, None) is None
