"""The default method's layers: the starting model, the population's and the shopper's own.

Each boosts from the scores of those beneath it, so a layer with little to go on changes little.
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct, field

from cartwise_models.arrays import Codes, Floats, Ints, Packed, best_first, centred, runs
from cartwise_models.boosting import Freedom, Layer, freedoms
from cartwise_models.choice_model import ChoiceModel, Weights, choice_values
from cartwise_models.counters import SNAPSHOT_WINDOW, Counters
from cartwise_models.crowd import FEWEST_PICKERS, Cells, Crowd
from cartwise_models.curves import GROUPING, NO_WEIGHTS, STARTING, encode, scores, tables, terms
from cartwise_models.decisions import Decisions
from cartwise_models.features import JOINED, OBJECTIVES, OWN
from cartwise_models.paper.neighbours import Neighbourhood
from cartwise_models.rankboost.corrective import Choices
from cartwise_models.snapshots import Batch, Snapshot, unpack_latest
from cartwise_models.tally import find
from cartwise_models.traits import Traits

# These bound the cost of a fit, however many shoppers there are and however long their histories.
CROWD_OFFERS = 1_000_000
POPULATION_OFFERS = 150_000
FEWEST_LISTS_EACH = 10
PERSONAL_LISTS = 50
PERSONAL_OFFERS = 3000
TRIAL_LISTS = 20
# With fewer lists, holding some back to check the personal layer would be a toss of a coin.
CONFIRMED_FROM = 20
# In the personal layer a list counts half after this many later ones.
HALF_LIFE = 40

POPULATION_FREEDOM = freedoms(*[Freedom(line=0.3, bend=0.15, rise=0.3, unknown=0.3)] * 2)
PERSONAL_FREEDOM = freedoms(personal=Freedom(line=0.3, bend=0.1, unknown=0.2), other=Freedom(line=0.08))


class Member(Struct):
    name: str
    counters: Counters
    decisions: Decisions
    # Oldest first.
    snapshots: Sequence[bytes]


class Population(Packed):
    """All that rests on several shoppers. Without arguments it adds nothing to the starting model."""

    lists: int = 0
    weights: Floats = field(default_factory=NO_WEIGHTS.copy)
    crowd: Crowd = field(default_factory=Crowd)
    choices: ChoiceModel = field(default_factory=ChoiceModel)
    neighbourhood: Neighbourhood = field(default_factory=Neighbourhood)


class Personal(Packed):
    lists: int = 0
    weights: Floats = field(default_factory=NO_WEIGHTS.copy)
    # The shopper's departure from the choice model's mean.
    departure: Weights = field(default_factory=Weights)
    # Each objective's share, in the order of `OBJECTIVES`.
    importance: Floats = field(default_factory=lambda: np.zeros(len(OBJECTIVES)))


def stack(population: Population, personal: Personal) -> Floats:
    """The curves that answer. Shape: (features, 256)."""
    return tables(STARTING + population.weights + personal.weights)


class Others:
    """What the other shoppers add to one shopper's lists."""

    def __init__(self, name: str, population: Population, personal: Personal) -> None:
        self._crowd, self._share = population.crowd, population.crowd.share(name)
        mean, departure = population.choices.mean, personal.departure
        # The shopper may have been fitted to an earlier population, with other traits.
        rows = find(departure.traits, mean.traits)
        self._weights = np.array([mean.values, departure.values.take(rows) * (rows > 0)])
        self._traits, self._weights[0, 0] = mean.traits, 0
        self._of_price = 0.0 if population.choices.precision is None else float(departure.values[0])

    def values(self, codes: Codes, traits: Traits, sizes: Ints) -> Floats:
        """In the order of `JOINED`. Shape: (features, offers)."""
        values = np.empty((len(JOINED), traits.size))
        values[0] = self._crowd.lift(traits.offers, self._share)
        weights = self._weights.take(find(self._traits, traits.keys), axis=1)
        values[1:] = centred(choice_values(weights, self._of_price, traits, codes), sizes)
        return values


def with_joined(codes: Codes, joined: Floats) -> Codes:
    return np.concatenate([codes, encode(joined, len(OWN))], axis=1)


def fit_population(members: Sequence[Member], previous: Population) -> Population:
    members = [member for member in members if member.snapshots]
    # Among so few, even the shape of a curve would tell one shopper about another.
    if len(members) <= FEWEST_PICKERS:
        return Population()
    population, batch, codes = prepare(members)
    layer = Layer(codes, STARTING, POPULATION_FREEDOM)
    population.weights = layer.fit(Choices(batch.sizes, batch.strengths), previous.weights)
    return population


