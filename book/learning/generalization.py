import random

from firstmodel.exercises import Exercise, Mistake


def _disagreeing_losses(rng: random.Random) -> dict[str, object]:
    """Draw losses for which the validation set and the test set prefer different models."""
    losses = [loss / 100 for loss in rng.sample(range(50, 100), 8)]
    validation, test = losses[:4], losses[4:]
    favorite, lucky = rng.sample(range(4), 2)
    validation[favorite], test[lucky] = rng.randint(40, 49) / 100, rng.randint(30, 39) / 100
    return {"validation": validation, "test": test}


EXERCISES = [
    Exercise(
        id="four-candidates",
        answer="model_to_keep",
        solution='model_to_keep = "C"',
        mistakes=[
            Mistake(
                "B is best on the examples that it trained on, and much worse on new ones.",
                'model_to_keep = "B"',
            ),
            Mistake(
                "A's two losses are close together, but both are high. It underfits.",
                'model_to_keep = "A"',
            ),
            Mistake(
                "D has a small gap, but another model does better on new examples.",
                'model_to_keep = "D"',
            ),
            Mistake(
                "That is the right model. Write its letter as a capital.", 'model_to_keep = "c"'
            ),
        ],
    ),
    Exercise(
        id="baseline-loss",
        answer="baseline_loss",
        solution="""
            def baseline_loss(training_targets, validation_targets):
                prediction = training_targets.mean()
                return ((prediction - validation_targets) ** 2).mean()
        """,
        setup="import numpy as np",
        cases=["baseline_loss(np.array($training), np.array($validation))"],
        inputs=lambda rng: {
            "training": rng.sample(range(1, 9), 5),
            "validation": rng.sample(range(10, 20), 3),
        },
        mistakes=[
            Mistake(
                """That baseline predicts the mean of the validation targets, so it has seen the
                answers. Take the mean of the training targets.""",
                """
                def baseline_loss(training_targets, validation_targets):
                    return ((validation_targets.mean() - validation_targets) ** 2).mean()
                """,
            ),
            Mistake(
                "That is the baseline's training loss. Score it on the validation targets.",
                {"prediction - validation_targets": "training_targets.mean() - training_targets"},
            ),
            Mistake(
                """The loss in curves wants one prediction for each target, and the mean is a
                single number. Subtract the validation targets from it yourself, then square
                and average.""",
                """
                from firstmodel import curves

                def baseline_loss(training_targets, validation_targets):
                    return curves.mean_squared_error(training_targets.mean(), validation_targets)
                """,
            ),
        ],
    ),
    Exercise(
        id="three-piles",
        answer="three_piles",
        solution="""
            def three_piles(examples, size):
                second_cut = len(examples) - size
                first_cut = second_cut - size
                training = examples[:first_cut]
                validation = examples[first_cut:second_cut]
                return training, validation, examples[second_cut:]
        """,
        cases=["three_piles($examples, $size)"],
        inputs=lambda rng: {
            "examples": rng.sample(range(20), rng.randint(10, 12)),
            "size": rng.randint(1, 3),
        },
        mistakes=[
            Mistake(
                """The validation examples are in the training set too, so the model would be
                validated on examples that it has seen. Stop the training set earlier.""",
                """
                def three_piles(examples, size):
                    return examples[:-size], examples[-2 * size : -size], examples[-size:]
                """,
            ),
            Mistake(
                """The test examples are in the validation set too, so they would help to choose
                the model. Stop the validation set where the test set starts.""",
                """
                def three_piles(examples, size):
                    return examples[: -2 * size], examples[-2 * size :], examples[-size:]
                """,
            ),
        ],
        also_right=[
            """
            def three_piles(examples, size):
                return [examples[: -2 * size], examples[-2 * size : -size], examples[-size:]]
            """
        ],
    ),
    Exercise(
        id="honest-report",
        answer="honest_report",
        solution="""
            import numpy as np

            def honest_report(validation_losses, test_losses):
                chosen = np.argmin(validation_losses)
                return test_losses[chosen]
        """,
        cases=["honest_report($validation, $test)"],
        inputs=_disagreeing_losses,
        mistakes=[
            Mistake(
                """That is tuning on the test set: it picks the model with the lowest test loss,
                so the report includes that model's luck. Choose by validation loss.""",
                {"test_losses[chosen]": "min(test_losses)"},
            ),
            Mistake(
                """The choice is right, but that reports the validation loss, which the choice has
                made optimistic. Report the same model's test loss.""",
                {"test_losses[chosen]": "min(validation_losses)"},
            ),
            Mistake(
                """The two lists have swapped jobs. Choose by validation loss, and report the
                test loss.""",
                {"test_losses[chosen]": "validation_losses[np.argmin(test_losses)]"},
            ),
        ],
    ),
    Exercise(
        id="loss-with-more-data",
        answer="loss_with",
        solution="""
            import numpy as np
            from firstmodel import curves

            def loss_with(count, degree):
                held_times, held_speeds = curves.speed_data(seed=1, count=100)
                times, speeds = curves.speed_data(seed=0, count=count)
                parameters = np.polyfit(times, speeds, degree)
                predictions = np.polyval(parameters, held_times)
                return curves.mean_squared_error(predictions, held_speeds)
        """,
        cases=["loss_with($count, $degree)"],
        inputs=lambda rng: {"count": rng.randint(25, 90), "degree": rng.randint(1, 9)},
        mistakes=[
            Mistake(
                "That is the training loss. Predict at held_times, and compare with held_speeds.",
                {
                    ".polyval(parameters, held_times)": (
                        ".polyval(np.polyfit(times, speeds, degree), times)"
                    ),
                    ".mean_squared_error(predictions, held_speeds)": (
                        ".mean_squared_error(predictions, speeds)"
                    ),
                },
            ),
            Mistake(
                "That fits the polynomial to the validation data. Fit it to the training data.",
                {
                    "parameters = np.polyfit(times, speeds, degree)": (
                        "times, speeds = curves.speed_data(seed=1, count=100)"
                    ),
                    ".polyval(parameters, held_times)": (
                        ".polyval(np.polyfit(times, speeds, degree), times)"
                    ),
                },
            ),
        ],
    ),
    Exercise(
        id="choose-and-report",
        answer="choose_degree",
        solution="""
            import numpy as np
            from firstmodel import curves

            def choose_degree(training, validation, test, degrees):
                def score(fit, pair):
                    predictions = np.polyval(fit, pair[0])
                    return curves.mean_squared_error(predictions, pair[1])

                times, speeds = training
                fits = [np.polyfit(times, speeds, degree) for degree in degrees]
                best = np.argmin([score(fit, validation) for fit in fits])
                return degrees[best], score(fits[best], test)
        """,
        setup="from firstmodel.curves import speed_data",
        cases=[
            # On the first of these, each of the three sets prefers a different degree.
            "choose_degree(speed_data(0), speed_data(1), speed_data(26), [1, 2, 3, 9])",
            "choose_degree(speed_data($a), speed_data($b), speed_data($c), [6, 4, 2, 0])",
        ],
        inputs=lambda rng: dict(zip("abc", rng.sample(range(1, 100), 3), strict=True)),
        mistakes=[
            Mistake(
                """That is tuning on the test set: the degree is the one with the lowest test loss.
                Choose on the validation set, and use the test set only for the report.""",
                {"score(fit, validation)": "score(fit, test)"},
            ),
            Mistake(
                """That chooses by training loss, which always favors the highest degree. Choose on
                the validation set.""",
                {"score(fit, validation)": "score(fit, training)"},
            ),
            Mistake(
                "The degree is right, but the loss is its validation loss. Report its test loss.",
                {"score(fits[best], test)": "score(fits[best], validation)"},
            ),
            Mistake(
                """The loss is right, but the first number is the winner's index. Use it to look
                up the degree in degrees.""",
                {"degrees[best]": "best"},
            ),
        ],
    ),
    Exercise(
        id="leave-one-out",
        answer="leave_one_out",
        solution="""
            import numpy as np

            def leave_one_out(times, speeds, degree):
                total = 0
                for index in range(len(times)):
                    others = np.arange(len(times)) != index
                    fit = np.polyfit(times[others], speeds[others], degree)
                    total += (np.polyval(fit, times[index]) - speeds[index]) ** 2
                return total / len(times)
        """,
        setup="from firstmodel import curves",
        cases=[
            """
            times, speeds = curves.speed_data(seed=$seed, count=12)
            leave_one_out(times, speeds, $degree)
            """
        ],
        inputs=lambda rng: {"seed": rng.randint(1, 99), "degree": rng.randint(1, 4)},
        mistakes=[
            Mistake(
                """That equals the training loss, so the example that is scored is still among those
                that are fitted. Leave it out of the call to np.polyfit.""",
                """
                import numpy as np

                def leave_one_out(times, speeds, degree):
                    fit = np.polyfit(times, speeds, degree)
                    return ((np.polyval(fit, times) - speeds) ** 2).mean()
                """,
            ),
            Mistake(
                "That scores each fit on every example. Score it only on the one left out.",
                {
                    "total = 0": "losses = []",
                    "total += (np.polyval(fit, times[index]) - speeds[index]) ** 2": (
                        "losses.append(((np.polyval(fit, times) - speeds) ** 2).mean())"
                    ),
                    "total / len(times)": "np.mean(losses)",
                },
            ),
        ],
    ),
]
