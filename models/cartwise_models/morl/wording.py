"""Chosen bundles as a shopper sees them: offers, totals, labels and reasons."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from itertools import combinations
from math import isnan

from msgspec import structs

from cartwise_models.features import OBJECTIVES
from cartwise_models.methods import Reason
from cartwise_models.morl.answer import Bundle, BundledOffer
from cartwise_models.morl.bundles import Chosen
from cartwise_models.morl.money import UNITS, Exchange
from cartwise_models.morl.options import Options
from cartwise_models.morl.planner import TOLERANCE
from cartwise_models.morl.problem import Problem

MOST_REASONS = 4
# For each plain objective, the label of the bundle that leads in it, and of one that only beats the first.
LABELS = {
    "total_cost": ("cheapest", "cheaper"),
    "mean_rating": ("best rated", "better rated"),
    "shop_count": ("fewest shops", "fewer shops"),
}
# Many reviews can outweigh a higher average.
_BEHIND_ON_SIGHT = {"mean_rating": "best reviewed"}
_PLAIN_TWINS = {"price": "total_cost", "rating": "mean_rating"}


def describe(
    problem: Problem, chosen: Sequence[Chosen], exchange: Exchange, order: Sequence[int]
) -> list[Bundle]:
    """`order` gives the problem's tasks in the order they were asked for."""

    @cache
    def offer(task: int, option: int) -> BundledOffer:
        return _offer(problem.options[task], option, exchange)

    bundles = [_bundle(problem, each, [offer(task, each.picks[task]) for task in order]) for each in chosen]
    first, taken = bundles[0], set[str]()
    for bundle, each in zip(bundles, chosen, strict=True):
        if bundle is not first:
            bundle.label = _label(problem, bundle, bundles, taken)
            taken.add(bundle.label)
        trades = _trades(bundle, first, exchange) or _leads(problem, bundle, bundles)
        if (pattern := problem.mdp.pattern(each.picks)) > TOLERANCE:
            trades.append(Reason("patterns", "Offers like these are often picked together", pattern))
        terms = [(reason, one.task) for one in bundle.offers for reason in one.reasons[:1]]
        terms.sort(key=lambda term: -term[0].weight)
        own = [Reason(reason.code, f"{task}: {reason.text}", reason.weight) for reason, task in terms]
        plain = [Reason("score", "The best that fits what you asked for", bundle.score)]
        bundle.reasons = (trades + own)[:MOST_REASONS] or (plain if bundle is first else [])
    return bundles


def _offer(options: Options, option: int, exchange: Exchange) -> BundledOffer:
    offer, place = options.offer(option), int(options.places[option])
    cost, seen = float(options.costs[option]), float(options.facts["seen"][option])
    source = options.sources[place]
    fields = structs.asdict(offer)
    if source != "request":
        del fields["position"]
    return BundledOffer(
        **fields,
        task=options.task.task,
        cost=None if isnan(cost) else cost / UNITS,
        converted=not isnan(cost) and offer.currency not in (None, exchange.currency),
        pinned=offer.id == options.task.pin,
        source=source,
        seen=None if isnan(seen) else datetime.fromtimestamp(round(seen), UTC),
        reasons=options.ranking.reasons(place),
    )


def _bundle(problem: Problem, chosen: Chosen, offers: list[BundledOffer]) -> Bundle:
    costs = [offer.cost for offer in offers if offer.cost is not None]
    return Bundle(
        label="best match",
        offers=offers,
        total=round(sum(costs), 3) if len(costs) == len(offers) else None,
        approximate=any(offer.converted for offer in offers),
        unknown_shipping=sum(offer.shipping is None for offer in offers),
        shops=problem.shop_count(chosen.picks),
        score=chosen.score,
        reasons=[],
        weights=dict(zip(problem.objectives, chosen.weights.tolist(), strict=True)),
        rewards=dict(zip(problem.objectives, chosen.rewards.tolist(), strict=True)),
    )


