"""The quick ways to key words and to look keys up agree with the plain ones."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from cartwise_models.curves import STARTING_CURVES, scores, terms
from cartwise_models.features import FEATURES
from cartwise_models.tally import find
from cartwise_models.text import singular, split, word_key
from cartwise_models.traits import MAX_OFFER_WORDS, word_keys

WORDS = st.sampled_from(["tent", "Tents", "the", "does", "boxes", "glass", "hoodies", "grün", "帐篷", "2s"])
TITLES = st.lists(WORDS | st.text("abeishx'-2 ", max_size=7)).map(" ".join)


@given(st.lists(TITLES, max_size=4))
@example([" ".join(map(str, range(50))), "tent\ntents", "", "tent"])
def test_each_title_has_the_keys_of_its_first_words_each_once(titles):
    for title, keys in zip(titles, word_keys(titles), strict=True):
        each = list(dict.fromkeys(filter(None, map(word_key, split(title)))))
        assert np.frombuffer(keys, np.uint32).tolist() == (each[:MAX_OFFER_WORDS] or [0])


@given(TITLES)
def test_a_words_singular_does_not_depend_on_its_neighbours(title):
    assert singular(" ".join(split(title))).split() == list(map(singular, split(title)))


def test_plurals_share_a_key_and_function_words_have_none():
    assert word_keys(["The boxes of batteries"]) == word_keys(["box battery"]) != word_keys(["bus battery"])


@given(st.integers(0, 1000), st.sampled_from([0, 50, 9000]), st.sampled_from([10, 3000]), st.integers(8, 32))
def test_keys_are_found_however_many_and_however_crowded(seed, held, asked, bits):
    rng = np.random.default_rng(seed)
    keys = np.union1d(rng.integers(1 << bits, size=held, dtype=np.uint32), np.uint32(0))
    wanted = np.array([rng.choice(keys, asked), rng.integers(1 << bits, size=asked, dtype=np.uint32)])
    places = {key: place for place, key in enumerate(keys.tolist())}
    assert find(keys, wanted).tolist() == [[places.get(key, 0) for key in row] for row in wanted.tolist()]


def test_many_offers_score_as_they_do_one_by_one():
    codes = np.random.default_rng(0).integers(256, size=(2500, len(FEATURES)), dtype=np.uint8)
    assert np.allclose(scores(STARTING_CURVES, codes), terms(STARTING_CURVES, codes).sum(axis=1), atol=1e-4)
