"""Seeds: the public ones, lists that people type, and hidden ones derived from a secret."""

import hashlib
import hmac
import re
from collections import Counter
from collections.abc import Sequence

from engine.text import N_, BadInput

PUBLIC_SEEDS = tuple(str(seed) for seed in range(50001, 50021))
BATCH_SIZE = 20
LONGEST_SEED = 200


def in_batches(seeds: Sequence[str]) -> list[tuple[str, ...]]:
    """Blocks follow seed order, so that results do not depend on the number of judges."""
    return [tuple(seeds[at : at + BATCH_SIZE]) for at in range(0, len(seeds), BATCH_SIZE)]


def derive_seeds(secret: str, count: int) -> tuple[str, ...]:
    """Seeds of 128 bits, none of which gives away the secret or another seed."""
    return tuple(
        hmac.digest(secret.encode(), str(number).encode(), "sha256")[:16].hex()
        for number in range(count)
    )


def luck_of(seed: str) -> int:
    """What a strategy's random generators start from. It does not lead back to the map."""
    return int.from_bytes(hashlib.sha256(f"nodefarm:luck:{seed}".encode()).digest()[:16])


def parse_seeds(text: str, most: int) -> tuple[str, ...]:
    """Read seeds and ranges such as `1-100, 007, demo`, between commas, semicolons or spaces."""
    seeds: list[str] = []
    for word in re.findall(r"[^\s,;，；、]+", text):
        ends = re.fullmatch(r"(0|[1-9][0-9]{0,17})[-–－~～](0|[1-9][0-9]{0,17})", word)
        if not ends:
            seeds.append(word)
        elif span := range(int(ends[1]), int(ends[2]) + 1):
            seeds.extend(map(str, span[: most + 1]))
        else:
            raise BadInput("bad_seeds", N_("The range %(range)s runs backwards."), range=word)
        if len(seeds) > most:
            break
    return check_seeds(seeds, most)


def check_seeds(seeds: Sequence[str], most: int) -> tuple[str, ...]:
    if not 1 <= len(seeds) <= most:
        raise BadInput("bad_seeds", N_("Give from 1 to %(most)s seeds."), most=most)
    for seed, times in Counter(seeds).items():
        if not 1 <= len(seed) <= LONGEST_SEED or not seed.isprintable():
            raise BadInput(
                "bad_seeds",
                N_("A seed is 1 to %(longest)s printable characters, which %(seed)s is not."),
                longest=LONGEST_SEED,
                seed=repr(seed[:40]),
            )
        if times > 1:
            raise BadInput("bad_seeds", N_("The seed %(seed)s is listed twice."), seed=seed)
    return tuple(seeds)
