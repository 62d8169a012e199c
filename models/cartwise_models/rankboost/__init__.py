"""RankBoost (Freund, Iyer, Schapire and Singer, 2003), in two forms.

`stumps` is the algorithm as published, which the paper's method uses. `corrective` weighs all weak rankers
at once, and fits the layers of the default method.
"""

from cartwise_models.rankboost.stumps import RankBoost

__all__ = ["RankBoost"]
