"""The one error that reaches people."""


class UserError(Exception):
    """Its message is one line that names the cause and the cure, and is shown without a traceback."""
