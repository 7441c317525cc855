import random

from firstmodel.exercises import Exercise, Mistake

NO_ACTIVATION = """Your network cannot bend. With no activation between them, linear layers
    collapse into one. Send the data through a ReLU between each layer and the next."""
FINAL_ACTIVATION = """Your network's scores are never negative. Leave out the activation after
    the last layer."""

SEEDED = """
    import torch
    torch.manual_seed($seed)
"""


def _behavior(model: str, input_size: str) -> str:
    """Return a case that reports the size and abilities of the network that `model` makes."""
    return f"""
        model = {model}
        x = 50 * torch.randn(200, {input_size})
        halfway = (model(x) + model(-x)) / 2
        {{
            "parameters": sum([p.numel() for p in model.parameters()]),
            "output shape": list(model(x).shape),
            "bends": not torch.allclose(halfway, model(0 * x), atol=0.01),
            "responds to negative inputs": not torch.equal(model(-x.abs()), model(0 * x)),
            "has negative scores": bool(model(x).min() < 0),
        }}
    """


def _with_known_weights(model: str) -> str:
    """Return a case that tells a ReLU from other bends, however the layers are named or ordered."""
    return f"""
        model = {model}
        with torch.no_grad():
            for parameter in model.parameters():
                parameter.fill_(-0.5)
        model(torch.tensor([[1.0, 2.0, 3.0], [-40.0, 2.0, -3.0]])).tolist()
    """


def _sizes(rng: random.Random) -> dict[str, object]:
    # With this many outputs, an untrained network is all but sure to give some negative score.
    sizes = {"i": rng.randint(3, 9), "h": rng.randint(10, 19), "o": rng.randint(20, 29)}
    return {"seed": rng.randrange(1000), **sizes}


