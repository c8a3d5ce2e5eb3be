"""The pairing code and the paired phones. `serve` and `pair` share the file, so each change is made under a lock."""

import contextlib
import fcntl
import hashlib
import hmac
import itertools
import json
import os
import secrets
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from companion.errors import UserError, cause_of
from companion.paths import home
from companion.storage.atomic import keep_aside, write_atomically
from companion.storage.codec import decoded
from companion.words import Message

FORMAT = 1
CODE_DIGITS = 6
MOST_PHONES = 30
MOST_ADDRESSES = 5


@dataclass(frozen=True)
class Phone:
    """Only a digest of the phone's secret is kept, so a copy of the file is no paired phone."""

    id: str
    name: str
    digest: str


@dataclass(frozen=True)
class Record:
    """`port` is where the page was last served, and `addresses` are those at which paired phones have found it."""

    code: str
    phones: tuple[Phone, ...] = ()
    port: int | None = None
    addresses: tuple[str, ...] = ()

    def is_known_at(self, address: str) -> bool:
        return bool(self.phones) and address in self.addresses


class Pairing:
    """May be used from several threads and processes."""

    def __init__(self) -> None:
        self.path = home() / "pairing.json"
        self._cached: tuple[tuple[int, int], Record] | None = None
        self._unsaved: Record | None = None

    @property
    def record(self) -> Record:
        """A missing, damaged or newer file means a new code and no paired phone. The file is kept aside."""
        return self._read() or self._unsaved or self._first_record()

    def phone_with(self, secret: str) -> Phone | None:
        digest = _digest(secret)
        return next((phone for phone in self.record.phones if hmac.compare_digest(phone.digest, digest)), None)

    def is_code(self, digits: str) -> bool:
        return hmac.compare_digest(_digest(digits), _digest(self.record.code))

    def add(self, name: str) -> str:
        """Returns the new phone's secret. With too many phones, the oldest goes."""
        secret = secrets.token_urlsafe(32)
        taken = {phone.name for phone in self.record.phones}
        numbered = (f"{name} ({number})" if number > 1 else name for number in itertools.count(1))
        phone = Phone(secrets.token_hex(4), next(name for name in numbered if name not in taken), _digest(secret))
        self._change(lambda record: replace(record, phones=(*record.phones, phone)[-MOST_PHONES:]))
        return secret

    def remove(self, phone_id: str | None) -> None:
        """None removes all. The code changes too, or a removed phone could simply pair again."""

        def without(record: Record) -> Record:
            phones = tuple(phone for phone in record.phones if phone_id not in (phone.id, None))
            return replace(record, code=_new_code(), phones=phones, addresses=record.addresses if phones else ())

        self._change(without)

    def note_port(self, port: int) -> None:
        """Only `pair` needs it, to print the address. A full disk must not keep the page from starting."""
        if self.record.port != port:
            with contextlib.suppress(UserError):
                self._change(lambda record: replace(record, port=port))

    def note_address(self, address: str) -> None:
        if address not in self.record.addresses:
            with contextlib.suppress(UserError):
                self._change(lambda record: replace(record, addresses=(*record.addresses, address)[-MOST_ADDRESSES:]))

    def _first_record(self) -> Record:
        """On a full disk the code holds for this run, so that the children can play."""
        self._unsaved = Record(_new_code())
        with contextlib.suppress(UserError):
            return self._change(lambda record: record)
        return self._unsaved

    def _read(self) -> Record | None:
        try:
            status = self.path.stat()
            stamp, cached = (status.st_ino, status.st_mtime_ns), self._cached
            if cached and cached[0] == stamp:
                return cached[1]
            data = json.loads(self.path.read_bytes())
            if data["format"] > FORMAT:
                return None
            record: Record = decoded(Record, data)
        except (FileNotFoundError, ValueError, KeyError, TypeError, RecursionError):
            return None
        except OSError as error:
            raise UserError(Message("error-pairing-unreadable", path=self.path, cause=cause_of(error))) from error
        if len(record.code) != CODE_DIGITS or not (record.code.isascii() and record.code.isdigit()):
            return None
        self._cached = stamp, record
        return record

    def _change(self, change: Callable[[Record], Record]) -> Record:
        with _locked(self.path.parent) as folder:
            self._cached = None
            if (stored := self._read()) is None:
                keep_aside(self.path)
            record = change(stored or self._unsaved or Record(_new_code()))
            write_atomically(self.path, json.dumps({"format": FORMAT, **asdict(record)}, indent=1).encode(), 0o600)
            self._cached = self._unsaved = None
            if os.geteuid() == 0:  # After 'sudo zwergenstadt pair', the service must still be able to read it.
                with contextlib.suppress(OSError):
                    os.chown(self.path, folder.st_uid, folder.st_gid, follow_symlinks=False)
        return record


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[os.stat_result]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise UserError(Message("error-data-folder", folder=folder, cause=cause_of(error))) from error
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield os.fstat(descriptor)
    finally:
        os.close(descriptor)


def _new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}d}"


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
