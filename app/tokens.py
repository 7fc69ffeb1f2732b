"""Random secrets. All are too long to guess, so a fast hash is enough to store them."""

import hashlib
import secrets
import unicodedata

# Crockford's alphabet has no letter that passes for a digit.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


def new_token() -> str:
    """256 bits, for cookies, scripts and hidden maps."""
    return secrets.token_hex(32)


def new_code(groups: int = 4) -> str:
    """For a person to copy: 20 bits a group."""
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(groups))


def tidy_code(typed: str) -> str:
    """The code that was meant, whatever the case, width or separators."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
    letters = letters.translate(_LOOKALIKES)
    return "-".join(letters[at : at + 4] for at in range(0, len(letters), 4))


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