EXERCISES = [
    Exercise(
        id="aquarium-inherits-box",
        answer="Aquarium",
        given=["Box"],
        solution="""
            class Aquarium(Box):
                def __init__(self, width):
                    super().__init__(width, 30, 40)

                def liters(self):
                    return self.volume() / 1000
        """,
        cases=[
            """
            tank = Aquarium($width)
            tank.width, tank.height, tank.depth
            """,
            "Aquarium($width).liters()",
            "Aquarium(61).liters()",
        ],
        inputs=lambda rng: {"width": rng.randint(41, 120)},
        mistakes=[
            Mistake(
                "The measurements were never stored. Hand all three to super().__init__.",
                {"super().__init__(width, 30, 40)": "self.width = width"},
            ),
            Mistake(
                "Leave self out of super().__init__(...). Python passes it along for you.",
                {"(width, 30": "(self, width, 30"},
            ),
            Mistake(
                "Without parentheses, self.volume is the method itself. Call it.",
                {"self.volume()": "self.volume"},
            ),
        ],
    ),
    Exercise(
        id="part-with-forward",
        answer="Shift",
        given=["Part"],
        solution="""
            class Shift(Part):
                def __init__(self, amount):
                    super().__init__()
                    self.amount = amount

                def forward(self, number):
                    return number + self.amount
        """,
        cases=[
            "Shift($amount).forward(10)",
            """
            shift = Shift($amount)
            results = [shift(10), shift(-2)]
            {"results": results, "calls": shift.calls}
            """,
        ],
        inputs=lambda rng: {"amount": rng.randint(3, 30)},
        mistakes=[
            Mistake(
                "The count of calls was never made. Begin __init__ with super().__init__().",
                {"super().__init__()": ""},
            ),
            Mistake(
                "A Shift cannot be called unless it inherits __call__. Write class Shift(Part).",
                {"Shift(Part)": "Shift"},
            ),
            Mistake(
                "The plain name amount vanished when __init__ ended. Use self.amount.",
                {"+ self.amount": "+ amount"},
            ),
        ],
    ),
    Exercise(
        id="linear-layer-by-hand",
        answer="linear",
        solution="""
            def linear(inputs, weight, bias):
                return inputs @ weight.T + bias
        """,
        setup="import torch",
        cases=[
            """
            weight = torch.tensor([[1.0, 0.0, 2.0], [-1.0, 3.0, 0.5]])
            linear(torch.tensor([$row]), weight, torch.tensor([10.0, 20.0]))
            """,
            """
            weight = torch.tensor([[1.0, 2.0], [3.0, 4.0]])
            linear(torch.tensor([[1.0, 0.0], [2.0, -1.0]]), weight, torch.tensor([0.5, -1.0]))
            """,
        ],
        inputs=lambda rng: {"row": [float(n) for n in rng.sample(range(1, 9), 3)]},
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "The product wants a column for each neuron. Transpose the weights.", {".T": ""}
            ),
            Mistake("The weighted sums are right. Now add the biases.", {" + bias": ""}),
        ],
    ),
    Exercise(
        id="first-module-class",
        answer="MyNetwork",
        solution="""
            from torch import nn

            class MyNetwork(nn.Module):
                def __init__(self):
                    super().__init__()
                    self.first = nn.Linear(3, 4)
                    self.relu = nn.ReLU()
                    self.second = nn.Linear(4, 2)

                def forward(self, inputs):
                    bent = self.relu(self.first(inputs))
                    return self.second(bent)
        """,
        setup="import torch",
        cases=[
            "sorted([list(parameter.shape) for parameter in MyNetwork().parameters()])",
            "MyNetwork()(torch.zeros(5, 3)).shape",
            _with_known_weights("MyNetwork()"),
        ],
        mistakes=[
            Mistake(
                "The parent's initializer has not run. Begin __init__ with super().__init__().",
                {"super().__init__()": ""},
            ),
            Mistake(NO_ACTIVATION, {"self.relu(self.first(inputs))": "self.first(inputs)"}),
            Mistake(FINAL_ACTIVATION, {"self.second(bent)": "self.relu(self.second(bent))"}),
            Mistake(
                "nn.ReLU is the class. Make one, with parentheses: nn.ReLU().",
                {"nn.ReLU()": "nn.ReLU"},
            ),
            Mistake(
                "The parent finds no method named forward. Check its spelling and indentation.",
                {"def forward": "def foward"},
            ),
            Mistake(
                "The ReLU comes last. It belongs between the two layers.",
                {
                    "self.relu(self.first(inputs))": "self.first(inputs)",
                    "self.second(bent)": "self.relu(self.second(bent))",
                },
            ),
        ],
    ),
    Exercise(
        id="sequential-for-pictures",
        answer="picture_network",
        solution="""
            from torch import nn

            def picture_network(height, width, answers):
                hidden = nn.Linear(height * width, 16)
                output = nn.Linear(16, answers)
                return nn.Sequential(nn.Flatten(), hidden, nn.ReLU(), output)
        """,
        setup="import torch",
        cases=[
            "[type(part).__name__ for part in picture_network(8, 6, 3)]",
            "[parameter.shape for parameter in picture_network($i, $h, $o).parameters()]",
            "picture_network(8, 6, 3)(torch.zeros(5, 8, 6)).shape",
        ],
        inputs=_sizes,
        draws=2,
        mistakes=[
            Mistake(
                "A linear layer wants each picture as one row. Begin with nn.Flatten().",
                {"nn.Flatten(), ": ""},
            ),
            Mistake(NO_ACTIVATION, {"nn.ReLU(), ": ""}),
            Mistake(FINAL_ACTIVATION, {"output)": "output, nn.ReLU())"}),
        ],
    ),
    Exercise(
        id="cross-entropy-from-parts",
        answer="entropy_loss",
        solution="""
            import torch.nn.functional as F

            def entropy_loss(scores, labels):
                probabilities = F.softmax(scores, dim=1)
                one_hot = F.one_hot(labels, num_classes=scores.shape[1])
                right = (probabilities * one_hot).sum(dim=1)
                return -right.log().mean()
        """,
        setup="import torch",
        cases=[
            "entropy_loss(torch.tensor($scores), torch.tensor([2, 0]))",
            "entropy_loss(torch.tensor([[1.0, 3.0, 0.0, -2.0]]), torch.tensor([1]))",
        ],
        inputs=lambda rng: {"scores": [[n / 2 for n in rng.sample(range(9), 3)] for _ in "ab"]},
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "The logarithm of a probability is negative. Put a minus sign in front.",
                {"-right": "right"},
            ),
            Mistake(
                "The one-hot rows can be too short. Give one_hot the number of classes.",
                {", num_classes=scores.shape[1]": ""},
            ),
            Mistake(
                "Each example's probabilities should add up to 1, so softmax needs dim=1.",
                {"scores, dim=1": "scores, dim=0"},
            ),
            Mistake(
                "That works only for three classes. Take their number from the shape of scores.",
                {"scores.shape[1]": "3"},
            ),
        ],
    ),
    Exercise(
        id="callable-line",
        answer="StraightLine",
        solution="""
            class StraightLine:
                def __init__(self, m, c):
                    self.m = m
                    self.c = c

                def __call__(self, x):
                    return self.m * x + self.c
        """,
        cases=[
            """
            line = StraightLine($m, $c)
            line($x)
            """,
            """
            line = StraightLine(1, 0)
            line.m = $m
            line.c = $c
            line($x)
            """,
            """
            line = StraightLine($m, $c)
            line.m, line.c
            """,
            """
            line = StraightLine(-0.5, -3)
            before = line(5)
            line.m = 0
            before, line(5)
            """,
            """
            first = StraightLine(2, 1)
            second = StraightLine(0, 0)
            first(0), first(-1.5), second(4)
            """,
        ],
        inputs=lambda rng: {
            "m": rng.randint(2, 5),
            "c": rng.randint(6, 20),
            "x": rng.randint(2, 12),
        },
        mistakes=[
            Mistake(
                """Python found no method named __init__. The class needs one, with two
                underscores on each side, to receive m and c.""",
                """
                class StraightLine:
                    def _init_(self, m, c):
                        self.m = m
                        self.c = c
                """,
            ),
            Mistake(
                """Python found no method named __call__. Check the spelling, with two underscores
                on each side, and check that it is indented inside the class.""",
                {"__call__(self, x):": "call(self, x):"},
            ),
            Mistake(
                """The extra argument is the line itself. Like every method, __call__ needs self
                as its first input, before x.""",
                {"def __call__(self, x):": "def __call__(x):"},
            ),
            Mistake(
                """The plain names m and c vanished when __init__ ended. In __call__, use the
                attributes, self.m and self.c.""",
                {"self.m * x + self.c": "m * x + c"},
            ),
            Mistake(
                """The line keeps m and c, but x is new in each call. It is an input of __call__,
                so write it without self.""",
                {"self.m * x": "self.m * self.x"},
            ),
            Mistake(
                """Your line ignores a change to its attributes. Name them self.m and self.c,
                and read them in __call__.""",
                {
                    "self.c = c": "self.c = c\nself.kept = m, c",
                    "self.m * x + self.c": "self.kept[0] * x + self.kept[1]",
                },
            ),
        ],
    ),
    Exercise(
        id="student-ticket",
        answer="StudentTicket",
        given=["Ticket"],
        solution="""
            class StudentTicket(Ticket):
                def __init__(self, price, seats, discount):
                    super().__init__(price, seats)
                    self.discount = discount

                def total(self):
                    return super().total() - self.discount
        """,
        cases=[
            "StudentTicket($price, $seats, $discount).total()",
            """
            ticket = StudentTicket($price, $seats, $discount)
            ticket.price, ticket.seats
            """,
            "StudentTicket(7.5, 1, 0).total()",
            """
            ticket = StudentTicket(12, 3, 2.5)
            other = StudentTicket(20, 2, 8)
            ticket.total(), ticket.total(), ticket.price
            """,
            """
            # For a moment, the parent's total is always 100. The child should use it.
            def flat_total(self):
                return 100
            before = StudentTicket(12, 3, 5).total()
            Ticket = StudentTicket.__base__
            usual = Ticket.total
            Ticket.total = flat_total
            after = StudentTicket(12, 3, 5).total()
            Ticket.total = usual
            before, after
            """,
            """
            # For a moment, the parent doubles the price that it stores.
            def store_double(self, price, seats):
                self.price = 2 * price
                self.seats = seats
            before = StudentTicket(12, 3, 5).total()
            Ticket = StudentTicket.__base__
            usual = Ticket.__init__
            Ticket.__init__ = store_double
            after = StudentTicket(12, 3, 5).total()
            Ticket.__init__ = usual
            before, after
            """,
            """
            ticket = StudentTicket(12, 3, 5)
            before = ticket.total()
            ticket.seats = 4  # The total should follow.
            before, ticket.total()
            """,
        ],
        inputs=lambda rng: {
            "price": rng.randint(10, 30),
            "seats": rng.randint(2, 6),
            "discount": rng.randint(2, 9),
        },
        mistakes=[
            Mistake(
                """The price was never stored. Storing it is the parent's job, so begin the
                child's __init__ by calling the parent's through super().""",
                {"super().__init__(price, seats)": ""},
            ),
            Mistake(
                """Give super().__init__ only the price and the seats. Python passes self along
                for you, and the parent has no place for the discount.""",
                {".__init__(price, seats)": ".__init__(self, price, seats)"},
            ),
            Mistake(
                "That takes the discount off every seat. Take it off the total, once.",
                {"super().total() - self.discount": "(self.price - self.discount) * self.seats"},
            ),
            Mistake(
                """The plain name discount vanished when __init__ ended. Store it there as
                self.discount, and use that in total.""",
                {"super().total() - self.discount": "super().total() - discount"},
            ),
            Mistake(
                """The ticket has no attribute named discount. The parent knows nothing of
                discounts, so the child's __init__ has to store this one.""",
                {"self.discount = discount": ""},
            ),
            Mistake(
                """Without parentheses, super().total is the method itself. Call it to get the
                number.""",
                {".total()": ".total"},
            ),
            Mistake(
                """The total is right, but the child works it out alone. Get the full total from
                the parent, through super(), and take the discount off that.""",
                {"super().total()": "self.price * self.seats"},
            ),
            Mistake(
                """The total is right, but the child stores the price and the seats itself. Hand
                them to the parent's __init__, through super().""",
                {"super().__init__(price, seats)": "self.price = price\nself.seats = seats"},
            ),
        ],
    ),
    Exercise(
        id="chain-of-steps",
        answer="Chain",
        solution="""
            class Chain:
                def __init__(self, steps):
                    self.steps = steps

                def __call__(self, value):
                    for step in self.steps:
                        value = step(value)
                    return value
        """,
        setup="""
            def double(x):
                return x * 2
            def add_one(x):
                return x + 1
        """,
        cases=[
            "Chain([double, add_one])($x)",
            "Chain([add_one, double, double])($x)",
            "Chain([])($x)",
            "Chain([add_one])(0)",
            "Chain([add_one, double, add_one])(-1)",
            """
            chain = Chain([double, add_one])
            other = Chain([chain, chain])
            chain(1), chain(2.5), other(1)
            """,
        ],
        inputs=lambda rng: {"x": rng.randint(3, 40)},
        mistakes=[
            Mistake(
                """Only the first step runs. If your return is inside the loop, move it out, so
                that it lines up with the for.""",
                {"return value": "    return value"},
            ),
            Mistake(
                """Every step is given the original value. Each should be given the result of
                the step before it.""",
                {
                    "def __call__(self, value):": "def __call__(self, value):\n    result = value",
                    "value = step(value)": "result = step(value)",
                    "return value": "return result",
                },
            ),
            Mistake(
                """The value comes back unchanged. Calling a step gives a result, which is lost
                unless you assign it to a name.""",
                {"value = step(value)": "step(value)"},
            ),
            Mistake(
                """Each step starts again from the original value, so only the last one counts.
                Assign each result back to value.""",
                {"value = step(value)": "result = step(value)", "return value": "return result"},
            ),
            Mistake(
                """A return inside the loop ends the call after the first step. Keep each step's
                result, and return only after the loop.""",
                {"value = step(value)": "return step(value)"},
            ),
            Mistake(
                "The steps run from last to first. Go through the list in its own order.",
                {"in self.steps:": "in self.steps[::-1]:"},
            ),
            Mistake(
                """Your chain works only once, because the call uses up its steps. Go through
                the list with for, and leave it as it is.""",
                {
                    "for step in self.steps:": "while self.steps:",
                    "step(value)": "self.steps.pop(0)(value)",
                },
            ),
        ],
    ),
    Exercise(
        id="count-from-sizes",
        answer="parameters_in",
        solution="""
            def parameters_in(sizes):
                total = 0
                for inputs, neurons in zip(sizes, sizes[1:]):
                    total += inputs * neurons + neurons
                return total
        """,
        cases=[
            "parameters_in([$i, $h, $o])",
            "parameters_in([$i, $h, $h, $h, $o])",
            "parameters_in([$o, $i])",
            "parameters_in([3, 5, 3, 1])",
        ],
        inputs=_sizes,
        mistakes=[
            Mistake(
                "That counts the weights alone. Every neuron also has a bias.",
                {"inputs * neurons + neurons": "inputs * neurons"},
            ),
            Mistake(
                "A layer has one bias for each of its neurons, and you gave it one for each input.",
                """
                def parameters_in(sizes):
                    return sum([a * b + a for a, b in zip(sizes, sizes[1:])])
                """,
            ),
            Mistake(
                "That counts the first layer alone. Is a return inside your loop?",
                {"return total": "    return total"},
            ),
            Mistake(
                "That counts the last layer alone. Add each layer to the total, with +=.",
                {"total += ": "total = "},
            ),
        ],
        also_right=[
            """
            def parameters_in(sizes):
                return sum([(sizes[i - 1] + 1) * sizes[i] for i in range(1, len(sizes))])
            """
        ],
    ),
    Exercise(
        id="count-with-one-hot",
        answer="count_labels",
        solution="""
            import torch.nn.functional as F

            def count_labels(labels, class_count):
                return F.one_hot(labels, num_classes=class_count).sum(dim=0)
        """,
        setup="import torch",
        cases=[
            "count_labels(torch.tensor($labels), $classes)",
            "count_labels(torch.tensor([3, 1, 3, 3]), 4)",
            "count_labels(torch.tensor([1]), 3)",
            "count_labels(torch.tensor([0, 0]), 1)",
            "count_labels(torch.tensor([1] * 300), 2)",
        ],
        inputs=lambda rng: {
            "labels": [rng.randrange(4) for _ in range(8)],
            "classes": rng.randint(5, 7),
        },
        typed=True,
        mistakes=[
            Mistake(
                """The last classes are missing, because one_hot guessed their number from the
                largest label. Give it num_classes.""",
                {".one_hot(labels, num_classes=class_count)": ".one_hot(labels)"},
            ),
            Mistake(
                "That sums each row, and a one-hot row always sums to 1. Sum down the columns.",
                {
                    "F.one_hot(labels, num_classes=class_count).sum(dim=0)": (
                        "F.one_hot(labels, class_count).sum(dim=1)"
                    )
                },
            ),
        ],
    ),
    Exercise(
        id="one-hidden-layer-class",
        answer="OneHiddenLayer",
        solution="""
            import torch
            from torch import nn

            class OneHiddenLayer(nn.Module):
                def __init__(self, input_size, hidden_size, output_size):
                    super().__init__()
                    self.hidden = nn.Linear(input_size, hidden_size)
                    self.output = nn.Linear(hidden_size, output_size)

                def forward(self, inputs):
                    return self.output(torch.relu(self.hidden(inputs)))
        """,
        setup=SEEDED,
        cases=[
            _behavior("OneHiddenLayer($i, $h, $o)", "$i"),
            _with_known_weights("OneHiddenLayer(3, 5, 2)"),
        ],
        inputs=_sizes,
        mistakes=[
            Mistake(NO_ACTIVATION, {"torch.relu(self.hidden(inputs))": "self.hidden(inputs)"}),
            Mistake(
                FINAL_ACTIVATION,
                {
                    "self.output(torch.relu(self.hidden(inputs)))": (
                        "torch.relu(self.output(torch.relu(self.hidden(inputs))))"
                    )
                },
            ),
            Mistake(
                "The parent's initializer has not run. Begin __init__ with super().__init__().",
                {"super().__init__()": ""},
            ),
            Mistake(
                """Your ReLU acts on the inputs, and wipes out the negative ones. It belongs
                between the two layers.""",
                {"torch.relu(self.hidden(inputs))": "self.hidden(torch.relu(inputs))"},
            ),
            Mistake(
                """nn.ReLU(...) makes a layer, and does not run it. Make the layer in __init__
                and call it in forward, or use the function torch.relu.""",
                {"torch.relu": "nn.ReLU"},
            ),
            Mistake(
                "The sizes are fixed at the example's. Make the layers from the three arguments.",
                {".__init__()": ".__init__(); input_size, hidden_size, output_size = 3, 4, 2"},
            ),
            Mistake(
                "Your network bends, but not as a ReLU does. Use torch.relu or nn.ReLU.",
                {"torch.relu": "torch.tanh"},
            ),
            Mistake(
                "Your network gives probabilities. Leave out the softmax, and return the scores.",
                {"(inputs)))": "(inputs))).softmax(dim=1)"},
            ),
        ],
        also_right=[
            """
            from torch import nn

            class OneHiddenLayer(nn.Module):
                def __init__(self, input_size, hidden_size, output_size):
                    super().__init__()
                    self.last = nn.Linear(hidden_size, output_size)
                    self.first = nn.Sequential(nn.Linear(input_size, hidden_size), nn.ReLU())

                def forward(self, inputs):
                    return self.last(self.first(inputs))
            """
        ],
    ),
    Exercise(
        id="lost-batch-axis",
        answer="ImageScorer",
        solution="""
            import torch
            from torch import nn

            class ImageScorer(nn.Module):
                def __init__(self):
                    super().__init__()
                    self.output = nn.Linear(784, 10)

                def forward(self, images):
                    return self.output(torch.flatten(images, start_dim=1))
        """,
        setup="import torch",
        cases=[
            "ImageScorer()(torch.zeros($count, 28, 28)).shape",
            "ImageScorer()(torch.zeros(1, 28, 28)).shape",
            """
            model, images = ImageScorer(), torch.rand(3, 28, 28)
            scores = model(images)
            alone = model(images[1:2])
            {
                "same scores alone": torch.allclose(scores[1], alone[0], atol=0.001),
                "each image has its own": not torch.equal(scores[0], scores[1]),
            }
            """,
        ],
        inputs=lambda rng: {"count": rng.randint(2, 9)},
        mistakes=[
            Mistake(
                """The batch axis is flattened along with the rest, so all the images reach the
                layer as one long row. Flatten from axis 1.""",
                {".flatten(images, start_dim=1)": ".flatten(images)"},
            ),
            Mistake(
                """nn.Flatten(...) makes a layer, and does not run it. Make the layer in
                __init__ and call it in forward, or give torch.flatten a start_dim.""",
                {"torch.flatten(images, start_dim=1)": "nn.Flatten(images)"},
            ),
            Mistake(
                "That works only for five images. Take the number from the batch itself.",
                {"torch.flatten(images, start_dim=1)": "images.reshape(5, 784)"},
            ),
            Mistake(
                """The shape is right, but each row mixes pixels from several images. Keep the
                batch axis first when you flatten.""",
                {"torch.flatten(images, start_dim=1)": "images.reshape(784, -1).T"},
            ),
        ],
        also_right=[
            {"torch.flatten(images, start_dim=1)": "images.reshape(-1, 784)"},
            {"torch.flatten(images, start_dim=1)": "nn.Flatten()(images)"},
        ],
    ),
    Exercise(
        id="layer-made-in-forward",
        answer="SteadyNetwork",
        solution="""
            import torch
            from torch import nn

            class SteadyNetwork(nn.Module):
                def __init__(self):
                    super().__init__()
                    self.hidden = nn.Linear(3, 8)
                    self.output = nn.Linear(8, 2)

                def forward(self, inputs):
                    return self.output(torch.relu(self.hidden(inputs)))
        """,
        setup=SEEDED,
        cases=[
            """
            model = SteadyNetwork()
            x = 50 * torch.randn(20, 3)
            {
                "parameters": sum([p.numel() for p in model.parameters()]),
                "output shape": list(model(x).shape),
                "same answer twice": torch.equal(model(x), model(x)),
                "depends on the input": not torch.equal(model(x), model(-x)),
            }
            """,
            _with_known_weights("SteadyNetwork()"),
        ],
        inputs=lambda rng: {"seed": rng.randrange(1000)},
        draws=1,
        mistakes=[
            Mistake(
                """The output layer is still made inside forward, so every call gets new random
                weights. Make it once, in __init__, and store it on self.""",
                {
                    "self.output = nn.Linear(8, 2)": "",
                    "self.output(torch.relu(self.hidden(inputs)))": (
                        "nn.Linear(8, 2)(torch.relu(self.hidden(inputs)))"
                    ),
                },
            ),
            Mistake(NO_ACTIVATION, {"torch.relu(self.hidden(inputs))": "self.hidden(inputs)"}),
        ],
    ),
    Exercise(
        id="stack-any-layers",
        answer="stack_layers",
        solution="""
            from torch import nn

            def stack_layers(sizes):
                network = nn.Sequential(nn.Linear(sizes[0], sizes[1]))
                for inputs, neurons in zip(sizes[1:], sizes[2:]):
                    network.append(nn.ReLU())
                    network.append(nn.Linear(inputs, neurons))
                return network
        """,
        setup=SEEDED,
        cases=[
            _behavior("stack_layers([$i, $h, $o])", "$i"),
            _behavior("stack_layers([$i, $o])", "$i"),
            "[type(part).__name__ for part in stack_layers([$i, $h, $h, $h, $o])]",
            "[type(part).__name__ for part in stack_layers([2, 2, 5, 2])]",
            "[p.shape for p in stack_layers([6, 3, 3, 3, 4, 1]).parameters()]",
            "isinstance(stack_layers([3, 2]), torch.nn.Sequential)",
        ],
        inputs=_sizes,
        draws=1,
        mistakes=[
            Mistake(NO_ACTIVATION, {"network.append(nn.ReLU())": ""}),
            Mistake(
                FINAL_ACTIVATION,
                """
                from torch import nn

                def stack_layers(sizes):
                    network = nn.Sequential()
                    for inputs, neurons in zip(sizes, sizes[1:]):
                        network.append(nn.Linear(inputs, neurons))
                        network.append(nn.ReLU())
                    return network
                """,
            ),
            Mistake(
                "nn.Sequential does not take a list. Start one, and append the layers to it.",
                """
                from torch import nn

                def stack_layers(sizes):
                    return nn.Sequential([nn.Linear(a, b) for a, b in zip(sizes, sizes[1:])])
                """,
            ),
            Mistake(
                "That is a plain list of layers. Append them to an nn.Sequential.",
                """
                from torch import nn

                def stack_layers(sizes):
                    layers = []
                    for inputs, neurons in zip(sizes, sizes[1:]):
                        layers += [nn.Linear(inputs, neurons), nn.ReLU()]
                    return layers[:-1]
                """,
            ),
        ],
        also_right=[
            """
            from torch import nn

            def stack_layers(sizes):
                network = nn.Sequential()
                for inputs, neurons in zip(sizes, sizes[1:]):
                    network.append(nn.Linear(inputs, neurons))
                    network.append(nn.ReLU())
                return network[:-1]
            """
        ],
    ),
    Exercise(
        id="weights-by-hand",
        answer="excess_network",
        solution="""
            import torch
            from torch import nn

            def excess_network(allowance):
                hidden, output = nn.Linear(2, 2), nn.Linear(2, 1)
                with torch.no_grad():
                    hidden.weight.copy_(torch.tensor([[1.0, -1.0], [-1.0, 1.0]]))
                    hidden.bias.copy_(torch.tensor([-allowance, -allowance]))
                    output.weight.copy_(torch.tensor([[1.0, 1.0]]))
                    output.bias.zero_()
                return nn.Sequential(hidden, nn.ReLU(), output)
        """,
        setup="""
            import torch
            readings = torch.tensor([[$low, $high], [$high, $low], [$low, $low]])
        """,
        cases=[
            "excess_network(0.5)(readings)",
            "excess_network($allowance)(readings)",
            """
            readings = torch.tensor([[-3.0, 2.5], [-1.0, -6.0], [4.0, 5.0], [2.0, 0.0]])
            excess_network(2.0)(readings)
            """,
            "excess_network(0.0)(readings)",
        ],
        inputs=lambda rng: {
            "low": float(rng.randint(1, 5)),
            "high": float(rng.randint(10, 19)),
            "allowance": float(rng.randint(1, 4)),
        },
        tolerance=1e-4,
        mistakes=[
            Mistake(
                """A positive bias switches a neuron on sooner. To hold it back until the
                allowance is used up, make the bias negative.""",
                {"[-allowance, -allowance]": "[allowance, allowance]"},
            ),
            Mistake(
                """Your output can be negative. After the ReLU neither neuron is, so the
                output layer should add the two.""",
                {"[1.0, 1.0]": "[1.0, -1.0]"},
            ),
            Mistake(
                """Your neurons compute the sum of the readings and its negative. Each row is
                one neuron's weights, and a difference needs opposite signs within the row.""",
                {"[[1.0, -1.0], [-1.0, 1.0]]": "[[1.0, 1.0], [-1.0, -1.0]]"},
            ),
            Mistake(
                "That is the whole gap. Use the hidden biases to take the allowance off.",
                {"[-allowance, -allowance]": "[0.0, 0.0]"},
            ),
            Mistake(
                "That always allows a gap of 1. Make the biases from allowance.",
                {"[-allowance, -allowance]": "[-1.0, -1.0]"},
            ),
        ],
        also_right=[
            """
            import torch
            from torch import nn

            def excess_network(allowance):
                hidden, output = nn.Linear(2, 2), nn.Linear(2, 1)
                with torch.no_grad():
                    hidden.weight.copy_(torch.tensor([[-2.0, 2.0], [1.0, -1.0]]))
                    hidden.bias.copy_(torch.tensor([-2 * allowance, -allowance]))
                    output.weight.copy_(torch.tensor([[0.5, 1.0]]))
                    output.bias.zero_()
                return nn.Sequential(hidden, nn.ReLU(), output)
            """
        ],
    ),
]
