import random

from firstmodel.exercises import Exercise, Mistake


def _pieces(rng: random.Random) -> dict[str, object]:
    return {
        "start": rng.randint(4, 9) / 2,
        "three": [float(number) for number in rng.sample(range(1, 5), 3)],
        "one": [float(rng.randint(6, 9))],
    }


BOWL = """
    import torch
    def loss_of(parameters):
        return (parameters**2).sum()
    parameters = torch.tensor($start, requires_grad=True)
"""
UPHILL = "Your step goes uphill. Subtract the learning rate times the gradient."
NO_BACKWARD = "There is no gradient to step with. Call backward on the loss first."
UNCLEARED = """The first step is right, but each later one also repeats those before it. Clear
    the gradient on every pass."""


def _start(rng: random.Random) -> dict[str, object]:
    return {"start": [float(rng.randint(1, 9)), float(rng.randint(-9, -1))]}


EXERCISES = [
    Exercise(
        id="slope-for-bias-too",
        answer="both_slopes",
        solution="""
            import torch

            def both_slopes(first, second):
                weight = torch.tensor(first, requires_grad=True)
                bias = torch.tensor(second, requires_grad=True)
                loss = (weight * 3 + bias - 1) ** 2
                loss.backward()
                return weight.grad, bias.grad
        """,
        cases=["both_slopes($weight, $bias)"],
        inputs=lambda rng: {"weight": float(rng.randint(2, 9)), "bias": rng.randint(1, 9) / 2},
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "The bias has no slope, because PyTorch was not asked to keep one for it.",
                {"second, requires_grad=True": "second"},
            )
        ],
    ),
    Exercise(
        id="slope-of-absolute-error",
        answer="absolute_slope",
        solution="""
            import torch

            def absolute_slope(start, times, speeds):
                weight = torch.tensor(start, requires_grad=True)
                loss = abs(weight * times - speeds).mean()
                loss.backward()
                return weight.grad.item()
        """,
        setup="import torch",
        cases=[
            "absolute_slope(2.0, torch.tensor([1.0, 2.0, 4.0]), torch.tensor([3.5, 1.0, 7.0]))",
            "absolute_slope(0.5, torch.tensor($times), torch.tensor([9.0, 0.0]))",
        ],
        inputs=lambda rng: {"times": [float(n) for n in rng.sample(range(1, 9), 2)]},
        tolerance=1e-4,
        mistakes=[
            Mistake(NO_BACKWARD, {"loss.backward()": ""}),
            Mistake(
                "That is the loss itself. Its slope is in the weight's grad.",
                {"weight.grad.item": "loss.item"},
            ),
            Mistake(
                "backward needs a single number to start from. Take the mean of the errors.",
                {".mean()": ""},
            ),
        ],
    ),
    Exercise(
        id="one-autograd-step",
        answer="step_downhill",
        solution="""
            import torch

            def step_downhill(loss_of, parameters, learning_rate):
                loss = loss_of(parameters)
                loss.backward()
                with torch.no_grad():
                    parameters -= learning_rate * parameters.grad
                return loss.item()
        """,
        setup=BOWL,
        cases=[
            f"""
            loss = step_downhill(loss_of, parameters, {rate})
            {{"loss": loss, "parameters afterward": parameters.tolist()}}
            """
            for rate in [0.1, 0.25]
        ],
        inputs=_start,
        draws=2,
        tolerance=1e-4,
        mistakes=[
            Mistake(NO_BACKWARD, {"loss.backward()": ""}),
            Mistake(UPHILL, {"-=": "+="}),
            Mistake(
                "The caller's parameters have not moved. Change them in place, with -=.",
                {"-=": "= parameters -"},
            ),
            Mistake(
                "Autograd is recording your update. Put it inside torch.no_grad().",
                {"no_grad": "enable_grad"},
            ),
        ],
    ),
    Exercise(
        id="autograd-descent-loop",
        answer="descend",
        solution="""
            import torch

            def descend(loss_of, parameters, learning_rate, steps):
                history = []
                for step in range(steps):
                    loss = loss_of(parameters)
                    loss.backward()
                    with torch.no_grad():
                        parameters -= learning_rate * parameters.grad
                    parameters.grad.zero_()
                    history.append(loss.item())
                return history
        """,
        setup=BOWL,
        cases=[
            f"""
            history = descend(loss_of, parameters, {rate}, {steps})
            {{"history": history, "parameters afterward": parameters.tolist()}}
            """
            for rate, steps in [(0.25, 1), (0.1, 4)]
        ]
        + ["isinstance(descend(loss_of, parameters, 0.1, 2)[-1], float)  # A plain number?"],
        inputs=_start,
        draws=2,
        tolerance=1e-4,
        mistakes=[
            Mistake(UNCLEARED, {"parameters.grad.zero_()": ""}),
            Mistake(NO_BACKWARD, {"loss.backward()": ""}),
            Mistake(UPHILL, {"-=": "+="}),
            Mistake(
                "zero_grad belongs to optimizers. For one tensor, call zero_ on its grad.",
                {"grad.zero_()": "zero_grad()"},
            ),
            Mistake(
                "That stops after one step. Is the return inside your loop?",
                {"return history": "    return history"},
            ),
            Mistake(
                "That would clear the parameters themselves. Call zero_ on their grad.",
                {"parameters.grad.zero_()": "parameters.zero_()"},
            ),
            Mistake(
                "The losses are right, but they are tensors. Append loss.item().",
                {"loss.item()": "loss"},
            ),
        ],
    ),
    Exercise(
        id="loop-with-optimizer",
        answer="optimize",
        solution="""
            import torch

            def optimize(loss_of, parameters, learning_rate, steps):
                optimizer = torch.optim.SGD([parameters], lr=learning_rate)
                for step in range(steps):
                    loss = loss_of(parameters)
                    optimizer.zero_grad()
                    loss.backward()
                    optimizer.step()
        """,
        setup=BOWL,
        cases=[
            f"""
            optimize(loss_of, parameters, {rate}, {steps})
            parameters.tolist()
            """
            for rate, steps in [(0.25, 1), (0.1, 4)]
        ],
        inputs=_start,
        draws=2,
        tolerance=1e-4,
        mistakes=[
            Mistake(UNCLEARED, {"optimizer.zero_grad()": ""}),
            Mistake(
                """The parameters have not moved. Each pass needs backward and then step, with no
                zero_grad between the two.""",
                {"loss.backward()": "loss.backward()\noptimizer.zero_grad()"},
            ),
        ],
        also_right=[
            {
                "optimizer.zero_grad()": "",
                "optimizer.step()": "optimizer.step()\noptimizer.zero_grad()",
            }
        ],
    ),
    Exercise(
        id="sunflower-growth-model",
        answer="growth",
        solution="""
            import torch

            def growth(weeks, parameters):
                top, pace, middle = parameters
                return top * torch.sigmoid(pace * (weeks - middle))
        """,
        setup="import torch",
        cases=[
            "growth(torch.tensor([1.0, 4.0, 9.0]), torch.tensor([$top, 0.5, 4.0]))",
            """
            parameters = torch.tensor([$top, 0.5, 4.0], requires_grad=True)
            growth(torch.tensor([6.0]), parameters).sum().backward()
            parameters.grad
            """,
        ],
        inputs=lambda rng: {"top": rng.randint(3, 9) / 2},
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "pace should multiply the whole difference. Put parentheses around it.",
                {"(weeks - middle)": "weeks - middle"},
            ),
            Mistake(
                """The heights are right, but no trail leads back to the parameters. Unpack the
                tensor itself, without item or tolist.""",
                {"= parameters": "= parameters.tolist()"},
            ),
        ],
    ),
    Exercise(
        id="two-backward-calls",
        answer="printed_gradient",
        solution="printed_gradient = 2 * 3 + 4",
        mistakes=[
            Mistake(
                "That is the second slope alone. backward adds to the gradient that is there.",
                "printed_gradient = 4",
            ),
            Mistake(
                "That is the first slope alone. The second backward adds another to it.",
                "printed_gradient = 6",
            ),
            Mistake(
                "That adds the two results, 9 and 12. A gradient holds their slopes.",
                "printed_gradient = 21",
            ),
            Mistake(
                "9 is the square's value. Its slope is twice the weight.", "printed_gradient = 13"
            ),
        ],
    ),
    Exercise(
        id="autograd-slope-at",
        answer="slope_at",
        solution="""
            import torch

            def slope_at(function, number):
                x = torch.tensor(float(number), requires_grad=True)
                function(x).backward()
                return x.grad.item()
        """,
        cases=[
            f"""
            def curve(x):
                return $a * x**3 - x
            slope_at(curve, ${name})
            """
            for name in ["fraction", "whole"]
        ]
        + [
            "import torch\nslope_at(torch.sin, 0)",
            # So close to the corner, a nudge gives the wrong slope and autograd does not.
            "import torch\nslope_at(torch.abs, -1e-9)",
            """
            import torch
            1000000 * slope_at(torch.exp, -12)
            """,
        ],
        inputs=lambda rng: {
            "a": rng.randint(2, 6),
            "fraction": rng.randint(-4, 1) + 0.5,
            "whole": rng.randint(4, 8),
        },
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "That is the function's value. Its slope is in the input's grad, after backward.",
                {"x.grad.item()": "function(x).item()"},
            ),
            Mistake(
                "An integer makes an integer tensor, which cannot have a gradient. Make a float.",
                {"float(number)": "number"},
            ),
            Mistake(
                """Your function gives back None. backward returns nothing, and the result
                keeps no grad. Return the grad of the tensor that went in.""",
                {"x.grad.item": "function(x).backward"},
            ),
            Mistake(
                "Nothing was recorded. Make the tensor with requires_grad=True.",
                {", requires_grad=True": ""},
            ),
        ],
        also_right=[
            """
            import torch

            def slope_at(function, number):
                x = torch.tensor(number, dtype=torch.float64, requires_grad=True)
                result = function(x)
                result.backward()
                return x.grad
            """
        ],
    ),
    Exercise(
        id="own-sgd-step",
        answer="sgd_step",
        solution="""
            import torch

            def sgd_step(tensors, learning_rate):
                with torch.no_grad():
                    for tensor in tensors:
                        tensor -= learning_rate * tensor.grad
                        tensor.grad.zero_()
        """,
        cases=[
            """
            import torch
            weight = torch.tensor($weight, requires_grad=True)
            bias = torch.tensor($bias, requires_grad=True)
            for step in range(3):
                loss = (2 * weight + bias) ** 2
                loss.backward()
                sgd_step([weight, bias], $rate)
            weight.item(), bias.item()
            """,
            """
            import torch
            weights = torch.tensor([[1.0, -2.0, 0.0]], requires_grad=True)
            (weights**2).sum().backward()
            returned = sgd_step([weights], 0.25)
            {
                "weights": weights.tolist(),
                "gradient cleared": weights.grad is None or not weights.grad.any(),
                "returned": returned,
            }
            """,
            """
            import torch
            a, b, c = [torch.tensor(1.0, requires_grad=True) for number in range(3)]
            for step in range(2):
                (a * b * c).backward()
                sgd_step([a, b, c], 0.123)
            a.item(), b.item(), c.item()
            """,
        ],
        inputs=lambda rng: {
            "weight": float(rng.randint(1, 5)),
            "bias": float(rng.randint(1, 5)),
            "rate": rng.randint(2, 6) / 100,
        },
        tolerance=1e-4,
        mistakes=[
            Mistake(
                """Your step goes uphill. The gradient points toward a higher loss, so
                subtract it.""",
                {"tensor -= learning_rate": "tensor += learning_rate"},
            ),
            Mistake(
                """The gradients are never cleared, so every step after the first also
                repeats the earlier ones. Clear each gradient after you use it.""",
                {"tensor.grad.zero_()": ""},
            ),
            Mistake(
                """The tensors have not moved, and their gradients are still there. Change each
                one in place with -=, and then clear its gradient.""",
                """
                def sgd_step(tensors, learning_rate):
                    for tensor in tensors:
                        tensor = tensor - learning_rate * tensor.grad
                """,
            ),
            Mistake(
                """tensor = tensor - ... makes a new tensor, which has no gradient to clear.
                Change the old one in place, with -=.""",
                {"tensor -= learning_rate": "tensor = tensor - learning_rate"},
            ),
            Mistake(
                "That wipes the tensors themselves. Call zero_ on each tensor's grad.",
                {"tensor.grad.zero_()": "tensor.zero_()"},
            ),
            Mistake(
                "zero_grad belongs to optimizers. For one tensor, call zero_ on its grad.",
                {"tensor.grad.zero_()": "tensor.zero_grad()"},
            ),
            Mistake(
                "Autograd is recording your update. Put it inside torch.no_grad().",
                """
                def sgd_step(tensors, learning_rate):
                    for tensor in tensors:
                        tensor -= learning_rate * tensor.grad
                        tensor.grad.zero_()
                """,
            ),
            Mistake(
                """The gradients are cleared, but the tensors have not moved. Change each one in
                place with -=, before you clear its gradient.""",
                {"tensor -= learning_rate * tensor.grad": ""},
            ),
            Mistake(
                "Only the first tensor moves. Is a return inside your loop?",
                {"tensor.grad.zero_()": "tensor.grad.zero_()\nreturn"},
            ),
        ],
        also_right=[
            """
            import torch

            def sgd_step(tensors, learning_rate):
                for tensor in tensors:
                    with torch.no_grad():
                        tensor -= tensor.grad * learning_rate
                    tensor.grad = None
            """
        ],
    ),
    Exercise(
        id="unsettled-loop",
        answer="fit_weight",
        solution="""
            import torch

            def fit_weight(inputs, targets, steps):
                weight = torch.tensor(0.0, requires_grad=True)
                optimizer = torch.optim.SGD([weight], lr=0.05)
                for step in range(steps):
                    loss = ((weight * inputs - targets) ** 2).mean()
                    optimizer.zero_grad()
                    loss.backward()
                    optimizer.step()
                return weight.item()
        """,
        cases=[
            """
            import torch
            inputs = torch.tensor([0.5, 1.0, 2.0])
            fit_weight(inputs, $weight * inputs, steps=$steps)
            """,
            """
            import torch
            fit_weight(torch.tensor([-1.0, 3.0]), torch.tensor([4.0, -5.0]), steps=1)
            """,
            """
            import torch
            fit_weight(torch.tensor([2.0]), torch.tensor([-3.0]), steps=40)
            """,
        ],
        inputs=lambda rng: {"weight": rng.randint(2, 9), "steps": rng.randint(5, 9)},
        typed=True,
        tolerance=1e-4,
        mistakes=[
            Mistake(
                """The gradients are never cleared between steps, so they add up and carry
                the weight past its best value. Clear them on every pass.""",
                {"optimizer.zero_grad()": ""},
            ),
            Mistake(
                """The weight never moves. Is zero_grad between backward and step? There it
                throws the gradient away before step can use it.""",
                """
                import torch

                def fit_weight(inputs, targets, steps):
                    weight = torch.tensor(0.0, requires_grad=True)
                    optimizer = torch.optim.SGD([weight], lr=0.05)
                    for step in range(steps):
                        loss = ((weight * inputs - targets) ** 2).mean()
                        loss.backward()
                        optimizer.zero_grad()
                        optimizer.step()
                    return weight.item()
                """,
            ),
            Mistake(
                "That stops after the first step. Is the return inside your loop?",
                {"return weight": "    return weight"},
            ),
        ],
        also_right=[
            {
                "optimizer.zero_grad()": "",
                "optimizer.step()": "optimizer.step()\noptimizer.zero_grad()",
            }
        ],
    ),
    Exercise(
        id="flat-line-fit",
        answer="fit_line",
        solution="""
            import torch

            def fit_line(inputs, targets):
                weight = torch.zeros(1, 1, requires_grad=True)
                bias = torch.zeros(1, requires_grad=True)
                optimizer = torch.optim.SGD([weight, bias], lr=0.1)
                for step in range(100):
                    predictions = (inputs @ weight + bias).squeeze(1)
                    loss = ((predictions - targets) ** 2).mean()
                    optimizer.zero_grad()
                    loss.backward()
                    optimizer.step()
                return weight.item(), bias.item()
        """,
        cases=[
            """
            import torch
            inputs = torch.tensor([[-2.0], [-1.0], [1.0], [2.0]])
            fit_line(inputs, torch.tensor($targets))
            """,
            """
            import torch
            inputs = torch.tensor([[2.0], [-1.0], [0.0], [-1.0], [1.0]])
            fit_line(inputs, torch.tensor([-4.0, 3.0, 0.5, 2.0, -1.0]))
            """,
            """
            import torch
            weight, bias = fit_line(torch.tensor([[-1.0], [1.0]]), torch.tensor([1.0, 5.0]))
            torch.is_tensor(weight), torch.is_tensor(bias)  # Both should be plain numbers.
            """,
        ],
        inputs=lambda rng: {"targets": sorted(float(n) for n in rng.sample(range(-5, 15), 4))},
        draws=1,
        tolerance=1e-3,
        mistakes=[
            Mistake(
                """Your line is flat, at the mean of the targets. Predictions of shape (N, 1)
                and targets of shape (N,) broadcast into a square, which compares every
                prediction with every target.""",
                {"(inputs @ weight + bias).squeeze(1)": "inputs @ weight + bias"},
            )
        ],
        also_right=[
            {
                "(inputs @ weight + bias).squeeze(1)": "inputs @ weight + bias",
                "predictions - targets": "predictions - targets.unsqueeze(1)",
            },
            # The best line is the same from any start, and these all reach it.
            {"zeros(1, 1,": "ones(1, 1,"},
            {"bias = torch.zeros": "bias = torch.ones"},
            {"lr=0.1": "lr=0.2"},
            {"range(100)": "range(99)"},
            {"range(100)": "range(101)"},
            {"inputs @ weight": "inputs * weight"},
        ],
    ),
    Exercise(
        id="slowest-moment",
        answer="slowest_time",
        solution="""
            import torch

            def slowest_time(speed_at):
                time = torch.tensor(0.0, requires_grad=True)
                optimizer = torch.optim.SGD([time], lr=0.1)
                for step in range(100):
                    speed = speed_at(time)
                    optimizer.zero_grad()
                    speed.backward()
                    optimizer.step()
                return time.item()
        """,
        cases=[
            """
            def speed_at(time):
                return $a * time**2 + $b * time + 9
            slowest_time(speed_at)
            """,
            """
            def speed_at(time):  # So gentle that 100 steps end short of the bottom.
                return 0.02 * (time - 5) ** 2
            slowest_time(speed_at)
            """,
        ],
        inputs=lambda rng: {"a": rng.choice([0.7, 1.1, 1.5]), "b": rng.randint(1, 4)},
        draws=1,
        tolerance=1e-3,
        typed=True,
        mistakes=[
            Mistake(
                """The gradients are never cleared, so the time swings back and forth past
                the lowest point.""",
                {"optimizer.zero_grad()": ""},
            ),
            Mistake(
                "Your steps go uphill, toward ever higher speeds. Step against the gradient.",
                {"speed.backward()": "(-speed).backward()"},
            ),
            Mistake(
                "That is the lowest speed. Return the time at which it happens.",
                {"return time.item()": "return speed.item()"},
            ),
            Mistake(
                "An optimizer takes a list of tensors. Put the time in square brackets.",
                {"[time]": "time"},
            ),
            Mistake(
                "The time is right, but it is inside a tensor. Take it out with item.",
                {".item()": ""},
            ),
            Mistake(
                "That stops after the first step. Is the return inside your loop?",
                {"return time": "    return time"},
            ),
        ],
        also_right=[
            """
            import torch

            def slowest_time(speed_at):
                time = 0.0
                for step in range(100):
                    tensor = torch.tensor(time, requires_grad=True)
                    speed_at(tensor).backward()
                    time -= 0.1 * tensor.grad.item()
                return time
            """
        ],
    ),
    Exercise(
        id="gradient-in-pieces",
        answer="gradient_in_pieces",
        solution="""
            import torch

            def gradient_in_pieces(start, pieces):
                weight = torch.tensor(start, requires_grad=True)
                count = sum([len(inputs) for inputs, targets in pieces])
                for inputs, targets in pieces:
                    share = ((weight * inputs - targets) ** 2).sum() / count
                    share.backward()
                return weight.grad.item()
        """,
        cases=[
            """
            import torch
            first = (torch.tensor($three), torch.ones(3))
            second = (torch.tensor($one), torch.ones(1))
            gradient_in_pieces($start, [first, second])
            """,
            """
            import torch
            first = (torch.tensor([-2.0]), torch.tensor([3.0]))
            second = (torch.tensor([0.0, 1.5]), torch.tensor([1.0, -4.0]))
            gradient_in_pieces(-0.5, [first, second, second])
            """,
            """
            import torch
            only = (torch.tensor([1.0, 2.0]), torch.tensor([3.0, 5.0]))
            gradient_in_pieces(0.0, [only])
            """,
            """
            import torch
            only = (torch.tensor([0.1, 0.2, 0.3]), torch.zeros(3))
            gradient_in_pieces(1.0, [only])
            """,
        ],
        inputs=_pieces,
        tolerance=1e-4,
        mistakes=[
            Mistake(
                """That adds up each piece's own mean, which is too large. Divide each
                piece's sum by the number of examples in all the pieces.""",
                {"share.backward": "((weight * inputs - targets) ** 2).mean().backward"},
            ),
            Mistake(
                """That gives every piece an equal say, which is right only when they are all
                the same size. Give every example an equal say.""",
                {
                    "share.backward": "((weight * inputs - targets) ** 2).mean().backward",
                    ".item()": ".item() / len(pieces)",
                },
            ),
            Mistake(
                "That is the slope of the total. For the mean, divide by the number of examples.",
                {"share.backward": "((weight * inputs - targets) ** 2).sum().backward"},
            ),
            Mistake(
                "Only the first piece counts. Is the return inside your loop?",
                {"return weight": "    return weight"},
            ),
            Mistake(
                """Only the last piece counts. Call backward on every piece, and do not clear
                the gradient in between.""",
                {"share.backward()": "weight.grad = None\nshare.backward()"},
            ),
        ],
        also_right=[
            """
            import torch

            def gradient_in_pieces(start, pieces):
                weight = torch.tensor(start, requires_grad=True)
                count = 0
                for inputs, targets in pieces:
                    ((weight * inputs - targets) ** 2).sum().backward()
                    count += len(inputs)
                return weight.grad / count
            """
        ],
    ),
]
