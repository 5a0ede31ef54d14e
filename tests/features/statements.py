"""Counting the SQL statements of a transaction."""


class CountingConnection:
    """A connection that notes the method of each statement."""

    def __init__(self, connection):
        self._connection, self.statements = connection, []

    def __getattr__(self, name):
        if name in {"fetch", "execute", "execute_many"}:
            self.statements.append(name)
        return getattr(self._connection, name)
