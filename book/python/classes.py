import random

from firstmodel.exercises import Exercise, Mistake


def _labeled_inks(rng: random.Random) -> dict[str, object]:
    """More ones than zeros, so that the overall average is not the midpoint."""
    examples = [(rng.randint(30, 90), 1) for _ in range(4)]
    examples += [(rng.randint(110, 190), 0) for _ in range(2)]
    rng.shuffle(examples)
    return {"inks": [ink for ink, _ in examples], "labels": [label for _, label in examples]}


EXERCISES = [
    Exercise(
        id="shared-box",
        answer="printed_volume",
        solution="printed_volume = 66",
        mistakes=[
            Mistake(
                """That treats second as a copy. The line second = first makes no new box, so a
                change through second is a change to first.""",
                "printed_volume = 12",
            ),
            Mistake(
                """That changes third as well. It came from its own call of Box, so it is a
                separate object, even though its measurements were equal.""",
                "printed_volume = 120",
            ),
        ],
    ),
    Exercise(
        id="mend-the-poster",
        answer="Poster",
        solution="""
            class Poster:
                def __init__(self, across, down):
                    self.across = across
                    self.down = down

                def area(self):
                    return self.across * self.down
        """,
        cases=[
            "Poster($across, $down).area()",
            """
            small = Poster(1, 2.5)
            large = Poster(6, 4)
            small.area(), large.area()
            """,
            """
            poster = Poster(3, 5)
            before = poster.area()
            poster.across = 4  # The area should follow.
            before, poster.area()
            """,
        ],
        inputs=lambda rng: {"across": rng.randint(3, 30), "down": rng.randint(3, 30)},
        mistakes=[
            Mistake(
                """The argument that was given is the poster itself. Python passes it to every
                method, so area needs self between its parentheses.""",
                {"def area(self):": "def area():"},
            ),
            Mistake(
                """The method now receives the poster, but across on its own is not an attribute.
                Put self and a dot before each attribute's name.""",
                {"self.across * self.down": "across * down"},
            ),
            Mistake(
                """The poster already holds its measurements, so area needs only one input, self.
                Reach the measurements through it.""",
                {"def area(self):": "def area(across, down):"},
            ),
        ],
    ),
    Exercise(
        id="scorekeeper",
        answer="Scorekeeper",
        solution="""
            class Scorekeeper:
                def __init__(self):
                    self.right = 0
                    self.seen = 0

                def record(self, prediction, label):
                    self.seen += 1
                    if prediction == label:
                        self.right += 1

                def fraction_right(self):
                    return self.right / self.seen
        """,
        cases=[
            """
            keeper = Scorekeeper()
            keeper.record($a, $a)
            keeper.record($a, $b)
            keeper.record($b, $b)
            keeper.fraction_right()
            """,
            """
            keeper = Scorekeeper()
            for prediction in $predictions:
                keeper.record(prediction, $a)
            keeper.record($a, $a)
            keeper.record($b, $a)
            keeper.fraction_right()
            """,
            """
            first = Scorekeeper()
            second = Scorekeeper()
            first.record($a, $a)
            second.record($a, $b)
            first.fraction_right(), second.fraction_right()
            """,
            """
            keeper = Scorekeeper()
            keeper.record(0, 1)
            so_far = keeper.fraction_right()
            keeper.record(0, 0)
            keeper.record(0, 0)
            keeper.record(2.0, 2)
            so_far, keeper.fraction_right()
            """,
        ],
        inputs=lambda rng: {
            "a": rng.randint(0, 2),
            "b": rng.randint(3, 9),
            "predictions": rng.choices(range(3), k=rng.randint(3, 7)),
        },
        mistakes=[
            Mistake(
                """That divides the number of right predictions by itself. Count every
                prediction as seen, on a line that is outside the if.""",
                {"self.seen += 1": "", "self.right += 1": "self.right += 1\nself.seen += 1"},
            ),
            Mistake(
                """Your scorekeeper remembers only the latest prediction. Set the counts to zero
                once, in __init__, and add to them in record.""",
                """
                class Scorekeeper:
                    def record(self, prediction, label):
                        self.right = 0
                        self.seen = 1
                        if prediction == label:
                            self.right += 1

                    def fraction_right(self):
                        return self.right / self.seen
                """,
            ),
            Mistake(
                "That is the number of right predictions. Divide it by the number seen.",
                {"self.right / self.seen": "self.right"},
            ),
            Mistake(
                """That is the fraction of predictions that were wrong. Count the ones that
                equal their label.""",
                {"prediction == label": "prediction != label"},
            ),
        ],
        also_right=[
            """
            class Scorekeeper:
                def __init__(self):
                    self.marks = []

                def record(self, prediction, label):
                    self.marks.append(prediction == label)

                def fraction_right(self):
                    return sum(self.marks) / len(self.marks)
            """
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
        id="midpoint-model",
        answer="MidpointModel",
        solution="""
            class MidpointModel:
                def __init__(self):
                    self.threshold = 0

                def fit(self, inks, labels):
                    zeros = []
                    ones = []
                    for ink, label in zip(inks, labels):
                        if label == 0:
                            zeros.append(ink)
                        else:
                            ones.append(ink)
                    average_zero = sum(zeros) / len(zeros)
                    average_one = sum(ones) / len(ones)
                    self.threshold = (average_zero + average_one) / 2

                def __call__(self, ink):
                    if ink < self.threshold:
                        return 1
                    return 0
        """,
        cases=[
            """
            model = MidpointModel()
            model.fit($inks, $labels)
            model.threshold
            """,
            """
            model = MidpointModel()
            model.fit($inks, $labels)
            model(20), model(200)
            """,
            """
            model = MidpointModel()
            model.fit([40, 60], [1, 0])
            model(49), model(50)
            """,
            """
            model = MidpointModel()
            model.fit([50, 50, 0, 90, 91], [0, 0, 0, 1, 1])
            model.threshold
            """,
            """
            model = MidpointModel()
            model.fit([10, 90], [1, 0])
            model.fit([40, 161], [1, 0])  # Only these examples should count now.
            model.threshold
            """,
        ],
        inputs=_labeled_inks,
        mistakes=[
            Mistake(
                """The model's threshold is still 0. To outlast the call of fit, the value that
                you work out must be assigned to self.threshold.""",
                """
                class MidpointModel:
                    def __init__(self):
                        self.threshold = 0

                    def fit(self, inks, labels):
                        zeros = [x for x, y in zip(inks, labels) if y == 0]
                        ones = [x for x, y in zip(inks, labels) if y == 1]
                        threshold = (sum(zeros) / len(zeros) + sum(ones) / len(ones)) / 2

                    def __call__(self, ink):
                        return int(ink < self.threshold)
                """,
            ),
            Mistake(
                """That is the average of all the inks, which leans toward the digit with more
                examples. Average each digit separately, then go halfway between.""",
                {"(average_zero + average_one) / 2": "sum(inks) / len(inks)"},
            ),
            Mistake(
                """That is half the difference between the two averages. The point halfway
                between two numbers is half of their sum.""",
                {"average_zero + average_one": "average_zero - average_one"},
            ),
            Mistake(
                "Only one of the averages is being halved. Put parentheses around their sum.",
                """
                class MidpointModel:
                    def fit(self, inks, labels):
                        zeros = [x for x, y in zip(inks, labels) if y == 0]
                        ones = [x for x, y in zip(inks, labels) if y == 1]
                        self.threshold = sum(zeros) / len(zeros) + sum(ones) / len(ones) / 2

                    def __call__(self, ink):
                        return int(ink < self.threshold)
                """,
            ),
        ],
        also_right=[
            {"label == 0": "label == 1"},
            {"label == 0": "label != 0"},
            {"threshold = 0": "threshold = 1"},
            {"threshold = 0": "threshold = -1"},
        ],
    ),
]