def _is_plainly_ahead(name: str, bundle: Bundle, others: Sequence[Bundle]) -> bool:
    """Whether what a shopper can see bears out a lead in a plain objective."""
    match name:
        case "total_cost":
            return bundle.total is not None
        case "mean_rating":
            rating = _mean_rating(bundle)
            return rating is not None and all(rating >= (_mean_rating(other) or 0) for other in others)
        case _:
            return all(offer.shop for offer in bundle.offers)


def _label(problem: Problem, bundle: Bundle, bundles: Sequence[Bundle], taken: set[str]) -> str:
    gains = {name: value - bundles[0].rewards[name] for name, value in bundle.rewards.items()}
    gained_on = [name for name in LABELS if gains.get(name, 0) > TOLERANCE]
    # The bundle that was searched for as the cheapest is not called the best rated, if it is both.
    for name in sorted(gained_on, key=lambda name: -bundle.weights[name]):
        if all(bundle.rewards[name] >= each.rewards[name] for each in bundles):
            label = (
                LABELS[name][0] if _is_plainly_ahead(name, bundle, bundles) else _BEHIND_ON_SIGHT.get(name)
            )
            if label and label not in taken:
                return label
    plain = [name for name in gained_on if _is_plainly_ahead(name, bundle, bundles[:1])]
    learned = sorted(problem.objectives[: problem.learned], key=lambda name: -gains[name])
    # A curve can favour a dearer offer, which no shopper would call better on price.
    misleading = {name for name, twin in _PLAIN_TWINS.items() if twin in gains and twin not in plain}
    gained = [_in_words(name) for name in learned if gains[name] > TOLERANCE and name not in misleading]
    labels = [f"better on {name}" for name in gained[:2]] + [LABELS[name][1] for name in plain]
    labels += [f"better on {one} and {two}" for one, two in combinations(gained[:3], 2)]
    # Clients tell bundles apart by their labels.
    labels = labels or ["another choice"]
    numbered = f"{labels[0]} ({len(taken) + 2})"
    return next((label for label in labels if label not in taken), numbered)


def _in_words(objective: str) -> str:
    return OBJECTIVES.get(objective, objective.replace("_", " ")).lower()


def _mean_rating(bundle: Bundle) -> float | None:
    ratings = [offer.rating for offer in bundle.offers if offer.rating is not None]
    return round(sum(ratings) / len(ratings), 9) if len(ratings) == len(bundle.offers) else None


def _trades(bundle: Bundle, first: Bundle, exchange: Exchange) -> list[Reason]:
    """How it differs from the first bundle. A weight is the gain, in that objective's own unit."""
    trades = []
    if (
        bundle.total is not None
        and first.total is not None
        and (saving := round(first.total - bundle.total, 3))
    ):
        text = f"{exchange.text(abs(saving) * UNITS)} {'less' if saving > 0 else 'more'} than the best match"
        trades.append(Reason("total_cost", text, saving))
    rating, first_rating = _mean_rating(bundle), _mean_rating(first)
    if rating is not None and first_rating is not None and f"{rating:.1f}" != f"{first_rating:.1f}":
        text = f"Rated {rating:.1f} on average, against {first_rating:.1f}"
        trades.append(Reason("mean_rating", text, round(rating - first_rating, 2)))
    if bundle.shops < first.shops and all(offer.shop for offer in bundle.offers):
        text = f"From {bundle.shops} shop{'s' * (bundle.shops > 1)}, against {first.shops}"
        trades.append(Reason("shop_count", text, first.shops - bundle.shops))
    return trades


def _leads(problem: Problem, bundle: Bundle, bundles: Sequence[Bundle]) -> list[Reason]:
    """Where no alternative beats the first bundle, it says so."""
    if bundle is not bundles[0] or len(bundles) == 1:
        return []
    return [
        Reason(name, f"Also the {LABELS[name][0]} of these bundles", 0)
        for name in problem.objectives[problem.learned :][:2]
        if _is_plainly_ahead(name, bundle, bundles)
        and all(bundle.rewards[name] > each.rewards[name] for each in bundles[1:])
    ]
