"""A shopper's errands. They are changed by `errand` and `task` events."""

from msgspec import Struct

from cartwise_backend.api.call import Call, plausible
from cartwise_backend.api.routes import Routes
from cartwise_models.errands.overview import ErrandOverview, overview
from cartwise_models.events.fields import Moment, Name, Title

routes = Routes()


class ErrandsRequest(Struct):
    task: Title | None = None
    user: Name | None = None
    time: Moment | None = None


class ErrandsAnswer(Struct):
    errands: list[ErrandOverview]
    current: str | None


@routes.add("POST", "/v1/errands")
async def errands(call: Call, body: ErrandsRequest) -> ErrandsAnswer:
    """The errands, the one last worked on first. `current` is the goal into which `task` would fall."""
    known, time = await call.known(body.user), plausible(body.time)
    state = known.shopper.errands
    rates = (known.shopper.decisions.rates, call.services.settings.rates)
    current = state.errand_for(body.task, time)
    return ErrandsAnswer(
        [overview(errand, rates, known.ranker.next_tasks) for errand in state.shown_at(time)],
        current.goal if current else None,
    )
