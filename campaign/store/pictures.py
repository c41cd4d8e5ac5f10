"""Pictures: the one thing that can really be deleted, and so kept outside the recorders."""

from campaign.store.database import Database, PictureChange

# The owner of a picture that was stored before its game began. Any other owner is a game's id.
DESK = ""


def putting(owner: str, hash: str, data: bytes) -> PictureChange:
    insert = "INSERT INTO pictures (hash, owner, data) VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
    return insert, (hash, owner, data)


def deleting(hash: str, owner: str | None) -> PictureChange:
    return "DELETE FROM pictures WHERE hash = ? AND owner = coalesce(?, owner)", (hash, owner)


class Pictures:
    """Each game has its own copy, so that deleting one takes nothing from another game."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def put(self, owner: str, hash: str, data: bytes) -> None:
        self.database.change_pictures(putting(owner, hash, data))

    def get(self, hash: str, owner: str | None = None) -> bytes | None:
        """With no owner, any copy will do."""
        select = "SELECT data FROM pictures WHERE hash = ? AND owner = coalesce(?, owner) LIMIT 1"
        rows = self.database.read_pictures(select, hash, owner)
        return bytes(rows[0][0]) if rows else None

    def sizes(self, owner: str) -> dict[str, int]:
        """The bytes in each of an owner's pictures, by hash."""
        select = "SELECT hash, length(data) FROM pictures WHERE owner = ?"
        return {hash: int(size) for hash, size in self.database.read_pictures(select, owner)}

    def totals(self) -> dict[str, int]:
        """The bytes that each owner holds."""
        select = "SELECT owner, sum(length(data)) FROM pictures GROUP BY owner"
        return {owner: int(size) for owner, size in self.database.read_pictures(select)}

    def keys(self) -> set[tuple[str, str]]:
        """The owner and the hash of every picture."""
        rows = self.database.read_pictures("SELECT owner, hash FROM pictures")
        return {(owner, hash) for owner, hash in rows}

    def delete(self, hash: str, owner: str | None = None) -> None:
        """With no owner, every copy goes."""
        self.database.change_pictures(deleting(hash, owner))
        self.database.scrub()
