"""The one error that `core` raises on purpose."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the cure."""
