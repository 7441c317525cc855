import random

from firstmodel.exercises import Exercise, Mistake

SETUP = """
    import torch
    from torch import nn
    torch.manual_seed($seed)
"""


def _seed_and_count(rng: random.Random) -> dict[str, object]:
    return {"seed": rng.randint(0, 9999), "count": rng.randint(4, 8)}


EXERCISES = [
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
                    values = maps[:, channel]
                    result[:, channel] = (values - values.mean()) / values.std()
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
        tolerance=0.005,  # Room for a standard deviation that divides by N, or by N - 1.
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
                {
                    "(values - values.mean()) / values.std()": (
                        "values - values.mean() / values.std()"
                    )
                },
            ),
            Mistake(
                "That divides by the variance. Divide by the standard deviation, std.",
                {"values.std()": "values.var()"},
            ),
            Mistake(
                "Only the first channel is normalized. Is your return inside the loop?",
                {"return result": "    return result"},
            ),
        ],
        also_right=[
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
        draws=2,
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
