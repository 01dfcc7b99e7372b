"""The errors that users are meant to read."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, the line if any, and the remedy."""


class JobError(RuntimeError):
    """A job failed through no fault of its input: a worker ended, or this program has a bug."""
