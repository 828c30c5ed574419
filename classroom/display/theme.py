"""The colours that every figure, table and explorer shares.

They are Okabe and Ito's, which colour-blind readers can tell apart. Right answers are blue and
mistakes are warm; actual positives are the darker of each pair.
"""

OUTCOME_COLOURS = {"TP": "#0072b2", "FN": "#d55e00", "FP": "#e69f00", "TN": "#56b4e9"}
RIGHT = OUTCOME_COLOURS["TP"]
WRONG = OUTCOME_COLOURS["FN"]
INK = "#22272e"
MUTED = "#6b7280"
LIFT = "#009e73"
COST = "#aa4499"

# Paul Tol's colours, kept apart from the four above. Each curve has its own dashes as well.
CURVE_COLOURS = (
    "#117733", "#aa4499", "#999933", "#44aa99", "#6655cc", "#cc6677", "#8c6239", "#888888",
)  # fmt: skip
CURVE_DASHES: tuple[tuple[float, ...], ...] = (
    (), (3, 1), (1, 1), (5, 1, 1, 1), (6, 2), (2, 2), (3, 1, 1, 1, 1, 1), (1, 2),
)  # fmt: skip
