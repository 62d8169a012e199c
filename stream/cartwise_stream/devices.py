"""Shoppers' devices, their tokens and the codes that pair them. Only digests of secrets are stored."""

import hashlib
import secrets
from datetime import UTC, datetime

import msgspec

from cartwise_stream import keys
from cartwise_stream.store import Store
from cartwise_stream.writes import GuardedWrite, unguarded

CODE_LIFETIME_S = 600
# Across the whole server. With 30⁸ codes, this leaves no hope to guessing.
WRONG_CODES_A_MINUTE = 20
# Letters and digits that nobody misreads.
_CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"

_REDEEM = """#!lua flags=allow-oom
if tonumber(redis.call('GET', KEYS[1]) or 0) >= tonumber(ARGV[1]) then return -1 end
local shopper = redis.call('GETDEL', KEYS[2])
if not shopper and redis.call('INCR', KEYS[1]) == 1 then redis.call('EXPIRE', KEYS[1], 60) end
return shopper
"""


class TooManyWrongCodesError(Exception):
    pass


class Device(msgspec.Struct):
    id: str
    shopper: str
    name: str
    paired: datetime
    last_contact: datetime | None = None


def digest(secret: str) -> str:
    # The secrets are random, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _invitation_key(code: str) -> str:
    """A code may be typed in any case, with or without its dash."""
    return keys.invitation(digest("".join(filter(str.isalnum, code)).upper()))


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Devices:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis

    async def invite(self, shopper: str) -> str:
        code = "-".join("".join(secrets.choice(_CODE_ALPHABET) for _ in range(4)) for _ in range(2))
        await self._redis.run("SET", _invitation_key(code), shopper, "EX", CODE_LIFETIME_S)
        return code

    async def pair(self, code: str, name: str) -> tuple[Device, str] | None:
        """Spend the code on a new device and its token. None if the code is wrong, used or expired."""
        shopper = await self._redis.run(
            "EVAL", _REDEEM, 2, keys.WRONG_CODES, _invitation_key(code), WRONG_CODES_A_MINUTE
        )
        if shopper == -1:
            raise TooManyWrongCodesError
        if shopper is None:
            return None
        device, token = (
            Device(secrets.token_hex(8), shopper.decode(), name, _now()),
            secrets.token_urlsafe(32),
        )
        write = GuardedWrite(keys.DEVICES, "", field=digest(token))
        write.add("HSET", keys.DEVICES, digest(token), msgspec.json.encode(device))
        write.add("SADD", keys.devices_of(keys.shopper_key(device.shopper)), digest(token))
        await self._redis.run(*write.command())
        return device, token

    async def find(self, token: str) -> Device | None:
        stored = await self._redis.run("HGET", keys.DEVICES, digest(token))
        return msgspec.json.decode(stored, type=Device) if stored else None

    async def note_contact(self, token: str) -> None:
        await self._redis.run(*unguarded("HSET", keys.CONTACTS, digest(token), _now().isoformat()))

    async def of(self, shopper: str | None) -> dict[bytes, Device]:
        """One shopper's devices or everyone's, oldest first, by their token's digest."""
        listing = (
            ("SMEMBERS", keys.devices_of(keys.shopper_key(shopper))) if shopper else ("HKEYS", keys.DEVICES)
        )
        if not (digests := list(await self._redis.run(*listing))):
            return {}
        stored, contacts = await self._redis.run_all(
            [("HMGET", key, *digests) for key in (keys.DEVICES, keys.CONTACTS)]
        )
        devices = {}
        for token, packed, contact in zip(digests, stored, contacts, strict=True):
            if packed:
                devices[token] = device = msgspec.json.decode(packed, type=Device)
                device.last_contact = datetime.fromisoformat(contact.decode()) if contact else None
        return dict(sorted(devices.items(), key=lambda item: (item[1].paired, item[1].id)))

    async def revoke(self, shopper: str, device_id: str | None = None) -> int:
        """Revoke one of the shopper's devices, or all. Returns how many."""
        digests = [
            token for token, device in (await self.of(shopper)).items() if device_id in (None, device.id)
        ]
        if digests:
            await self._redis.run_all(
                [
                    ("HDEL", keys.DEVICES, *digests),
                    ("HDEL", keys.CONTACTS, *digests),
                    ("SREM", keys.devices_of(keys.shopper_key(shopper)), *digests),
                ]
            )
        return len(digests)
