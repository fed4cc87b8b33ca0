import random

from reader.store.cache import Cache


def test_entries_outlive_the_program(tmp_path):
    Cache(tmp_path / "cache").put({b"key": b"value"})
    assert Cache(tmp_path / "cache").get([b"key", b"other"]) == {b"key": b"value"}


def test_a_damaged_cache_is_rebuilt_silently(tmp_path):
    path = tmp_path / "cache"
    path.write_bytes(b"not a database" * 500)
    cache = Cache(path)
    assert cache.get([b"key"]) == {}
    cache.put({b"key": b"value"})
    assert cache.get([b"key"]) == {b"key": b"value"}


def test_a_cache_that_cannot_be_written_is_only_empty(tmp_path):
    (tmp_path / "file").touch()
    cache = Cache(tmp_path / "file" / "cache")
    cache.put({b"key": b"value"})
    assert cache.get([b"key"]) == {}


def test_the_oldest_entries_go_at_the_size_limit(tmp_path):
    cache, noise = Cache(tmp_path / "cache", size_limit=200_000), random.Random(1)
    keys = [str(number).encode() for number in range(300)]
    for key in keys:
        cache.put({key: noise.randbytes(3000)})
    kept = cache.get(keys)
    assert keys[-1] in kept
    assert keys[0] not in kept
    assert sum(map(len, kept.values())) <= 200_000
