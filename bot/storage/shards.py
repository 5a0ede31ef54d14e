"""Which servers are a process's own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shards:
    count: int
    ids: tuple[int, ...]

    @property
    def leads(self) -> bool:
        """Shard 0 has one owner at a time, so its owner does what only one process may."""
        return 0 in self.ids

    def where(self, column: str) -> str:
        """A condition on a column of server ids."""
        if len(self.ids) == self.count:
            return "TRUE"
        return f"({column} >> 22) % {self.count:d} IN ({', '.join(f'{shard:d}' for shard in self.ids)})"


EVERY_SERVER = Shards(1, (0,))


def shard_of(server_id: int, count: int) -> int:
    return (server_id >> 22) % count