def prepare(members: Sequence[Member]) -> tuple[Population, Batch, Codes]:
    """All of a population but its curves; and the lists to fit those on, with all their features."""
    histories = _histories(members)
    owners = np.arange(len(histories)).repeat([len(history) for history in histories])
    everything = Batch([snapshot for history in histories for snapshot in history])
    cells, latest = Cells(everything, owners), _latest(owners, everything.sizes)
    batch = Batch([everything.snapshots[number] for number in latest.tolist()])
    population = Population(
        lists=len(owners),
        crowd=Crowd.of([member.name for member in members], cells),
        choices=ChoiceModel.fit(batch, owners[latest]),
        neighbourhood=Neighbourhood.of(
            (each.name, each.decisions.profile, each.counters.usage) for each in members
        ),
    )
    lifts = cells.training_lifts()[runs(everything.starts[latest], batch.sizes)]
    chosen, _ = population.choices.follow(batch, owners[latest])
    return population, batch, with_joined(batch.codes, np.vstack([lifts, chosen]))


def _histories(members: Sequence[Member]) -> list[list[Snapshot]]:
    """Each member's latest snapshots, up to an even share of what the members before them left over."""
    histories, left = [], CROWD_OFFERS
    for number, member in enumerate(members):
        histories.append(
            unpack_latest(member.snapshots, SNAPSHOT_WINDOW, max(left // (len(members) - number), 1))
        )
        left -= sum(snapshot.size for snapshot in histories[-1])
    return histories


def _latest(owners: Ints, sizes: Ints) -> Ints:
    """The lists to train on: the members' last. If they cannot all have a few, some members have none."""
    ages = owners.searchsorted(owners, side="right") - 1 - np.arange(len(owners))
    order = np.argsort(np.maximum(ages, FEWEST_LISTS_EACH - 1), kind="stable")
    return np.sort(order[sizes[order].cumsum() <= POPULATION_OFFERS])


def fit_personal(member: Member, population: Population, previous: Personal) -> Personal:
    if not member.snapshots:
        return Personal()
    batch = Batch(unpack_latest(member.snapshots, PERSONAL_LISTS, PERSONAL_OFFERS))
    lists = len(batch.sizes)
    chosen, departure = population.choices.follow(batch, np.zeros(lists, np.intp))
    lifts = population.crowd.lift(batch.traits.offers, population.crowd.share(member.name))
    codes, beneath = with_joined(batch.codes, np.vstack([lifts, chosen])), STARTING + population.weights

    strengths = batch.strengths * (0.5 ** (np.arange(lists)[::-1] / HALF_LIFE)).repeat(batch.sizes)
    layer, choices = Layer(codes, beneath, PERSONAL_FREEDOM), Choices(batch.sizes, strengths)
    weights = layer.fit(choices, previous.weights)
    if lists >= CONFIRMED_FROM:
        weights *= _confirmed_share(layer, batch, strengths, weights)
    return Personal(lists, weights, departure, _importance(terms(tables(beneath + weights), codes), choices))


def _confirmed_share(layer: Layer, batch: Batch, strengths: Floats, start: Floats) -> float:
    """How much of what the earlier lists teach is borne out by the later ones."""
    cut = len(batch.sizes) * 2 // 3
    row = batch.starts[cut]
    early = layer.fit(Choices(batch.sizes[:cut], strengths[:row]), start)
    later = Choices(batch.sizes[cut:], strengths[row:])
    return min(
        (0.0, 0.25, 0.5, 0.75, 1.0), key=lambda share: later.loss(layer.scores(early * share)[row:])[0]
    )


def _importance(feature_terms: Floats, choices: Choices) -> Floats:
    """The paper's ablation, over objectives: how much worse the shopper's lists are ranked without each."""
    rewards = feature_terms @ GROUPING
    worth = rewards.sum(axis=1)
    whole = choices.loss(worth)[0]
    harm = np.array([choices.loss(worth - reward)[0] - whole if reward.any() else 0 for reward in rewards.T])
    harm[harm < 1e-6] = 0
    shares: Floats = harm / (harm.sum() or 1)
    return shares


def trial(member: Member, population: Population, personal: Personal) -> tuple[int, int, int]:
    """Of the member's last few lists: how many, and how often our first offer and the shop's were picked."""
    if not member.snapshots:
        return 0, 0, 0
    batch = Batch(unpack_latest(member.snapshots, TRIAL_LISTS, PERSONAL_OFFERS))
    joined = Others(member.name, population, personal).values(batch.codes, batch.traits, batch.sizes)
    codes = with_joined(batch.codes, joined)
    ours = best_first(scores(stack(population, personal), codes), batch.sizes)[batch.starts]
    return len(batch.sizes), int(batch.picked[ours].sum()), int(batch.picked[batch.starts].sum())
