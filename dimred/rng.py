"""Seeded random numbers that are the same on every machine and in every release.

A link holds only a seed, and NumPy does not promise that its own streams stay the same.
This is mulberry32 (public domain). Its state is a counter, so all draws happen at once.
"""

import itertools
from collections.abc import Iterator
from math import prod

import numpy as np

from .checks import Array, Indices

# Each use multiplies the user's seed by a prime of its own, so that they draw different numbers.
POINTS_STREAM = 9973
WEIGHTS_STREAM = 7919
SPLIT_STREAM = 48611
BATCH_STREAM = 15485863
CODE_NOISE_STREAM = 32452843
INPUT_NOISE_STREAM = 49979687

BLOCK_STREAM = 7907  # Likewise for each block of `endless_gaussians`
BLOCK_SIZE = 8192  # Drawing about this many numbers at once is quicker than drawing a few.


def uniforms(seed: int, count: int) -> Array:
    """Draw `count` numbers from [0, 1)."""
    draws = np.arange(1, count + 1, dtype=np.uint32)
    t = draws * np.uint32(0x6D2B79F5) + np.uint32(int(seed) % 2**32)
    t = (t ^ (t >> 15)) * (t | 1)
    t ^= t + (t ^ (t >> 7)) * (t | 61)
    return np.asarray((t ^ (t >> 14)) / 2**32)


def normals(u: Array, v: Array) -> Array:
    """Turn two arrays of uniforms into one of standard normals (Box and Muller)."""
    radius: Array = np.sqrt(-2 * np.log(np.maximum(u, 2**-32)))
    return radius * np.cos(2 * np.pi * v)


def gaussians(seed: int, shape: tuple[int, ...]) -> Array:
    """An array of standard normals."""
    u, v = uniforms(seed, 2 * prod(shape)).reshape(2, *shape)
    return normals(u, v)


def endless_gaussians(seed: int, shape: tuple[int, ...]) -> Iterator[Array]:
    """Yield new arrays of standard normals, without end."""
    per_block = 1 + BLOCK_SIZE // prod(shape)
    for block in itertools.count():
        yield from gaussians(seed + BLOCK_STREAM * block, (per_block, *shape))


def permutation(seed: int, count: int) -> Indices:
    """Put 0, 1, ..., count - 1 in a random order."""
    return np.argsort(uniforms(seed, count), kind="stable")
