"""Reasons to refuse a request, beyond bad input. Each kind has its HTTP status."""

from engine.text import BadInput


class Refusal(BadInput):
    status: int


class NotSignedIn(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooOften(Refusal):
    """Takes `seconds`, the time after which to try again."""

    status = 429


class Unavailable(Refusal):
    status = 503
