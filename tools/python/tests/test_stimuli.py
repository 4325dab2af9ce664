import numpy as np
import pytest
from PIL import Image

import beholder


@pytest.fixture(scope="module")
def portraits(example):
    pixels = np.asarray(Image.open(example / "../../web/samples/astronaut.jpg"))
    return {"plain": pixels, "mirrored": pixels[:, ::-1]}


def test_an_array_is_sculpted_and_put_in_an_experiment(photos, tmp_path):
    cat = np.asarray(Image.open(photos[16]))
    made = beholder.sculpt({"cat": cat}, layer="conv1_2", shift=[-0.2, 0.2], out=tmp_path / "stimuli")
    table = made.tables["stimuli"]
    measured = beholder.analyze([made.path / name for name in table["image"]], weights="full")
    assert list(table["reached"]) == [True, True]
    assert measured["gini_conv1_2"].is_monotonic_increasing
    site = beholder.experiment(made.path, task="rating", out=tmp_path / "site")
    assert (site.path / "index.html").exists()


def test_a_preview_is_what_the_network_sees(tmp_path):
    beholder.preview(np.full((50, 80, 3), (10, 120, 250), np.uint8), tmp_path / "seen.png")
    seen = np.asarray(Image.open(tmp_path / "seen.png").convert("RGB"))
    assert seen.shape == (224, 224, 3)
    assert (seen == (10, 120, 250)).all()


def test_faces_in_memory_are_scored_as_their_files_are(portraits, tmp_path):
    for name, pixels in portraits.items():
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")
    scores = beholder.faces_score(portraits)
    files = beholder.faces_score([tmp_path / f"{name}.png" for name in portraits])
    assert list(scores["image"]) == list(portraits)
    assert list(scores["typicality"]) == list(files["typicality"])


def test_faces_in_memory_are_blended_and_transformed(portraits, tmp_path):
    blends = beholder.faces_blend(portraits, steps=3, out=tmp_path / "morphs")
    assert len(list(blends.path.glob("*.png"))) == 3
    made = beholder.faces_transform(portraits, symmetrical=True, out=tmp_path / "even")
    assert len(made.tables["transforms"]) == 2
