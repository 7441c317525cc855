import random

from firstmodel.exercises import Exercise, Mistake

SETUP = """
    import torch
    from torch import nn
    torch.manual_seed($seed)
"""
# Cases set the weights themselves, so that it does not matter how an answer drew its own.
SAME_WEIGHTS = """
            for parameter in model.parameters():
                parameter.data = torch.randn(parameter.shape) / 10"""


def _seed_and_count(rng: random.Random) -> dict[str, object]:
    return {"seed": rng.randint(0, 9999), "count": rng.randint(4, 8)}


EXERCISES = [
    Exercise(
        id="cnn-one-stage",
        answer="stage",
        solution="""
            from torch import nn

            def stage(channels, filters):
                return nn.Sequential(
                    nn.Conv2d(channels, filters, kernel_size=3),
                    nn.MaxPool2d(2),
                    nn.ReLU(),
                )
        """,
        setup=SETUP,
        cases=[
            "stage(3, $count)(torch.zeros(2, 3, 28, 28)).shape",
            "stage(1, $count)(torch.zeros(1, 1, 13, 13)).shape",
            f"""
            model = stage(2, $count)
            torch.manual_seed($seed){SAME_WEIGHTS}
            model(torch.randn(4, 2, 6, 6))
            """,
        ],
        inputs=_seed_and_count,
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "The maps are twice as wide as they should be. Add the pooling.",
                {"nn.MaxPool2d(2),": ""},
            ),
            Mistake(
                "The shapes are right, but negative numbers get through. Keep the ReLU.",
                {"nn.ReLU(),": ""},
            ),
            Mistake(
                "nn.Conv2d takes the channels that come in first, and then the number of filters.",
                {"Conv2d(channels, filters": "Conv2d(filters, channels"},
            ),
        ],
        also_right=[{"nn.ReLU(),": "", "nn.MaxPool2d(2),": "nn.ReLU(), nn.MaxPool2d(2),"}],
    ),
    Exercise(
        id="cnn-scoring-part",
        answer="scorer",
        solution="""
            from torch import nn

            def scorer(channels, side, classes):
                return nn.Sequential(
                    nn.Flatten(),
                    nn.Dropout(0.5),
                    nn.Linear(channels * side * side, classes),
                )
        """,
        setup=SETUP,
        cases=[
            "scorer(4, 3, $count)(torch.zeros(2, 4, 3, 3)).shape",
            f"""
            model = scorer($count, 5, 3)
            torch.manual_seed($seed){SAME_WEIGHTS}
            model(torch.randn(3, $count, 5, 5))  # In training mode, with dropout on.
            """,
        ],
        inputs=_seed_and_count,
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "Each map is a square, so it holds side times side numbers.",
                {"side * side": "side"},
            ),
            Mistake(
                "That counts the numbers in one map. There is a map for each channel.",
                {"channels * ": ""},
            ),
            Mistake(
                "The dropout is missing. It goes before the linear layer.", {"nn.Dropout(0.5),": ""}
            ),
            Mistake(
                "A linear layer wants one row for each image. Flatten the maps first.",
                {"nn.Flatten(),": ""},
            ),
        ],
    ),
    Exercise(
        id="cnn-build-and-train",
        answer="make_cnn",
        solution="""
            from torch import nn

            def make_cnn(classes):
                return nn.Sequential(
                    nn.Conv2d(1, 32, kernel_size=3),
                    nn.MaxPool2d(2),
                    nn.ReLU(),
                    nn.Conv2d(32, 64, kernel_size=3),
                    nn.MaxPool2d(2),
                    nn.ReLU(),
                    nn.Flatten(),
                    nn.Dropout(0.5),
                    nn.Linear(64 * 5 * 5, classes),
                )
        """,
        setup=SETUP,
        cases=[
            "make_cnn($count)(torch.zeros(2, 1, 28, 28)).shape",
            "[list(parameter.shape) for parameter in make_cnn(10).parameters()]",
            """
            layers = make_cnn(10).modules()
            [layer.p for layer in layers if isinstance(layer, nn.Dropout)]
            """,
            f"""
            model = make_cnn(3).eval()
            torch.manual_seed($seed){SAME_WEIGHTS}
            model(torch.randn(2, 1, 28, 28) / 10)
            """,
        ],
        inputs=_seed_and_count,
        draws=1,
        tolerance=1e-3,
        mistakes=[
            Mistake(
                "Pooling halves the side twice, but each convolution also takes 2 off it first.",
                {"5 * 5": "7 * 7"},
            ),
            Mistake(
                "The second convolution reads the 32 maps of the first, and not the gray picture.",
                {"Conv2d(32, 64": "Conv2d(1, 64"},
            ),
            Mistake(
                "That always gives ten scores. Give one for each of the classes.",
                {"5, classes": "5, 10"},
            ),
            Mistake(
                "The dropout is missing. It goes before the linear layer.", {"nn.Dropout(0.5),": ""}
            ),
        ],
        also_right=[
            """
            from torch import nn

            def stage(channels, filters):
                return nn.Sequential(nn.Conv2d(channels, filters, 3), nn.ReLU(), nn.MaxPool2d(2))

            def make_cnn(classes):
                scorer = nn.Sequential(nn.Flatten(), nn.Dropout(), nn.Linear(1600, classes))
                return nn.Sequential(stage(1, 32), stage(32, 64), scorer)
            """
        ],
    ),
    Exercise(
        id="cnn-least-likely",
        answer="worst_examples",
        solution="""
            import torch

            def worst_examples(scores, labels, count):
                probabilities = scores.softmax(dim=1)
                chances = probabilities[torch.arange(len(labels)), labels]
                return chances.argsort()[:count]
        """,
        setup=SETUP,
        cases=[
            "worst_examples(torch.randn(12, 3).double(), torch.arange(12) % 3, $count)",
            "worst_examples(torch.tensor([[2.0, 0], [3, 0], [0, 1]]), torch.tensor([0, 1, 1]), 2)",
        ],
        inputs=_seed_and_count,
        mistakes=[
            Mistake(
                "Those are the best examples. The lowest probability comes first.",
                {"chances.argsort": "(-chances).argsort"},
            ),
            Mistake("The order is right. Keep only the first count of them.", {"[:count]": ""}),
            Mistake(
                "That ranks the raw scores. Rank the probabilities.", {"probabilities[": "scores["}
            ),
            Mistake(
                "A colon takes every row for every label. Pair them, with torch.arange.",
                {"torch.arange(len(labels))": ":"},
            ),
        ],
    ),
    Exercise(
        id="cnn-even-out",
        answer="even_out",
        solution="""
            def even_out(values):
                distances = values - values.mean()
                return distances / (distances**2).mean().sqrt()
        """,
        setup=SETUP,
        cases=[
            "even_out(torch.tensor([80.0, 120.0]))",
            "even_out(torch.randn($count) * 5 - 3)",
            "even_out(torch.randn(2, 2, 2) + 1)",
        ],
        inputs=_seed_and_count,
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "That divides the squares by N - 1, as std does. The layer divides by N.",
                {"(distances**2).mean().sqrt()": "values.std()"},
            ),
            Mistake(
                "That divides by the mean of the squares. Take its square root first.",
                {".sqrt()": ""},
            ),
            Mistake(
                "Square the distances from the mean, and not the values.",
                {"distances**2": "values**2"},
            ),
        ],
        also_right=[{"(distances**2).mean().sqrt()": "values.std(correction=0)"}],
    ),
    Exercise(
        id="cnn-own-design",
        answer="own_cnn",
        solution="""
            from torch import nn

            def own_cnn(classes):
                return nn.Sequential(
                    nn.Conv2d(1, 8, kernel_size=5, stride=2),
                    nn.BatchNorm2d(8),
                    nn.ReLU(),
                    nn.Conv2d(8, 24, kernel_size=3, stride=2),
                    nn.BatchNorm2d(24),
                    nn.ReLU(),
                    nn.Flatten(),
                    nn.Linear(24 * 5 * 5, classes),
                )
        """,
        setup="import torch\nfrom torch import nn",
        cases=[
            "own_cnn($count)(torch.zeros(3, 1, 28, 28)).shape",
            "own_cnn(10)(torch.zeros(2, 1, 28, 28)).shape",
            "sum([p.numel() for p in own_cnn(10).parameters()]) <= 20000",
            """
            kinds = [type(layer) for layer in own_cnn(10).modules()]
            kinds.count(nn.Conv2d) >= 2, nn.BatchNorm2d in kinds, nn.ReLU in kinds
            """,
            """
            torch.manual_seed(0)
            scores = own_cnn(10)(torch.randn(8, 1, 28, 28))
            scores.min().item() < 0  # Raw scores can be negative.
            """,
        ],
        inputs=_seed_and_count,
        mistakes=[
            Mistake(
                "That has over 20,000 parameters. Look first at the size of your linear layers.",
                {"5, classes),": "5, 128), nn.ReLU(), nn.Linear(128, classes),"},
            ),
            Mistake(
                "No score is ever negative. End with the linear layer, and nothing after it.",
                {"5, classes),": "5, classes), nn.Softmax(dim=1),"},
            ),
            Mistake(
                "The network needs an nn.BatchNorm2d. Put one after a convolution.",
                {"nn.BatchNorm2d(8),": "", "nn.BatchNorm2d(24),": ""},
            ),
        ],
        also_right=[
            {"kernel_size=5": "kernel_size=6"},
            {"kernel_size=3": "kernel_size=4"},
            {"kernel_size=3, stride=2),": "kernel_size=3), nn.MaxPool2d(2),"},
        ],
    ),
    Exercise(
        id="half-the-filters",
        answer="slimmer_parameters",
        solution="slimmer_parameters = 16 * (9 + 1) + 64 * (16 * 9 + 1) + 16010",
        mistakes=[
            Mistake(
                "That changes only the first layer. The second now has 16 channels to read.",
                "slimmer_parameters = 34826 - 160",
            ),
            Mistake(
                "That halves everything, but the linear layer still gets 64 maps of 5 by 5.",
                "slimmer_parameters = 34826 // 2",
            ),
            Mistake(
                "That counts the weights. Each filter and each output neuron has a bias too.",
                "slimmer_parameters = 16 * 9 + 64 * 16 * 9 + 16000",
            ),
            Mistake(
                "A comma inside a number makes a tuple. Leave it out.",
                "slimmer_parameters = 25, 450",
            ),
            Mistake(
                "Only the first convolution loses filters. The second keeps its 64.",
                "slimmer_parameters = 160 + 32 * (16 * 9 + 1) + 8010",
            ),
        ],
    ),
    Exercise(
        id="larger-picture",
        answer="linear_inputs",
        solution="""
            def linear_inputs(side):
                for stage in range(2):
                    side = (side - 2) // 2
                return 64 * side * side
        """,
        cases=[
            "linear_inputs($side)",
            "linear_inputs(29)",
            "linear_inputs(30)",
            "linear_inputs(10)",
            "linear_inputs(13)",
            "linear_inputs(31)",
            "linear_inputs(32)",
        ],
        inputs=lambda rng: {"side": rng.randint(10, 200)},
        typed=True,
        mistakes=[
            Mistake(
                "Pooling drops a leftover row and column, so round down with // each time.",
                {"(side - 2) // 2": "(side - 2) / 2"},
            ),
            Mistake(
                "Each convolution also trims the side by 2, before the pooling halves it.",
                {"side = (side - 2) // 2": "side = side // 2"},
            ),
            Mistake(
                "That is the size of one feature map, and there are 64 of them.",
                {"64 * side": "side"},
            ),
            Mistake(
                "Each map is a square, so it holds side times side numbers.",
                {"return 64 * side * side": "return 64 * side"},
            ),
            Mistake(
                "That follows one convolution and one pooling. The network has two of each.",
                {"range(2)": "range(1)"},
            ),
        ],
        also_right=[
            """
            import torch

            from firstmodel import models

            def linear_inputs(side):
                return models.cnn()[:7](torch.zeros(1, 1, side, side)).shape[1]
            """
        ],
    ),
    Exercise(
        id="count-multiplications",
        answer="conv_multiplications",
        solution="""
            def conv_multiplications(side, channels, filters, kernel_size, stride):
                map_side = (side - kernel_size) // stride + 1
                weights = filters * channels * kernel_size**2
                return weights * map_side**2
        """,
        cases=[
            "conv_multiplications($side, $channels, $filters, 3, 1)",
            "conv_multiplications($side, $channels, $filters, 5, 2)",
            "conv_multiplications(13, $channels, $filters, 3, 2)",
            "conv_multiplications(11, 1, $filters, 3, 3)",
            "conv_multiplications(4, $filters, $channels, 4, 1)",
        ],
        inputs=lambda rng: {
            "side": 2 * rng.randint(5, 16),  # Even, so that a stride of 2 leaves a remainder.
            "channels": rng.randint(2, 8),
            "filters": rng.randint(9, 32),
        },
        mistakes=[
            Mistake(
                "Each filter has a grid of weights for every channel that comes in.",
                {"filters * channels": "filters"},
            ),
            Mistake(
                "That counts the biases too. They are added, and never multiplied.",
                {
                    "filters * channels * kernel_size**2": (
                        "filters * (channels * kernel_size**2 + 1)"
                    )
                },
            ),
            Mistake(
                "A window that would stick out is not used, so round down with //.",
                {"(side - kernel_size) // stride": "(side - kernel_size) / stride"},
            ),
            Mistake(
                """Divide the room to move by the stride first. Then add 1, for the starting
                position.""",
                {"(side - kernel_size) // stride + 1": "(side - kernel_size + 1) // stride"},
            ),
            Mistake(
                "That counts one row of positions. The window moves down as well as across.",
                {"map_side**2": "map_side"},
            ),
        ],
        also_right=[
            """
            def conv_multiplications(side, channels, filters, kernel_size, stride):
                map_side = len(range(0, side - kernel_size + 1, stride))
                weights = filters * channels * kernel_size**2
                return weights * map_side**2
            """
        ],
    ),
    Exercise(
        id="closest-calls",
        answer="closest_calls",
        solution="""
            def closest_calls(scores, count):
                top, classes = scores.softmax(dim=1).topk(2, dim=1)
                gaps = top[:, 0] - top[:, 1]
                return gaps.argsort()[:count]
        """,
        setup=SETUP,
        # In float32, two gaps could be so close that rounding decides their order.
        cases=[
            "closest_calls(torch.randn(40, 10).double(), $count + 6)",
            "closest_calls(torch.tensor([[0.0, 3.0], [-2.0, -1.0], [7.0, 7.0]]), 3)",
            "closest_calls(torch.tensor([[4.0, 1.0, 0.0]]), 1)",
        ],
        inputs=_seed_and_count,
        mistakes=[
            Mistake(
                "Those are the gaps between raw scores. Turn them into probabilities first.",
                {".softmax(dim=1)": ""},
            ),
            Mistake(
                "Those are the widest wins. The narrowest should come first.",
                {"top[:, 0] - top[:, 1]": "top[:, 1] - top[:, 0]"},
            ),
            Mistake(
                "That ranks by the winner's probability alone. Subtract the runner-up's.",
                {"top[:, 0] - top[:, 1]": "top[:, 0]"},
            ),
            Mistake(
                "topk gives two things, the values and their indexes. Unpack them into two names.",
                {
                    "gaps = top[:, 0] - top[:, 1]": "top = scores.softmax(dim=1).topk(2, dim=1)",
                    "gaps.argsort": "(top[:, 0] - top[:, 1]).argsort",
                },
            ),
            Mistake(
                "The order is right. Keep only the first count of them, with a slice.",
                {"gaps.argsort()[:count]": "(top[:, 0] - top[:, 1]).argsort()"},
            ),
            Mistake(
                "dim=0 shares the probability among the images. The classes lie along dim=1.",
                {"softmax(dim=1)": "softmax(dim=0)"},
            ),
        ],
        also_right=[
            """
            def closest_calls(scores, count):
                ordered = scores.softmax(dim=1).sort(dim=1).values
                return (ordered[:, -2] - ordered[:, -1]).topk(count).indices.tolist()
            """
        ],
    ),
    Exercise(
        id="normalize-channels",
        answer="normalize_channels",
        solution="""
            def normalize_channels(maps):
                result = maps.clone()
                for channel in range(maps.shape[1]):
                    distances = maps[:, channel] - maps[:, channel].mean()
                    result[:, channel] = distances / (distances**2).mean().sqrt()
                return result
        """,
        setup=SETUP,
        cases=[
            """
            maps = torch.randn($count, 3, 8, 8) + torch.randn($count, 3, 1, 1)
            maps[:, 1] = maps[:, 1] * 5 + 10
            normalize_channels(maps)[:2, :, 0, :2]  # A few of the results.
            """,
            """
            maps = torch.randn(2, 2, 2, 2) + 5
            before = maps.clone()
            normalize_channels(maps)
            torch.equal(maps, before)  # The original should be as it was.
            """,
            "normalize_channels(torch.randn(1, 4, 15, 20) * 3 - 2)[0, :, -1, -1]",
            "normalize_channels(torch.randn(30, 1, 2, 5) / 2)[-1]",
            "normalize_channels(torch.randn(1, 2, 3, 4)).shape",
        ],
        inputs=_seed_and_count,
        tolerance=0.005,  # On channels this large, dividing by N - 1 is near enough.
        typed=True,
        mistakes=[
            Mistake(
                "That uses one mean and one spread for everything. Each channel needs its own.",
                """
                def normalize_channels(maps):
                    centered = maps - maps.mean(dim=(0, 1, 2, 3), keepdim=True)
                    return centered / maps.std(dim=(0, 1, 2, 3), keepdim=True)
                """,
            ),
            Mistake(
                "That normalizes each image separately. Measure a channel over the whole batch.",
                """
                def normalize_channels(maps):
                    centered = maps - maps.mean(dim=(2, 3), keepdim=True)
                    return centered / maps.std(dim=(2, 3), keepdim=True)
                """,
            ),
            Mistake(
                "That normalizes each position separately. A channel's positions share one mean.",
                """
                def normalize_channels(maps):
                    centered = maps - maps.mean(dim=(0,), keepdim=True)
                    return centered / maps.std(dim=(0,), keepdim=True)
                """,
            ),
            Mistake(
                "The numbers are right, but they overwrite the original maps. Work on a clone.",
                {"result = maps.clone()": "result = maps"},
            ),
            Mistake(
                "Division happens before subtraction. Put the subtraction in parentheses.",
                {"= distances /": "= maps[:, channel] - maps[:, channel].mean() /"},
            ),
            Mistake(
                "That divides by the mean of the squares. Take its square root first.",
                {".sqrt()": ""},
            ),
            Mistake(
                "Only the first channel is normalized. Is your return inside the loop?",
                {"return result": "    return result"},
            ),
        ],
        also_right=[
            {"(distances**2).mean().sqrt()": "distances.std(correction=0)"},
            {"(distances**2).mean().sqrt()": "maps[:, channel].std()"},
            """
            def normalize_channels(maps):
                centered = maps - maps.mean(dim=(0, 2, 3), keepdim=True)
                return centered / maps.std(dim=(0, 2, 3), keepdim=True)
            """,
            """
            from torch import nn

            def normalize_channels(maps):
                return nn.BatchNorm2d(maps.shape[1])(maps)
            """,
        ],
    ),
    Exercise(
        id="keep-the-champion",
        answer="save_if_better",
        solution="""
            from firstmodel import trainers, weights

            def save_if_better(model, validation, path):
                if path.exists():
                    old = trainers.evaluate(weights.load(path), validation)
                    new = trainers.evaluate(model, validation)
                    if old.loss <= new.loss:
                        return False
                weights.save(model, path)
                return True
        """,
        setup="""
            import tempfile
            from pathlib import Path
            import torch
            from torch import nn
            from firstmodel import weights
        """,
        cases=[
            """
            validation = (torch.zeros(1, 1), torch.tensor([0]))
            results = []
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / "best.safetensors"
                for quality in $qualities:  # Higher gives a lower loss.
                    model = nn.Sequential(nn.Linear(1, 2))
                    model[0].bias = nn.Parameter(torch.tensor([quality, 0.0]))
                    saved = save_if_better(model, validation, path)
                    results.append([saved, weights.load(path)[0].bias[0].item()])
            results  # Whether each was saved, and the quality then in the file.
            """,
            """
            validation = (torch.zeros(100, 1), torch.zeros(100).long())
            model = nn.Sequential(nn.Linear(1, 2), nn.Dropout(0.9))
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / "best.safetensors"
                model[0].bias = nn.Parameter(torch.tensor([1.0, 0.0]))
                weights.save(model, path)  # The file is there before the first call.
                tied = save_if_better(model, validation, path)
                model[0].bias = nn.Parameter(torch.tensor([2.0, 0.0]))  # A lower loss.
                better = save_if_better(model, validation, path)
            tied, better
            """,
            """
            validation = (torch.zeros(1, 1), torch.tensor([0]))
            model = nn.Sequential(nn.Linear(1, 2))
            model[0].bias = nn.Parameter(torch.tensor([-5000.0, 0.0]))  # A huge loss.
            with tempfile.TemporaryDirectory() as folder:
                saved = save_if_better(model, validation, Path(folder) / "best.safetensors")
            saved
            """,
        ],
        inputs=lambda rng: {"qualities": [2, 1, 4, 4, 1, 2, *rng.sample([3, 5, 6], 2)]},
        draws=1,
        mistakes=[
            Mistake(
                "That keeps the worse model. For a loss, lower is better.",
                {"old.loss <= new.loss": "old.loss >= new.loss"},
            ),
            Mistake(
                "That also saves a model that only ties. The new loss has to be lower.",
                {"old.loss <= new.loss": "old.loss < new.loss"},
            ),
            Mistake(
                """Only the first model is ever saved. Do you compare accuracies? They are all
                the same here, so compare the losses.""",
                {"old.loss <= new.loss": "old.accuracy >= new.accuracy"},
            ),
            Mistake(
                "That saves every model. Load the one in the file, and compare before you save.",
                {"if old.loss <= new.loss:": "if False:"},
            ),
            Mistake(
                """You return True for a better model, but the file still holds the first one.
                Save the model before you return True.""",
                """
                from firstmodel import trainers, weights

                def save_if_better(model, validation, path):
                    if not path.exists():
                        weights.save(model, path)
                        return True
                    old = trainers.evaluate(weights.load(path), validation)
                    return trainers.evaluate(model, validation).loss < old.loss
                """,
            ),
        ],
    ),
    Exercise(
        id="committee-of-networks",
        answer="committee_probabilities",
        solution="""
            from firstmodel import trainers

            def committee_probabilities(members, images):
                total = 0
                for model in members:
                    total = total + trainers.predict(model, images).softmax(dim=1)
                return total / len(members)
        """,
        setup=SETUP,
        cases=[
            """
            members = [nn.Linear(4, 3) for number in range($count)]
            members.append(nn.Sequential(nn.Dropout(0.5), nn.Linear(4, 3)))
            committee_probabilities(members, torch.randn(2, 4) * 3)
            """,
            "committee_probabilities([nn.Dropout(0.5)], torch.randn(1, 4))",
        ],
        inputs=_seed_and_count,
        tolerance=1e-4,
        typed=True,
        mistakes=[
            Mistake(
                "Dropout is left on in one of the members. Predict in evaluation mode.",
                {"trainers.predict(model, images)": "model(images)"},
            ),
            Mistake(
                "That averages the scores and then applies softmax. Apply it to each member first.",
                {
                    ".softmax(dim=1)": "",
                    "total / len(members)": "(total / len(members)).softmax(dim=1)",
                },
            ),
            Mistake(
                "That is the sum of the probabilities. Divide it by the number of members.",
                {"return total / len(members)": "return total"},
            ),
            Mistake(
                "Those are mean scores. Turn each member's scores into probabilities first.",
                {".softmax(dim=1)": ""},
            ),
            Mistake(
                "dim=0 shares the probability among the images. The classes lie along dim=1.",
                {"dim=1": "dim=0"},
            ),
            Mistake(
                "Only the first member is counted. Is your return inside the loop?",
                {"return total": "    return total"},
            ),
        ],
        also_right=[{"trainers.predict(model, images)": "model.eval()(images)"}],
    ),
]
