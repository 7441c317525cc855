import random

from firstmodel.exercises import Exercise, Mistake


def _fish(rng: random.Random, count: int, lightest: int = 500) -> list[list[int]]:
    lengths, weights = rng.sample(range(20, 60), count), rng.sample(range(500), count)
    return [[length, lightest + weight] for length, weight in zip(lengths, weights, strict=True)]


def _found(rng: random.Random) -> dict[str, object]:
    clusters = [*range(rng.randint(2, 5))] * 2
    strays = clusters + [-1] * rng.randint(2, 4)
    return {"clusters": clusters, "strays": rng.sample(strays, len(strays))}


def _reaches(rng: random.Random) -> dict[str, object]:
    # Only the last is long enough to hold a moon together and too short to join the two.
    reaches = [0.02, 0.05, 0.8, 2, round(rng.uniform(0.18, 0.26), 2)]
    return {"seed": rng.randrange(1000), "reaches": rng.sample(reaches, len(reaches))}


EXERCISES = [
    Exercise(
        id="centers-from-a-start",
        answer="centers_from",
        solution="""
            from sklearn.cluster import KMeans

            def centers_from(points, start):
                model = KMeans(n_clusters=len(start), init=start)
                model.fit(points)
                return model.cluster_centers_
        """,
        setup="import numpy as np\npoints = np.array([[0, 0], [1, 2], [9, 9], [$far, 8]])",
        cases=["centers_from(points, points[1:3])", "centers_from(points, points[:1])"],
        inputs=lambda rng: {"far": rng.randint(10, 14)},
        mistakes=[
            Mistake(
                "The model has no centers until it is fitted. Call model.fit(points) first.",
                {"model.fit(points)": ""},
            ),
            Mistake(
                "That fits the model to its own starting centers. Fit it to the points.",
                {"fit(points)": "fit(start)"},
            ),
        ],
    ),
    Exercise(
        id="predict-one-sample",
        answer="cluster_of",
        solution="""
            def cluster_of(model, point):
                table = point.reshape(1, -1)
                answers = model.predict(table)
                return answers[0]
        """,
        setup="import numpy as np\nfrom sklearn.cluster import KMeans",
        cases=[
            """
            centers = np.array([[0.0, 0.0], [10.0, 0.0], [20.0, 0.0]])
            model = KMeans(3, init=centers).fit(centers)
            cluster_of(model, np.array([$east, 1.0]))
            """,
            """
            centers = np.array([[0.0, 0.0, 9.0], [0.0, 0.0, 0.0]])
            model = KMeans(2, init=centers).fit(centers)
            cluster_of(model, np.array([1.0, 2.0, 8.0]))
            """,
        ],
        inputs=lambda rng: {"east": rng.randint(6, 24) + 0.5},
        mistakes=[
            Mistake(
                "That makes a sample of each number. You want one row, so use reshape(1, -1).",
                {"(1, -1)": "(-1, 1)"},
            ),
            Mistake(
                "That is an array with one answer in it. Return the answer itself.", {"[0]": ""}
            ),
        ],
        # NumPy works out any negative length, and the only answer is also the last.
        also_right=[{"-1": "-2"}, {"[0]": "[-1]"}],
    ),
    Exercise(
        id="agree-on-a-pair",
        answer="agree",
        solution="""
            def agree(first, second, i, j):
                together_in_first = first[i] == first[j]
                together_in_second = second[i] == second[j]
                return together_in_first == together_in_second
        """,
        cases=[
            "agree([0, 0, 1], [$other, $other, 0], 0, 1)",
            "agree([0, 0, 1], [$other, $other, 0], 1, 2)",
            "agree([0, 0, 1], [0, $other, $other], 0, 1)",
            "agree([0, 0, 1], [0, $other, $other], 2, 1)",
        ],
        inputs=lambda rng: {"other": rng.randint(1, 5)},
        mistakes=[
            Mistake(
                "Two clusterings also agree about a pair that is apart in both.",
                {"first == together": "first and together"},
            ),
            Mistake(
                "That compares numbers across the two lists. Compare i with j inside each list.",
                {"first[j]": "second[i]", "second[i] == second[j]": "first[j] == second[j]"},
            ),
        ],
    ),
    Exercise(
        id="find-crowded-points",
        answer="crowded",
        solution="""
            from firstmodel.kmeans import squared_distances

            def crowded(points, eps, min_samples):
                answers = []
                for point in points:
                    near = squared_distances(points, point) <= eps**2
                    answers.append(near.sum() >= min_samples)
                return answers
        """,
        setup="import numpy as np",
        cases=[
            "crowded(np.array([[0, 0], [3, 0], [6, 0], [$far, 0]]), 3, 3)",
            "crowded(np.array([[0, 0], [2, 2], [9, 9], [9, 5]]), 3, 2)",
            "crowded(np.array([[0, 0], [0.4, 0], [1, 0]]), 0.5, 2)",
        ],
        inputs=lambda rng: {"far": rng.randint(10, 30)},
        mistakes=[
            Mistake(
                "Those distances are squared, so compare them with eps squared.",
                {"eps**2": "eps"},
            ),
            Mistake(
                "Exactly min_samples points are enough, and the point itself is one of them.",
                {">=": ">"},
            ),
            Mistake("A point at exactly the distance eps counts as near.", {"<=": "<"}),
        ],
    ),
    Exercise(
        id="shrink-and-rebuild",
        answer="rebuild",
        solution="""
            from sklearn.decomposition import PCA

            def rebuild(training, new, count):
                pca = PCA(n_components=count)
                pca.fit(training)
                shrunk = pca.transform(new)
                return pca.inverse_transform(shrunk)
        """,
        setup="""
            import numpy as np
            rng = np.random.default_rng($seed)
            training, new = rng.normal(size=(8, 3)), rng.normal(size=(4, 3))
        """,
        cases=["rebuild(training, new, 1)", "rebuild(training, new, 2)"],
        inputs=lambda rng: {"seed": rng.randrange(1000)},
        mistakes=[
            Mistake(
                "That finds the components in the new rows. Fit to the training table only.",
                {"pca.transform": "pca.fit_transform"},
            ),
            Mistake(
                "Those are the shrunken rows. Rebuild them with inverse_transform.",
                {"pca.inverse_transform(shrunk)": "shrunk"},
            ),
        ],
    ),
    Exercise(
        id="pca-shapes",
        answer="pca_shapes",
        solution="pca_shapes = [(30, 20), (30, 784)]",
        mistakes=[
            Mistake(
                "The 500 images were used to fit. The images being transformed are the 30.",
                "pca_shapes = [(500, 20), (500, 784)]",
            ),
            Mistake(
                "The first is right. But inverse_transform returns flat rows, like those fitted.",
                "pca_shapes = [(30, 20), (30, 28, 28)]",
            ),
        ],
    ),
    Exercise(
        id="scale-columns",
        answer="scale_columns",
        solution="""
            def scale_columns(table):
                return (table - table.mean(axis=0)) / table.std(axis=0)
        """,
        setup="import numpy as np",
        cases=[
            "scale_columns(np.array($table))",
            "scale_columns(np.array([[-2.5], [0.0], [0.0], [4.0]]))",
            "scale_columns(np.array([[1.0, 0.02, -7.0], [2.0, 0.01, 3.0], [6.0, 0.01, 0.0]]))",
        ],
        inputs=lambda rng: {"table": _fish(rng, 4)},
        typed=True,
        mistakes=[
            Mistake(
                """That uses one mean and one spread for the whole table, so the column with the
                biggest numbers still rules. Name an axis.""",
                """
                def scale_columns(table):
                    return (table - table.mean()) / table.std()
                """,
            ),
            Mistake(
                "Division happens before subtraction. Put the subtraction in parentheses.",
                """
                def scale_columns(table):
                    return table - table.mean(axis=0) / table.std(axis=0)
                """,
            ),
            Mistake(
                """That standard deviation divides by one less than the number of rows. The
                scaler divides by the number of rows, as NumPy's std does unless told
                otherwise.""",
                {"std(axis=0)": "std(axis=0, ddof=1)"},
            ),
        ],
        also_right=[
            """
            def scale_columns(table):
                centered = table - table.mean(axis=0)
                return centered / (centered**2).mean(axis=0) ** 0.5
            """
        ],
    ),
    Exercise(
        id="tally-clusters",
        answer="tally_clusters",
        solution="""
            def tally_clusters(found):
                return found.max() + 1, (found == -1).sum()
        """,
        setup="import numpy as np",
        cases=[
            "tally_clusters(np.array($strays))",
            "tally_clusters(np.array($clusters))",
            "tally_clusters(np.array([-1, -1, -1]))",
            "tally_clusters(np.array([0]))",
            "tally_clusters(np.array([1, 1, 1, -1, 0]))",
            "tally_clusters(np.array([-1] * 300 + [0]))",
        ],
        inputs=_found,
        mistakes=[
            Mistake(
                "You are counting −1 as a cluster. It marks the points that are in none.",
                {"found.max() + 1": "len(set(found))"},
            ),
            Mistake(
                "The numbers start at 0, so there is one more cluster than the highest number.",
                {"found.max() + 1": "found.max()"},
            ),
            Mistake(
                "You take one away for the −1s even when no point was left out.",
                {"found.max() + 1": "len(set(found)) - 1"},
            ),
            Mistake(
                "That adds up the −1s themselves. To count them, take the sum of the mask.",
                {"(found == -1).sum": "found[found == -1].sum"},
            ),
        ],
        also_right=[
            """
            import numpy as np

            def tally_clusters(found):
                kept = found[found >= 0]
                return [len(np.unique(kept)), len(found) - len(kept)]
            """
        ],
    ),
    Exercise(
        id="scale-both-bug",
        answer="scale_both",
        solution="""
            from sklearn.preprocessing import StandardScaler

            def scale_both(training, new):
                scaler = StandardScaler()
                return scaler.fit_transform(training), scaler.transform(new)
        """,
        setup="import numpy as np\ntraining = np.array($training)\nnew = np.array($new)",
        cases=["scale_both(training, new)", "scale_both(training / 10, new[:1] / 10)"],
        inputs=lambda rng: {"training": _fish(rng, 4), "new": _fish(rng, 2, lightest=900)},
        mistakes=[
            Mistake(
                "The new data is still scaled by its own mean and spread. Fit only once.",
                {".transform(new)": ".fit_transform(new)"},
            ),
            Mistake(
                """Both tables now share a scale, but the new data helped to set it. A model has
                to be finished before new data arrives, so fit on the training set alone.""",
                {
                    "from sklearn.preprocessing import StandardScaler": (
                        "import numpy as np\nfrom sklearn.preprocessing import StandardScaler"
                    ),
                    "StandardScaler()": "StandardScaler().fit(np.concatenate([training, new]))",
                    "scaler.fit_transform": "scaler.transform",
                },
            ),
            Mistake(
                "Now the scaler is never fitted. It has to learn from the training set first.",
                {"scaler.fit_transform": "scaler.transform"},
            ),
            Mistake(
                "The scaler learns from the new data. It has to learn from the training set.",
                {
                    "StandardScaler()": "StandardScaler().fit(new)",
                    "scaler.fit_transform": "scaler.transform",
                },
            ),
        ],
        also_right=[
            """
            def scale_both(training, new):
                mean, spread = training.mean(axis=0), training.std(axis=0)
                return [(training - mean) / spread, (new - mean) / spread]
            """
        ],
    ),
    Exercise(
        id="components-needed",
        answer="components_needed",
        solution="""
            from sklearn.decomposition import PCA

            def components_needed(table, share):
                ratios = PCA().fit(table).explained_variance_ratio_
                for count in range(1, len(ratios)):
                    if ratios[:count].sum() >= share:
                        return count
                return len(ratios)
        """,
        setup="""
            import numpy as np
            table = np.random.default_rng($seed).normal(size=(40, 8)) * np.arange(1, 9)
        """,
        cases=[
            "components_needed(table, $low)",
            "components_needed(table, $high)",
            "components_needed(table, 0.9999)",
            "components_needed(table, 0.05)",
            "components_needed(table[:4] + 50, 0.9)",
        ],
        inputs=lambda rng: {
            "seed": rng.randrange(1000),
            "low": rng.choice([0.1, 0.5, 0.6]),
            "high": rng.choice([0.9, 0.95, 0.99]),
        },
        mistakes=[
            Mistake(
                "That is the index of the last component needed. The count is one more.",
                """
                from sklearn.decomposition import PCA

                def components_needed(table, share):
                    return (PCA().fit(table).explained_variance_ratio_.cumsum() < share).sum()
                """,
            ),
            Mistake(
                """Your loop stops before it has tried all the components, and this share needs
                them all.""",
                {"return len(ratios)": ""},
            ),
            Mistake(
                """That scales the columns first, which changes their variances. Fit on the
                table as it is.""",
                {"fit(table)": "fit(table / table.std(axis=0))"},
            ),
        ],
        also_right=[
            """
            from sklearn.decomposition import PCA

            def components_needed(table, share):
                return PCA(n_components=share).fit(table).n_components_
            """,
            {"range(1,": "range(0,"},
            # Rounding decides whether a sum equals the share, so no case asks.
            {">= share": "> share"},
        ],
    ),
    Exercise(
        id="best-reach",
        answer="best_reach",
        solution="""
            import numpy as np
            from sklearn.cluster import DBSCAN
            from sklearn.metrics import adjusted_rand_score

            def best_reach(points, truth, reaches):
                scores = []
                for reach in reaches:
                    found = DBSCAN(eps=reach).fit_predict(points)
                    scores.append(adjusted_rand_score(truth, found))
                return reaches[np.argmax(scores)]
        """,
        setup="""
            import numpy as np
            from sklearn.datasets import make_moons
            points, truth = make_moons(200, noise=0.04, random_state=$seed)
        """,
        cases=[
            "best_reach(points, truth, $reaches)",
            "best_reach(points, 1 - truth, $reaches)",
            "best_reach(points, truth, [3, 4, 2])  # All three merge the moons.",
            """
            row = np.array([0, 1, 2, 3, 4, 20, 21, 22, 23, 24]).reshape(-1, 1)
            best_reach(row, np.repeat([0, 1], 5), [1.5, 2.5, 3.5])
            """,
            """
            row = np.array([0, 1, 2, 3, 4, 20, 21, 22, 23, 24]).reshape(-1, 1)
            best_reach(row, np.arange(10) % 2, [2.5, 30])  # No score is above 0.
            """,
        ],
        inputs=_reaches,
        draws=1,
        mistakes=[
            Mistake(
                """That scores by comparing cluster numbers with the truth, but the numbers are
                arbitrary. Use adjusted_rand_score.""",
                """
                from sklearn.cluster import DBSCAN

                def best_reach(points, truth, reaches):
                    return max(
                        reaches, key=lambda eps: (DBSCAN(eps).fit_predict(points) == truth).mean()
                    )
                """,
            ),
            Mistake(
                "That is the best score. Return the reach that earned it.",
                """
                from sklearn.cluster import DBSCAN
                from sklearn.metrics import adjusted_rand_score

                def best_reach(points, truth, reaches):
                    found = [DBSCAN(eps).fit_predict(points) for eps in reaches]
                    return max(adjusted_rand_score(truth, each) for each in found)
                """,
            ),
            Mistake(
                "That is the winner's position in the list. Return the reach that stands there.",
                """
                import numpy as np
                from sklearn.cluster import DBSCAN
                from sklearn.metrics import adjusted_rand_score

                def best_reach(points, truth, reaches):
                    found = [DBSCAN(eps).fit_predict(points) for eps in reaches]
                    return np.argmax([adjusted_rand_score(truth, each) for each in found])
                """,
            ),
            Mistake(
                "In a tie, that gives the last of the best reaches. Return the first.",
                {"reaches[np.argmax(scores)]": "reaches[::-1][np.argmax(scores[::-1])]"},
            ),
            Mistake(
                "That is always the first reach. Is your return inside the loop?",
                {"return reaches": "    return reaches"},
            ),
        ],
    ),
]
