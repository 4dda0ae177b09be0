"""The exceptions, one for each way in which a call of karst.h can fail."""


class Error(Exception):
    """Whatever karst raises."""


class Refused(Error, ValueError):
    """An input, a setting or a request is not allowed. Nothing has changed."""


class SystemFailure(Error, OSError):
    """The system failed: a file, a disk, memory."""


class Unfinished(Error):
    """A recording is a valid beginning, and no more."""


class Diverged(Error):
    """A recording's hashes are not the ones that its inputs give."""


class Damaged(Error):
    """Stored bytes are not the ones that were written."""


class Unsupported(Error):
    """A format, a game or a rules version that this karst lacks."""
