import random

from firstmodel.exercises import Exercise, Mistake


def _table(rng: random.Random, rows: int, columns: int) -> list[list[float]]:
    return [[value / 10 for value in rng.sample(range(-20, 21), columns)] for _ in range(rows)]


def _forecasts(rng: random.Random) -> dict[str, object]:
    chances = [percent / 100 for percent in rng.sample([*range(5, 45), *range(55, 95)], 3)]
    return {"chances": chances, "rained": rng.choice([[True, False, True], [False, True, True]])}


EXERCISES = [
    Exercise(
        id="softmax-in-your-head",
        answer="mental_probabilities",
        solution="mental_probabilities = [0.25, 0.25, 0.5]",
        mistakes=[
            Mistake(
                "Those are the right proportions. Now divide by their total.",
                "mental_probabilities = [1, 1, 2]",
            ),
            Mistake(
                "The exponential of 0 is 1, so the first two answers keep a share.",
                "mental_probabilities = [0, 0, 1]",
            ),
            Mistake(
                "Those are percentages. Write each probability as a number from 0 to 1.",
                "mental_probabilities = [25, 25, 50]",
            ),
        ],
    ),
    Exercise(
        id="fix-the-softmax",
        answer="row_probabilities",
        solution="""
            import numpy as np

            def row_probabilities(scores):
                positive = np.exp(scores - scores.max(axis=1, keepdims=True))
                return positive / positive.sum(axis=1, keepdims=True)
        """,
        setup="import numpy as np",
        cases=[
            "row_probabilities(np.array($scores))",
            "row_probabilities(np.array([[1.0, 3.0, 2.0], [1000.0, 999.0, 997.0]]))",
            "row_probabilities(np.array([[-1000.0, -1001.0], [0.0, 2000.0]]))",
            "row_probabilities(np.array([[4, 4, 0]]))",
        ],
        inputs=lambda rng: {"scores": _table(rng, 2, 3)},
        mistakes=[
            Mistake(
                """Your softmax runs along the wrong axis: each column adds up to 1. An example is
                a row, so work along axis 1.""",
                {
                    ".max(axis=1, keepdims=True)": ".max(axis=0, keepdims=True)",
                    ".sum(axis=1, keepdims=True)": ".sum(axis=0, keepdims=True)",
                },
            ),
            Mistake(
                """The sum is right now, but the max still runs along the wrong axis. That
                takes a different amount from each score in a row, and changes the gaps.""",
                {".max(axis=1, keepdims=True)": ".max(axis=0, keepdims=True)"},
            ),
            Mistake(
                """That works for small scores, but a large one overflows and gives nan, which
                means "not a number". Subtract each row's largest score first.""",
                {"scores - scores.max(axis=1, keepdims=True)": "scores"},
            ),
            Mistake(
                """That subtracts the largest score in the whole table, so a row of much smaller
                scores ends as 0 / 0, which is nan. Subtract each row's own largest score.""",
                {".max(axis=1, keepdims=True)": ".max()"},
            ),
            Mistake(
                """The max is right now, but the sum still runs along the wrong axis. Each row
                needs its own total.""",
                {".sum(axis=1": ".sum(axis=0"},
            ),
        ],
        also_right=[
            """
            import numpy as np

            def row_probabilities(scores):
                rows = [np.exp(row - row.max()) for row in scores]
                return np.array([row / row.sum() for row in rows])
            """
        ],
    ),
    Exercise(
        id="judge-a-forecaster",
        answer="forecast_loss",
        solution="""
            import numpy as np

            def forecast_loss(chances, rained):
                given = []
                for chance, was_wet in zip(chances, rained):
                    if was_wet:
                        given.append(chance)
                    else:
                        given.append(1 - chance)
                return -np.log(np.array(given)).mean()
        """,
        setup="import numpy as np",
        cases=[
            "forecast_loss(np.array($chances), np.array($rained))",
            "forecast_loss(np.array([0.3, 0.3, 0.5, 0.3]), np.array([True, False, True, False]))",
            "forecast_loss(np.array([0.999, 0.2]), np.array([False, False]))",
            "forecast_loss(np.array([0.01]), np.array([True]))",
        ],
        inputs=_forecasts,
        mistakes=[
            Mistake(
                """That scores every day as if it had rained. On a dry day, the right answer was
                given 1 minus the chance of rain.""",
                {"1 - chance": "chance"},
            ),
            Mistake(
                """Cross-entropy is never negative. The logarithm of a probability is at most 0,
                so it needs a minus sign in front.""",
                """
                import numpy as np

                def forecast_loss(chances, rained):
                    return np.log(np.abs(1 - rained - chances)).mean()
                """,
            ),
            Mistake("That is the total penalty. Cross-entropy is the mean.", {".mean()": ".sum()"}),
            Mistake(
                """That scores only the rainy days. A dry day has a right answer too, which was
                given 1 minus the chance of rain.""",
                """
                import numpy as np

                def forecast_loss(chances, rained):
                    return -np.log(chances[rained]).mean()
                """,
            ),
            Mistake(
                """That averages the probabilities, and then charges one penalty. Find each day's
                penalty first, and take the mean last.""",
                """
                import numpy as np

                def forecast_loss(chances, rained):
                    return -np.log(np.abs(1 - rained - chances).mean())
                """,
            ),
            Mistake(
                "That is the first day's penalty alone. Is a return inside your loop?",
                {"return -np": "    return -np"},
            ),
        ],
        also_right=[
            """
            import numpy as np

            def forecast_loss(chances, rained):
                return -np.log(rained * chances + (1 - rained) * (1 - chances)).mean()
            """
        ],
    ),
    Exercise(
        id="deal-the-batches",
        answer="cut_into_batches",
        solution="""
            def cut_into_batches(items, batch_size):
                starts = range(0, len(items), batch_size)
                return [items[start : start + batch_size] for start in starts]
        """,
        cases=[
            "cut_into_batches($seven, $size)",
            "cut_into_batches($six, 3)",
            "cut_into_batches([4, 4, 0, 4, 4, 4], 2)",
            "cut_into_batches([7, 0, 7], 1)",
            "cut_into_batches([3, 1], 2)",
            "cut_into_batches([5], 3)",
            "cut_into_batches([], 2)",
        ],
        inputs=lambda rng: {
            "seven": rng.sample(range(20), 7),
            "six": rng.sample(range(20), 6),
            "size": rng.randint(2, 5),
        },
        mistakes=[
            Mistake(
                "The short batch at the end is missing, so some examples would never be used.",
                """
                def cut_into_batches(items, batch_size):
                    count = len(items) // batch_size
                    return [items[i * batch_size : (i + 1) * batch_size] for i in range(count)]
                """,
            ),
            Mistake(
                "When the items divide evenly, you add an empty batch at the end. Leave it out.",
                """
                def cut_into_batches(items, batch_size):
                    count = len(items) // batch_size + 1
                    return [items[i * batch_size : (i + 1) * batch_size] for i in range(count)]
                """,
            ),
            Mistake(
                "Your batches overlap. Each should start a whole batch_size after the one before.",
                """
                def cut_into_batches(items, batch_size):
                    return [items[start : start + batch_size] for start in range(len(items))]
                """,
            ),
            Mistake(
                """Only the first batch is right. The second number in a slice is where it stops,
                so it must be the start plus batch_size.""",
                """
                def cut_into_batches(items, batch_size):
                    return [items[start:batch_size] for start in range(0, len(items), batch_size)]
                """,
            ),
            Mistake(
                "Only the first batch comes back. Is a return inside your loop?",
                {"in starts]": "in starts[:1]]"},
            ),
        ],
        also_right=[
            """
            def cut_into_batches(items, batch_size):
                batches = []
                for position, item in enumerate(items):
                    if position % batch_size == 0:
                        batches.append([])
                    batches[-1].append(item)
                return batches
            """
        ],
    ),
    Exercise(
        id="shuffle-together",
        answer="shuffle_examples",
        solution="""
            import numpy as np

            def shuffle_examples(images, labels, seed):
                rng = np.random.default_rng(seed)
                order = rng.permutation(len(labels))
                return images[order], labels[order]
        """,
        setup="import numpy as np",
        cases=[
            """
            numbers = np.arange($count)
            images, labels = shuffle_examples(10 * numbers, numbers.copy(), $seed)
            {
                "still paired": list(images) == list(10 * labels),
                "in a new order": list(labels) != list(numbers),
                "each used once": sorted(labels) == list(numbers),
                "examples": len(labels),
            }
            """,
            """
            pile = np.array([[[n, n]] for n in range(30)])
            images, labels = shuffle_examples(pile, np.arange(30) % 10, $seed)
            {
                "shape": images.shape,
                "still paired": list(images[:, 0, 0] % 10) == list(labels),
                "each used once": sorted(images[:, 0, 1]) == list(range(30)),
            }
            """,
            """
            orders = []
            for seed in [0, 0, 1]:
                images, labels = shuffle_examples(np.arange(30), np.arange(30), seed)
                orders.append(list(labels))
            {
                "same seed, same order": orders[0] == orders[1],
                "new seed, new order": orders[0] != orders[2],
            }
            """,
        ],
        inputs=lambda rng: {"count": rng.randint(20, 60), "seed": rng.randint(0, 999)},
        mistakes=[
            Mistake(
                """The images and the labels are shuffled apart, so each image gets some other
                image's label. Draw one order, and use it for both.""",
                {
                    "images[order], labels[order]": (
                        "rng.permutation(images), rng.permutation(labels)"
                    )
                },
            ),
            Mistake(
                "The images move and the labels stay behind. Give the labels the same new order.",
                {
                    "images[order], labels[order]": (
                        "np.random.default_rng(seed).permutation(images), labels"
                    )
                },
            ),
            Mistake(
                "The pairs are intact, but nothing has been shuffled.",
                {"images[order], labels[order]": "images, labels"},
            ),
            Mistake(
                """The same seed gives a different order each time. Draw from a generator that
                is made with the seed.""",
                {"default_rng(seed)": "default_rng()"},
            ),
            Mistake(
                """Every seed gives the same order. Make the generator with the seed that is
                passed in.""",
                {"default_rng(seed)": "default_rng(0)"},
            ),
        ],
        also_right=[
            """
            import numpy as np

            def shuffle_examples(images, labels, seed):
                images = images[np.random.default_rng(seed + 1).permutation(len(images))]
                labels = labels[np.random.default_rng(seed + 1).permutation(len(labels))]
                return images, labels
            """
        ],
    ),
    Exercise(
        id="turn-up-the-heat",
        answer="heated_softmax",
        solution="""
            import numpy as np

            def heated_softmax(scores, temperature):
                positive = np.exp(scores / temperature)
                return positive / positive.sum()
        """,
        setup="import numpy as np",
        cases=[
            "heated_softmax(np.array($scores), $temperature)",
            "heated_softmax(np.array([2, 0, 2, -1]), 100)",
            "heated_softmax(np.array([0.3, 0.1]), 0.1)",
            "heated_softmax(np.array([-1.5]), 1)",
        ],
        inputs=lambda rng: {
            "scores": _table(rng, 1, 3)[0],
            "temperature": rng.choice([0.25, 0.5, 2, 4, 10]),
        },
        mistakes=[
            Mistake(
                """The temperature has no effect. Divide the scores by it before np.exp.
                Dividing the exponentials would cancel out.""",
                {"np.exp(scores / temperature)": "np.exp(scores) / temperature"},
            ),
            Mistake(
                "Those no longer add up to 1. Divide the scores, and let softmax come last.",
                {
                    "positive / positive.sum()": (
                        "np.exp(scores) / np.exp(scores).sum() / temperature"
                    )
                },
            ),
            Mistake(
                """Those do not add up to 1. The total must be made from the same exponentials as
                the top of the fraction, with the temperature in them.""",
                {
                    "positive / positive.sum()": (
                        "np.exp(scores / temperature) / np.exp(scores).sum()"
                    )
                },
            ),
            Mistake(
                "That multiplies the scores by the temperature. Divide them by it.",
                {"scores / temperature": "scores * temperature"},
            ),
        ],
        also_right=[{"scores / temperature": "(scores - scores.max()) / temperature"}],
    ),
    Exercise(
        id="repair-the-step",
        answer="improved_weights",
        given=["softmax"],
        solution="""
            import numpy as np

            def improved_weights(weights, inputs, wanted, learning_rate):
                probabilities = softmax(inputs @ weights)
                gradient = inputs.T @ (probabilities - wanted) / len(inputs)
                return weights - learning_rate * gradient
        """,
        setup="import numpy as np",
        cases=[
            """
            weights = np.array($weights)
            inputs = np.array($inputs)
            wanted = np.array([[0, 1, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0]])
            improved_weights(weights, inputs, wanted, $rate)
            """,
            """
            inputs, wanted = np.array([[2.0, -1.0]]), np.array([[0, 1]])
            improved_weights(np.zeros((2, 2)), inputs, wanted, 0.5)
            """,
            """
            inputs, wanted = np.array([[2, -1]]), np.array([[0, 1]])
            improved_weights(np.array([[1, 0], [0, 2]]), inputs, wanted, 0.5)
            """,
        ],
        inputs=lambda rng: {
            "weights": _table(rng, 2, 3),
            "inputs": _table(rng, 4, 2),
            "rate": rng.choice([0.1, 0.2, 0.5]),
        },
        mistakes=[
            Mistake(
                """Both bugs are still there. Start with the first line: a matrix product gives
                scores, and they are not yet probabilities.""",
                {
                    "probabilities - wanted": "inputs @ weights - wanted",
                    "weights - learning_rate * gradient": "weights + learning_rate * gradient",
                },
            ),
            Mistake(
                """The sign is right now, but raw scores are still being used as probabilities.
                Put them through softmax.""",
                {"probabilities - wanted": "inputs @ weights - wanted"},
            ),
            Mistake(
                "The gradient is right now, but the step goes uphill. Subtract it.",
                """
                import numpy as np

                def improved_weights(weights, inputs, wanted, learning_rate):
                    positive = np.exp(inputs @ weights)
                    probabilities = positive / positive.sum(axis=1, keepdims=True)
                    gradient = inputs.T @ (probabilities - wanted) / len(inputs)
                    return weights + learning_rate * gradient
                """,
            ),
            Mistake(
                """The step is too large for a batch of several examples. The loss is a mean, so
                keep the division by len(inputs).""",
                {" / len(inputs)": ""},
            ),
        ],
    ),
]
