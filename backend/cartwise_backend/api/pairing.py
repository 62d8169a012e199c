"""Inviting shoppers, and pairing and revoking their devices."""

from datetime import UTC, datetime, timedelta

from msgspec import Struct

from cartwise_backend.api.call import Call
from cartwise_backend.api.problems import Problem
from cartwise_backend.api.routes import Routes
from cartwise_backend.version import API_VERSION
from cartwise_models.events.fields import Name
from cartwise_stream.devices import CODE_LIFETIME_S, WRONG_CODES_A_MINUTE, Device, TooManyWrongCodesError

routes = Routes()


class InvitationRequest(Struct):
    shopper: Name


class Invitation(Struct):
    code: str
    shopper: str
    expires: datetime


class PairRequest(Struct):
    code: Name
    device: Name = "Unnamed device"


class Pairing(Struct):
    token: str
    shopper: str
    device: str
    api: int


class DeviceView(Struct):
    id: str
    name: str
    paired: datetime
    last_contact: datetime | None
    current: bool


class PairedShopper(Struct):
    name: str
    devices: list[DeviceView]


class PairedShoppers(Struct):
    shoppers: list[PairedShopper]


def view_of(device: Device, call: Call) -> DeviceView:
    current = call.device is not None and call.device.id == device.id
    return DeviceView(device.id, device.name, device.paired, device.last_contact, current)


@routes.add("POST", "/admin/invitations", "admin")
async def invite(call: Call, body: InvitationRequest) -> Invitation:
    """Make a short-lived code that pairs one device with this shopper."""
    expires = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=CODE_LIFETIME_S)
    return Invitation(await call.services.devices.invite(body.shopper), body.shopper, expires)


@routes.add("POST", "/v1/pair", "public")
async def pair(call: Call, body: PairRequest) -> Pairing:
    """Trade a pairing code for a device's token."""
    try:
        paired = await call.services.devices.pair(body.code, body.device)
    except TooManyWrongCodesError:
        detail = f"{WRONG_CODES_A_MINUTE} wrong codes were tried within a minute. Wait, and try again."
        raise Problem(429, detail, retry_after=60) from None
    if paired is None:
        raise Problem(403, "This `code` is wrong, used or expired. Get a new one with `cartwise pair`.")
    device, token = paired
    return Pairing(token, device.shopper, device.id, API_VERSION)


@routes.add("GET", "/admin/shoppers", "admin")
async def shoppers(call: Call) -> PairedShoppers:
    """The shoppers who have a device."""
    by_name: dict[str, list[DeviceView]] = {}
    for device in (await call.services.devices.of(None)).values():
        by_name.setdefault(device.shopper, []).append(view_of(device, call))
    return PairedShoppers([PairedShopper(name, by_name[name]) for name in sorted(by_name)])


@routes.add("DELETE", "/v1/devices/{id}")
async def revoke(call: Call) -> None:
    """Revoke one of the shopper's devices."""
    if not await call.services.devices.revoke(call.shopper(), call.request.match_info["id"]):
        raise Problem(404, "This shopper has no such device. /v1/me lists them.")
