"""Time scikit-learn's RidgeCV: ridge_cv.py RATINGS.csv FEATURES.csv, the second from beholder analyze.

It chooses one penalty by leave-one-out errors, in float32, and validates nothing further.
"""

import csv
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import scale


def main(sheet: Path, features: Path) -> None:
    beauty = {row["image"]: float(row["beauty"]) for row in csv.DictReader(sheet.read_text().splitlines())}
    with features.open() as lines:
        columns = [i for i, title in enumerate(next(lines).split(",")) if title.startswith("feature_")]
        rating_of: dict[int | str, Callable[[str], float]] = {0: lambda image: beauty[Path(image).name]}
        table = np.loadtxt(lines, np.float32, delimiter=",", usecols=[0, *columns], converters=rating_of)
    ratings = table[:, 0]
    start = time.perf_counter()
    model = RidgeCV(alphas=np.logspace(1, 6, 21)).fit(scale(table[:, 1:]), ratings)
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "values": [float(1 + model.best_score_ / ratings.var())]}))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
