import random

from firstmodel.exercises import Exercise, Mistake

SETUP = """
    import torch
    from torch import nn
    torch.manual_seed($seed)
"""


def _seed(rng: random.Random) -> dict[str, object]:
    return {"seed": rng.randint(0, 9999)}


def _losses(rng: random.Random) -> dict[str, object]:
    return {"losses": [hundredths / 100 for hundredths in rng.sample(range(20, 99), 8)]}


def _confusion(rng: random.Random) -> dict[str, object]:
    counts = iter(rng.sample(range(40), 12))
    rows = range(4)
    return {
        "table": [[rng.randint(60, 99) if i == j else next(counts) for j in rows] for i in rows]
    }


EXERCISES = [
    Exercise(
        id="dropout-nll-by-hand",
        answer="hand_nll",
        solution="""
            def hand_nll(outputs, labels):
                losses = []
                for row, label in zip(outputs, labels):
                    losses.append(-row[label])
                return sum(losses) / len(labels)
        """,
        setup=SETUP,
        cases=[
            "hand_nll(torch.tensor([[-0.1, -2.3]]), torch.tensor([1]))",
            "hand_nll(nn.LogSoftmax(dim=1)(torch.randn(3, 4)), torch.tensor([3, 0, 1]))",
            "hand_nll(torch.tensor([[0.75, 0.25]]), torch.tensor([0]))  # Plain probabilities.",
        ],
        inputs=_seed,
        tolerance=1e-4,
        mistakes=[
            Mistake("That picks out the right entries. Now change their sign.", {"-row": "row"}),
            Mistake(
                "The outputs are logarithms already. Take no other.", {"[label]": "[label].log()"}
            ),
            Mistake(
                "That picks the network's favorite. Pick the label's entry.", {"[label]": ".max()"}
            ),
            Mistake(
                "That drops the sign. NLLLoss changes it, so its loss can be negative.",
                {"-row[label]": "abs(row[label])"},
            ),
        ],
    ),
    Exercise(
        id="dropout-turning-point",
        answer="turning_point",
        solution="""
            import torch

            def turning_point(validation_losses):
                return torch.tensor(validation_losses).argmin().item() + 1
        """,
        cases=[
            "turning_point($losses)",
            "turning_point([0.9, 0.6, 0.7, 0.5, 0.8])",
            "turning_point([0.9, 0.8, 0.7])",
            "turning_point([0.4])",
        ],
        inputs=_losses,
        mistakes=[
            Mistake("That is the index in the list. The first epoch is number 1.", {" + 1": ""}),
            Mistake(
                "That is the lowest loss itself. Return its epoch.",
                {"argmin().item() + 1": "min().item()"},
            ),
        ],
        also_right=[
            """
            def turning_point(validation_losses):
                return validation_losses.index(min(validation_losses)) + 1
            """
        ],
    ),
    Exercise(
        id="dropout-knock-out",
        answer="knock_out",
        solution="""
            import torch

            def knock_out(values, p):
                draws = torch.rand(values.shape)
                return values * (draws >= p)
        """,
        setup=SETUP,
        cases=[
            """
            outputs = knock_out(torch.ones(100, 100) * 3, $p)
            dropped = (outputs == 0).float().mean().item()
            outputs.max().item(), round(dropped, 1)  # A survivor; the share dropped.
            """,
            "knock_out(torch.tensor([[-2.0, 0.5], [4.0, 1.0]]), 0.0)",
        ],
        inputs=lambda rng: {**_seed(rng), "p": rng.choice([0.1, 0.2, 0.3, 0.7, 0.8])},
        mistakes=[
            Mistake(
                "That keeps each value with chance p, and p is the chance of dropping it.",
                {">= p": "< p"},
            ),
            Mistake(
                "That is the mask. Multiply the values by it.",
                {"values * (draws >= p)": "draws >= p"},
            ),
            Mistake(
                "Python multiplies before it compares. Put the comparison in parentheses.",
                {"(draws >= p)": "draws >= p"},
            ),
        ],
        also_right=[{">= p": "> p"}, {">= p": "< 1 - p"}],
    ),
    Exercise(
        id="dropout-place-layers",
        answer="guarded_network",
        solution="""
            from torch import nn

            def guarded_network(p):
                return nn.Sequential(
                    nn.Linear(784, 32),
                    nn.ReLU(),
                    nn.Dropout(p),
                    nn.Linear(32, 16),
                    nn.ReLU(),
                    nn.Dropout(p),
                    nn.Linear(16, 10),
                )
        """,
        cases=["[str(layer) for layer in guarded_network($p)]"],
        inputs=lambda rng: {"p": rng.randint(1, 80) / 100},
        mistakes=[
            Mistake(
                "Dropout after the last layer would erase the scores themselves. Leave it out.",
                {"nn.Linear(16, 10),": "nn.Linear(16, 10), nn.Dropout(p),"},
            ),
        ],
    ),
    Exercise(
        id="dropout-count-confusions",
        answer="count_confusions",
        solution="""
            import torch

            def count_confusions(labels, predictions, classes):
                table = torch.zeros(classes, classes).long()
                for label, prediction in zip(labels, predictions):
                    table[label, prediction] += 1
                return table
        """,
        setup=SETUP,
        cases=[
            "count_confusions(torch.tensor([0, 0, 0, 1]), torch.tensor([1, 1, 0, 1]), 2)",
            "count_confusions(torch.arange(12) % 3, torch.randperm(12) % 3, 4)",
        ],
        inputs=_seed,
        mistakes=[
            Mistake(
                "The rows and columns are swapped. The label picks the row.",
                {"[label, prediction]": "[prediction, label]"},
            ),
            Mistake(
                "No square counts past 1. Add 1 for each picture, one picture at a time.",
                {"+= 1": "= 1"},
            ),
            Mistake(
                "Only one picture is counted. Is your return inside the loop?",
                {"return table": "    return table"},
            ),
        ],
    ),
    Exercise(
        id="dropout-survivor",
        answer="surviving_value",
        solution="surviving_value = 3 * 4",
        mistakes=[
            Mistake(
                "That is what evaluation mode gives. In training, survivors are scaled up.",
                "surviving_value = 3",
            ),
            Mistake(
                """That is not the value that comes out. Divide the input by the share that is
                kept.""",
                "surviving_value = 3 / 0.75",
            ),
            Mistake(
                "That makes the survivor smaller. It has to grow, to make up for the zeros.",
                "surviving_value = 3 * 0.25",
            ),
        ],
    ),
    Exercise(
        id="loss-below-zero",
        answer="likelihood_loss",
        solution="""
            from torch import nn

            def likelihood_loss(scores, labels):
                outputs = nn.LogSoftmax(dim=1)(scores)
                return nn.NLLLoss()(outputs, labels).item()
        """,
        setup=SETUP,
        cases=[
            "likelihood_loss(torch.randn(3, 5), torch.tensor([4, 0, 2]))",
            "likelihood_loss(torch.tensor([[-1.0, -3.0]]), torch.tensor([1]))",
        ],
        inputs=_seed,
        tolerance=1e-4,
        typed=True,
        mistakes=[
            Mistake(
                "NLLLoss is getting plain probabilities. It needs their logarithms.",
                {"nn.LogSoftmax": "nn.Softmax"},
            ),
            Mistake(
                "NLLLoss is getting raw scores. Unlike CrossEntropyLoss, it applies no softmax.",
                {"nn.LogSoftmax(dim=1)(scores)": "scores"},
            ),
            Mistake(
                "Softmax is applied twice. LogSoftmax replaces Softmax, and takes the raw scores.",
                {"nn.LogSoftmax(dim=1)(scores)": "nn.LogSoftmax(dim=1)(nn.Softmax(dim=1)(scores))"},
            ),
            Mistake(
                "dim=0 shares the probability among the examples. The classes lie along dim=1.",
                {"dim=1": "dim=0"},
            ),
            Mistake(
                "Changing the sign hides the symptom. NLLLoss still needs logarithms.",
                {"nn.LogSoftmax": "-nn.Softmax"},
            ),
        ],
        also_right=[{"nn.LogSoftmax(dim=1)(scores)": "nn.Softmax(dim=1)(scores).log()"}],
    ),
    Exercise(
        id="wandering-accuracy",
        answer="steady_accuracy",
        solution="""
            import torch

            def steady_accuracy(model, images, labels):
                model.eval()
                with torch.no_grad():
                    predictions = model(images).argmax(dim=1)
                model.train()
                return (predictions == labels).float().mean().item()
        """,
        setup=SETUP,
        cases=[
            """
            model = nn.Sequential(nn.Dropout(0.5), nn.Linear(4, 3))
            images = torch.randn(500, 4)
            labels = model[1](images + torch.randn(500, 4) / 3).argmax(dim=1)
            accuracy = steady_accuracy(model, images, labels)
            accuracy, model.training, model[0].training  # True in training mode.
            """,
            """
            images = torch.tensor([[1.0, 2.0]] * 3)
            steady_accuracy(nn.Dropout(0.5), images, torch.tensor([1, 0, 1]))
            """,
        ],
        inputs=_seed,
        typed=True,
        tolerance=1e-5,
        mistakes=[
            Mistake(
                """Dropout is still on while you measure. no_grad does not turn it off: call
                model.eval() first.""",
                {"model.eval()": ""},
            ),
            Mistake(
                """The accuracy is right, but the model is left in evaluation mode, so the next
                epoch would train without dropout.""",
                {"model.train()": ""},
            ),
            Mistake(
                """The model says that it is training, but its layers are not. model.train()
                switches them all.""",
                {"model.train()": "model.training = True"},
            ),
        ],
        also_right=[
            """
            from firstmodel import trainers

            def steady_accuracy(model, images, labels):
                return trainers.evaluate(model, (images, labels)).accuracy
            """
        ],
    ),
    Exercise(
        id="dropout-by-hand",
        answer="my_dropout",
        solution="""
            import torch

            def my_dropout(values, p, training):
                if not training:
                    return values
                keep = torch.rand(values.shape) >= p
                return values * keep / (1 - p)
        """,
        setup=SETUP,
        cases=[
            """
            outputs = my_dropout(torch.ones(100, 200) * $value, $p, True)
            dropped = (outputs == 0).float().mean().item()
            outputs.max().item(), round(dropped, 1)  # A survivor; the share dropped.
            """,
            """
            outputs = my_dropout(torch.ones(2, 200), $p, True)
            torch.equal(outputs[0], outputs[1])  # Do two examples lose the same values?
            """,
            """
            values = torch.randn(20, 10)
            torch.equal(my_dropout(values.clone(), $p, False), values)  # Unchanged?
            """,
            """
            values = torch.ones(200)
            my_dropout(values, $p, True)
            values.min().item(), values.max().item()  # Still all ones?
            """,
            """
            outputs = my_dropout(torch.ones(200, 2), $p, True)
            torch.equal(outputs[:, 0], outputs[:, 1])  # Is each example kept or dropped whole?
            """,
            """
            first = my_dropout(torch.ones(200), $p, True)
            second = my_dropout(torch.ones(200), $p, True)
            torch.equal(first, second)  # Do two calls drop the same values?
            """,
            """
            outputs = my_dropout(torch.ones(2, 10, 10) * -$value, $p, True)
            outputs.min().item(), outputs.max().item()  # A survivor; a dropped value.
            """,
            "my_dropout(torch.tensor([-2.0, 0.0, 0.5]), 0.0, True)",
        ],
        inputs=lambda rng: {
            **_seed(rng),
            "value": rng.randint(2, 9),
            "p": rng.choice([0.2, 0.3, 0.4, 0.6, 0.8]),
        },
        tolerance=1e-4,
        typed=True,
        mistakes=[
            Mistake(
                "The survivors keep their size, so the sum shrinks. Divide them by 1 - p.",
                {"values * keep / (1 - p)": "values * keep"},
            ),
            Mistake(
                "That keeps each value with probability p, and p is the chance of dropping it.",
                {"torch.rand(values.shape) >= p": "torch.rand(values.shape) < p"},
            ),
            Mistake(
                "Dropout is left on in evaluation. When training is False, change nothing.",
                {"if not training:": "if False:"},
            ),
            Mistake(
                "Python divides before it subtracts. Put parentheses around 1 - p.",
                {"values * keep / (1 - p)": "values * keep / 1 - p"},
            ),
            Mistake(
                """That writes zeros into the caller's tensor. Work on a clone, or multiply by
                a mask, which makes a new tensor.""",
                {
                    "keep = torch.rand(values.shape) >= p": (
                        "values[torch.rand(values.shape) < p] = 0"
                    ),
                    "values * keep": "values",
                },
            ),
            Mistake(
                "The survivors are divided by p. Divide by the share that is kept, 1 - p.",
                {"(1 - p)": "p"},
            ),
        ],
        also_right=[
            {
                "torch.rand(values.shape) >= p": "torch.rand(values.shape) < 1 - p",
                "values * keep / (1 - p)": "values * keep * (1 / (1 - p))",
            },
            {">= p": "> p"},
        ],
    ),
    Exercise(
        id="top-k-accuracy",
        answer="top_k_accuracy",
        solution="""
            def top_k_accuracy(scores, labels, k):
                values, classes = scores.topk(k, dim=1)
                matches = classes == labels.reshape(-1, 1)
                return matches.sum().item() / len(labels)
        """,
        setup=SETUP,
        cases=[
            "top_k_accuracy(torch.randn(200, 5), torch.arange(200) % 5, 1)",
            "top_k_accuracy(torch.randn(200, 5), torch.arange(200) % 5, 3)",
            "top_k_accuracy(torch.randn(3, 4), torch.tensor([3, 0, 0]), 4)",
            "top_k_accuracy(torch.tensor([[-3.0, -1.0, -2.0]]), torch.tensor([2]), 2)",
            "top_k_accuracy(torch.tensor([[-3.0, -1.0, -2.0]]), torch.tensor([0]), 2)",
            "top_k_accuracy(torch.tensor([[1.0, 2.0]] * 301), torch.tensor([1] * 300 + [0]), 1)",
        ],
        inputs=_seed,
        tolerance=1e-5,
        mistakes=[
            Mistake(
                "That divides by the number of guesses. Divide by the number of examples.",
                {"len(labels)": "matches.numel()"},
            ),
            Mistake(
                "topk gives the scores first. The classes are the indexes, which come second.",
                {"classes == labels.reshape(-1, 1)": "values == labels.reshape(-1, 1)"},
            ),
            Mistake(
                "That counts only the last of the k guesses. A match with any of them will do.",
                {"classes == labels.reshape(-1, 1)": "classes[:, -1:] == labels.reshape(-1, 1)"},
            ),
            Mistake(
                "topk returns two tensors, the values and their indexes. Unpack them.",
                {
                    "classes == labels.reshape(-1, 1)": (
                        "scores.topk(k, dim=1) == labels.reshape(-1, 1)"
                    )
                },
            ),
        ],
        also_right=[
            """
            def top_k_accuracy(scores, labels, k):
                hits = [label in row.topk(k).indices for row, label in zip(scores, labels)]
                return sum(hits) / len(hits)
            """
        ],
    ),
    Exercise(
        id="stop-with-patience",
        answer="stopping_epoch",
        solution="""
            def stopping_epoch(losses, patience):
                best = 0
                for index, loss in enumerate(losses):
                    if loss < losses[best]:
                        best = index
                    if index - best == patience:
                        return index + 1
                return len(losses)
        """,
        cases=[
            "stopping_epoch($losses, 2)",
            "stopping_epoch($losses, 3)",
            "stopping_epoch([0.9, 0.6, 0.7, 0.5, 0.6, 0.55, 0.4], 2)",
            "stopping_epoch([0.5, 0.5, 0.5, 0.1], 1)",
            "stopping_epoch([0.2, 0.9, 0.8, 0.7, 0.6], 2)",
            "stopping_epoch([0.9, 0.8, 0.7], 1)",
            "stopping_epoch([0.4], 3)",
        ],
        inputs=_losses,
        mistakes=[
            Mistake(
                "A tie is not a new lowest loss, so it must not restart the count.",
                {"loss <": "loss <="},
            ),
            Mistake("That is the index in the list. Epochs count from 1.", {"index + 1": "index"}),
            Mistake(
                "That is the best epoch so far. Return the one at which you give up.",
                {"index + 1": "best + 1"},
            ),
            Mistake(
                "That compares each loss with the one before. Compare it with the lowest so far.",
                {"loss < losses[best]": "index > 0 and loss < losses[index - 1]"},
            ),
        ],
    ),
    Exercise(
        id="worst-mix-up",
        answer="worst_mix_up",
        solution="""
            def worst_mix_up(confusion):
                most = 0
                for row in range(len(confusion)):
                    for column in range(len(confusion)):
                        if row != column and confusion[row, column] > most:
                            most = confusion[row, column]
                            worst = (row, column)
                return worst
        """,
        setup="import torch",
        cases=[
            "worst_mix_up(torch.tensor($table))",
            """
            confusion = torch.tensor($table)
            worst_mix_up(confusion)
            confusion  # Is it as it was?
            """,
            "worst_mix_up(torch.tensor([[5, 0], [1, 7]]))",
            "worst_mix_up(torch.tensor([[5, 1], [0, 7]]))",
            "worst_mix_up(torch.tensor([[3, 6, 1], [5, 4, 0], [2, 9, 7]]))",
            "worst_mix_up(torch.tensor([[1, 4, 0], [2, 90, 8], [6, 3, 50]]))",
            "worst_mix_up(torch.tensor([[5, 0], [1, 7]]))",
            "worst_mix_up(torch.tensor([[900, 260, 0], [200, 800, 3], [1, 2, 700]]))",
        ],
        inputs=_confusion,
        draws=5,
        mistakes=[
            Mistake(
                "That count is on the diagonal, where the right answers are. Skip the diagonal.",
                {
                    "row != column and confusion[row, column] > most": (
                        "confusion[row, column] > most"
                    )
                },
            ),
            Mistake(
                "The two are swapped. The row is the true class, and it comes first.",
                {"(row, column)": "(column, row)"},
            ),
            Mistake(
                "That wipes the diagonal of the caller's matrix. Skip it, or work on a clone.",
                """
                def worst_mix_up(confusion):
                    confusion.fill_diagonal_(0)
                    return divmod(confusion.argmax().item(), len(confusion))
                """,
            ),
            Mistake(
                "That looks only at the first row. Is your return inside the loop?",
                {"most = 0": "most = -1", "return worst": "    return worst"},
            ),
        ],
        also_right=[
            """
            def worst_mix_up(confusion):
                place = (confusion - confusion.diag().diag()).argmax()
                return place // len(confusion), place % len(confusion)
            """,
            {"most = 0": "most = -1"},
            {"> most": ">= most"},
        ],
    ),
    Exercise(
        id="pick-and-report",
        answer="pick_and_report",
        solution="""
            import torch

            from firstmodel import trainers

            def pick_and_report(candidates, validation, test):
                accuracies = []
                for model in candidates:
                    accuracies.append(trainers.evaluate(model, validation).accuracy)
                best = torch.tensor(accuracies).argmax().item()
                return best, trainers.evaluate(candidates[best], test).accuracy
        """,
        setup=SETUP,
        cases=[
            """
            candidates = [nn.Linear(6, 3) for number in range(4)]
            x = torch.randn(200, 6)
            validation = (x[:100], candidates[$first](x[:100]).argmax(dim=1))
            test = (x[100:], candidates[$second](x[100:]).argmax(dim=1))
            pick_and_report(candidates, validation, test)
            """,
            """
            images = torch.tensor([[-2.0, -1.0], [0.0, 9.0]])
            validation = (images, torch.tensor([1, 1]))
            test = (images, torch.tensor([0, 1]))
            pick_and_report([nn.Tanh(), nn.ReLU()], validation, test)
            """,
            """
            x = torch.randn(600, 3)
            validation = (x[:300], x[:300].argmax(dim=1))
            test = (x[300:], x[300:].argmax(dim=1))
            pick_and_report([nn.ReLU(), nn.Dropout(0.5)], validation, test)
            """,
            """
            images = torch.tensor([[1.0, 2.0]] * 3)
            validation = (images, torch.tensor([0, 0, 0]))
            test = (images, torch.tensor([1, 0, 1]))
            pick_and_report([nn.ReLU()], validation, test)
            """,
            """
            # Either of two tied models will do, but the test set must not choose.
            candidates = [nn.ReLU(), nn.Tanh()]
            validation = (torch.tensor([[1.0, 2.0]]), torch.tensor([1]))
            images = torch.tensor([[-2.0, -1.0]])
            first = pick_and_report(candidates, validation, (images, torch.tensor([0])))
            second = pick_and_report(candidates, validation, (images, torch.tensor([1])))
            sorted([first[1], second[1]])
            """,
        ],
        # One candidate is perfect on the validation set, and another on the test set.
        inputs=lambda rng: (
            _seed(rng) | dict(zip(["first", "second"], rng.sample(range(4), 2), strict=True))
        ),
        draws=1,
        mistakes=[
            Mistake(
                """That tunes on the test set: the test scores pick the model, so its test score is
                too high. Choose on the validation set.""",
                {".evaluate(model, validation)": ".evaluate(model, test)"},
            ),
            Mistake(
                """The choice is right, but that is its validation accuracy, which was picked for
                being high. Report its accuracy on the test set.""",
                {
                    "trainers.evaluate(candidates[best], test)": (
                        "trainers.evaluate(candidates[best], validation)"
                    )
                },
            ),
            Mistake(
                "The two sets have swapped jobs. Validation chooses, and the test set reports.",
                {
                    ".evaluate(model, validation)": ".evaluate(model, test)",
                    "trainers.evaluate(candidates[best], test)": (
                        "trainers.evaluate(candidates[best], validation)"
                    ),
                },
            ),
            Mistake(
                "evaluate gives a loss and an accuracy. Return only the accuracy.",
                {
                    "trainers.evaluate(candidates[best], test).accuracy": (
                        "trainers.evaluate(candidates[best], test)"
                    )
                },
            ),
            Mistake(
                "That picks the model with the lowest loss. Pick the best accuracy.",
                {"append(": "append(-", "validation).accuracy": "validation).loss"},
            ),
        ],
        also_right=[
            """
            def pick_and_report(candidates, validation, test):
                def accuracy(model, examples):
                    images, labels = examples
                    return (model.eval()(images).argmax(dim=1) == labels).float().mean().item()

                accuracies = [accuracy(model, validation) for model in candidates]
                best = accuracies.index(max(accuracies))
                return best, accuracy(candidates[best], test)
            """
        ],
    ),
]
