"""A picture past a limit gets a clear refusal, and one at a limit is taken, under the same caps."""

import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tests.driving import linux_only
from tests.pictures import flag, saved
from tests.safety.conftest import capped_on_both

pytestmark = [linux_only, capped_on_both, pytest.mark.xdist_group("picture limits")]


def png(width, height, *more):
    """A clear picture, whose rows are there only if it is of a size that may be read."""
    packer, rows = zlib.compressobj(1), height if height <= 5000 else 1
    data = b"".join(packer.compress(bytes(1 + 4 * width)) for _ in range(rows)) + packer.flush()
    chunks = [b"IHDR" + struct.pack(">II5B", width, height, 8, 6, 0, 0, 0), *more]
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (*chunks, b"IDAT" + data, b"IEND")
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def animated_png(side):
    frame = struct.pack(">5I2H2B", 0, side, side, 0, 0, 1, 1, 1, 0)
    return png(side, side, b"acTL" + struct.pack(">II", 2, 0), b"fcTL" + frame)


def gif(side):
    """Its frame is to be cleared afterwards, for which a reader makes a blank one."""
    size = struct.pack("<HH", side, side)
    return b"GIF89a" + size + b"\0\0\0!\xf9\4\x08\0\0\0\0,\0\0\0\0" + size + b"\0\2\2D\1\0;"


def jpeg_claiming(side, **settings):
    file = saved(flag((80, 40)), **settings)
    return file.replace(struct.pack(">HH", 40, 80), struct.pack(">HH", side, side))


def webp_claiming(side):
    return saved(flag((80, 40)), "WEBP").replace(
        struct.pack("<HH", 80, 40), struct.pack("<HH", side, side)
    )


def many_scans():
    file = saved(flag(), progressive=True)[:-2]
    return file + file[file.rindex(b"\xff\xda") :] * 200


def send(capped, file):
    admin, game = capped
    return admin.post(f"/api/games/{game.id}/photographs", content=file)


@pytest.mark.parametrize(
    ("file", "status", "words"),
    [
        (lambda: (bytes(2**20) for _ in range(31)), 413, "a picture 30 MB"),
        (lambda: bytes(30 * 2**20), 400, "not a JPEG"),
        (lambda: png(5001, 5000), 422, "25 megapixels"),
        (lambda: png(60_000, 60_000), 422, "25 megapixels"),
        (lambda: animated_png(60_000), 422, "25 megapixels"),
        (lambda: gif(65_000), 422, "25 megapixels"),
        (lambda: jpeg_claiming(8100), 422, "or 65"),
        (lambda: jpeg_claiming(5001, progressive=True), 422, "25 megapixels"),
        (lambda: webp_claiming(4000), 422, "13 as a WebP"),
        (lambda: webp_claiming(16_383), 422, "13 as a WebP"),
        (many_scans, 422, "100 scans"),
        (lambda: png(9, 9, b"zTXtk\0\0" + zlib.compress(bytes(2**24))), 400, "picture"),
    ],
)
def test_a_file_past_a_limit(capped, file, status, words):
    pictures = capped[1].service.store.pictures
    before, answer = pictures.keys(), send(capped, file())
    assert (answer.status_code, pictures.keys()) == (status, before)
    assert words in answer.json()["detail"]


@pytest.mark.thorough
def test_the_largest_pictures_are_taken_though_they_come_at_once(capped):
    files = [*[png(5000, 5000)] * 4, saved(Image.new("RGB", (9248, 6936)))]
    with ThreadPoolExecutor() as senders:
        answers = senders.map(lambda file: send(capped, file).json().get("size"), files)
    assert list(answers) == [*[[2048, 2048]] * 4, [2048, 1536]]
