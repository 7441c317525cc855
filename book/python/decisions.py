from firstmodel.exercises import Exercise, Mistake

EXERCISES = [
    Exercise(
        id="forgetful-counter",
        answer="warm_days",
        given=["temperatures"],
        solution="""
            warm_days = 0
            for temperature in temperatures:
                if temperature >= 25:
                    warm_days += 1
        """,
        mistakes=[
            Mistake(
                """That counts only one day. Start the count once, before the loop, so that it
                does not go back to zero on every trip. Add to it with +=.""",
                """
                for temperature in [22, 25, 31, 19, 28, 25, 24, 30]:
                    warm_days = 0
                    if temperature >= 25:
                        warm_days += 1
                """,
            ),
            Mistake(
                """The count now builds up, but it is too low. Look at the comparison: a day of
                exactly 25 degrees counts too.""",
                {"temperature >= 25": "temperature > 25"},
            ),
        ],
    ),
    Exercise(
        id="list-the-leap-years",
        answer="leap_year_list",
        solution="""
            leap_year_list = []
            for year in range(1888, 2113):
                if year % 400 == 0 or (year % 4 == 0 and year % 100 != 0):
                    leap_year_list.append(year)
        """,
        typed=True,
        mistakes=[
            Mistake(
                "That includes 1900 and 2100, which are multiples of 100 and not of 400.",
                {" and year % 100 != 0": ""},
            ),
            Mistake(
                "The year 2000 is missing. It is a multiple of 100, but also of 400.",
                {"year % 400 == 0 or ": ""},
            ),
            Mistake("The year 2112 is missing. A range leaves out its stop.", {"2113": "2112"}),
        ],
        # Neither 1887 nor 2113 is a leap year.
        also_right=[{"1888": "1887"}, {"2113": "2114"}],
    ),
    Exercise(
        id="best-threshold-so-far",
        answer="winning_threshold",
        given=["tried", "scored"],
        solution="""
            best = 0
            for index in range(len(scored)):
                if scored[index] > scored[best]:
                    best = index
            winning_threshold = tried[best]
        """,
        mistakes=[
            Mistake(
                "That is the last of two that tie. Replace the best only with a higher accuracy.",
                {">": ">="},
            ),
            Mistake(
                "That is the best accuracy. Give the threshold that reached it.",
                {"tried[best]": "scored[best]"},
            ),
            Mistake(
                "That is the right index. Use it to fetch the threshold.", {"tried[best]": "best"}
            ),
            Mistake(
                "That is the last one that beats its neighbor. Compare with the best so far.",
                {"> scored[best]": "> scored[index - 1]"},
            ),
            Mistake(
                """That is the last threshold in the list. Remember the best accuracy, or its
                index, and change your answer only when that is beaten.""",
                "winning_threshold = tried[-1]",
            ),
        ],
        # The loop tries every index, so it may start from any that does not tie.
        also_right=[{"best = 0": "best = 1"}, {"best = 0": "best = -1"}],
    ),
    Exercise(
        id="months-to-repay",
        answer="months_to_repay",
        solution="""
            debt = 9000
            months_to_repay = 0
            while debt > 0:
                debt *= 1.015
                debt -= 150
                months_to_repay += 1
        """,
        mistakes=[
            Mistake(
                "That leaves out the interest. Multiply the debt on every trip.",
                {"debt *= 1.015": ""},
            ),
            Mistake(
                "That pays before the interest is added. Multiply first, and then subtract.",
                {"debt *= 1.015": "", "debt -= 150": "debt = (debt - 150) * 1.015"},
            ),
            Mistake(
                """No month was counted. The condition says when to keep going, which is while
                there is still some debt.""",
                {"debt > 0": "debt <= 0"},
            ),
        ],
        # The last payment clears the debt with dollars to spare.
        also_right=[
            {"debt > 0": "debt >= 0"},
            {"debt > 0": "debt > 1"},
            {"debt > 0": "debt > -1"},
            {"9000": "9001"},
            {"9000": "8999"},
        ],
    ),
    Exercise(
        id="column-ink",
        answer="ink_by_column",
        given=["small_four"],
        solution="""
            ink_by_column = []
            for column in range(4):
                total = 0
                for row in small_four:
                    total += row[column]
                ink_by_column.append(total)
        """,
        typed=True,
        mistakes=[
            Mistake(
                """Those are the totals of the five rows. A column takes one item from every
                row, always at the same index.""",
                "ink_by_column = [2, 2, 4, 1, 1]",
            ),
            Mistake(
                """Each total includes the columns before it. Set the total back to zero at the
                start of each column.""",
                "ink_by_column = [3, 4, 9, 10]",
            ),
            Mistake(
                "The bottom row is missing from your totals. There are four columns but five rows.",
                "ink_by_column = [3, 1, 4, 1]",
            ),
            Mistake(
                """That is the last column alone. Make the list before the outer loop, and indent
                the append so that it runs once for each column.""",
                "ink_by_column = [1]",
            ),
            Mistake(
                """That appends after every pixel. Move the append out of the inner loop, so that
                it runs once for each column.""",
                "ink_by_column = [1, 2, 3, 3, 3, 0, 0, 1, 1, 1, 1, 2, 3, 4, 5, 0, 0, 1, 1, 1]",
            ),
            Mistake(
                """That is the bottom row alone. Add to each total with +=, and set it to zero
                before the inner loop.""",
                "ink_by_column = [0, 0, 1, 0]",
            ),
        ],
    ),
    Exercise(
        id="primes-below-two-hundred",
        answer="primes_below_200",
        solution="""
            primes_below_200 = []
            for number in range(2, 200):
                is_prime = True
                for divisor in range(2, number):
                    if number % divisor == 0:
                        is_prime = False
                        break
                if is_prime:
                    primes_below_200.append(number)
        """,
        typed=True,
        mistakes=[
            Mistake(
                "The number 1 is not a prime. Start from 2.", {"range(2, 200)": "range(1, 200)"}
            ),
            Mistake(
                """Nothing counts as a prime. Every number divides by 1 and by itself, so leave
                those two out of the divisors that you try.""",
                {"range(2, number)": "range(1, number)"},
            ),
            Mistake(
                """The list ends at the first number that is not prime. Set your boolean back to
                True for each new number.""",
                "primes_below_200 = [2, 3]",
            ),
            Mistake(
                """Those are the odd numbers, so only the divisor 2 was tried. Decide after the
                inner loop has tried them all.""",
                "primes_below_200 = list(range(3, 200, 2))",
            ),
        ],
        also_right=[{"range(2, 200)": "range(2, 201)"}, {"break": ""}],
    ),
    Exercise(
        id="guesses-per-secret",
        answer="guesses_per_secret",
        solution="""
            guesses_per_secret = []
            for secret in range(1, 101):
                low = 1
                high = 100
                tries = 0
                while True:
                    guess = (low + high) // 2
                    tries += 1
                    if guess < secret:
                        low = guess + 1
                    elif guess > secret:
                        high = guess - 1
                    else:
                        break
                guesses_per_secret.append(tries)
        """,
        typed=True,
        mistakes=[
            Mistake(
                "That counts only the wrong guesses. The right one is a guess too.",
                {"(tries)": "(tries - 1)"},
            ),
            Mistake(
                "The secret 100 never got its game. A range leaves out its stop.", {"101": "100"}
            ),
            Mistake(
                "Each count includes the games before it. Set it back to zero for each secret.",
                {"tries = 0": "", "= []": "= []\ntries = 0"},
            ),
            Mistake(
                """That is the last game alone. Make the list before the outer loop, and append
                once for each secret.""",
                {"low = 1": "guesses_per_secret = []\nlow = 1"},
            ),
        ],
    ),
    # The steps, in the order of the lessons.
    Exercise(
        id="whole-weeks",
        answer="answers",
        given=["spans"],
        solution="""
            answers = []
            for days in spans:
                answers.append(days % 7 == 0)
        """,
        mistakes=[
            Mistake("Those are the remainders. Ask whether each one equals zero.", {" == 0": ""}),
            Mistake(
                "Every answer is backward. A whole number of weeks leaves a remainder of zero.",
                {"==": "!="},
            ),
            Mistake(
                "Every answer is False. Use % to get the days left over, and compare that with 0.",
                {"%": "/"},
            ),
        ],
    ),
    Exercise(
        id="fridge-alarm",
        answer="alarms",
        given=["readings"],
        solution="""
            alarms = []
            for reading in readings:
                is_unsafe = reading < 2 or reading > 8
                alarms.append(is_unsafe)
        """,
        mistakes=[
            Mistake(
                "The alarm never sounds. No reading is both too cold and too warm. One is enough.",
                {" or ": " and "},
            ),
            Mistake(
                "That sounds the alarm at exactly 2 and exactly 8, which are safe.",
                {"<": "<=", ">": ">="},
            ),
            Mistake(
                "That is true for the safe readings. Ask the opposite.",
                {"reading < 2 or reading > 8": "reading >= 2 and reading <= 8"},
            ),
            Mistake(
                "The alarm always sounds. Too cold is below 2, and too warm is above 8.",
                {"reading < 2 or reading > 8": "reading > 2 or reading < 8"},
            ),
            Mistake(
                "That catches the warm readings, and misses the cold ones.", {"reading < 2 or ": ""}
            ),
        ],
        also_right=[{"reading < 2 or reading > 8": "not (reading >= 2 and reading <= 8)"}],
    ),
    Exercise(
        id="ink-model-by-if",
        answer="predictions",
        given=["inks", "threshold"],
        solution="""
            predictions = []
            for ink in inks:
                if ink < threshold:
                    predictions.append(1)
                else:
                    predictions.append(0)
        """,
        mistakes=[
            Mistake("The list is still empty. Append an answer on each path.", "predictions = []"),
            Mistake(
                "One picture has exactly 92. That is not below the threshold, so it gets a 0.",
                {"<": "<="},
            ),
            Mistake("The answers are backward. A 1 is the digit with little ink.", {"<": ">="}),
            Mistake(
                "The comparison is backward. Answer 1 when the ink is below the threshold.",
                {"<": ">"},
            ),
            Mistake(
                "Only the ones are there. Add an else that appends 0.",
                "predictions = [1 for ink in inks if ink < threshold]",
            ),
        ],
    ),
    Exercise(
        id="count-right-answers",
        answer="right",
        given=["labels", "predictions"],
        solution="""
            right = 0
            for index in range(len(labels)):
                if predictions[index] == labels[index]:
                    right += 1
        """,
        mistakes=[
            Mistake(
                "That counts the wrong answers. Use == to ask whether the two are equal.",
                {"==": "!="},
            ),
            Mistake(
                "The count never gets past one. Start it before the loop, and add to it with +=.",
                {"+=": "="},
            ),
            Mistake(
                """Nothing was counted. Compare one prediction with one label, by putting the
                index in brackets after each name.""",
                {"predictions[index] == labels[index]": "predictions == labels"},
            ),
            Mistake(
                "That counts every digit. Add one only in the body of an if that compares the two.",
                "right = len(labels)",
            ),
            Mistake(
                "That is one too few. Does your range cover the first index and the last?",
                {"range(": "range(1, "},
            ),
        ],
    ),
    Exercise(
        id="moves-down-to-one",
        answer="moves",
        solution="""
            number = 27
            moves = 0
            while number != 1:
                if number % 2 == 0:
                    number = number // 2
                else:
                    number = 3 * number + 1
                moves += 1
        """,
        mistakes=[
            Mistake(
                """No move was counted. The condition says when to keep going, which is while the
                number is not 1.""",
                {"!=": "=="},
            ),
            Mistake(
                """That counts only the moves from odd numbers. Line the count up with the if, so
                that it runs on every trip.""",
                {"moves += 1": "    moves += 1"},
            ),
            Mistake(
                """That counts only the halvings. Make one move on each trip, and count it
                whichever path was taken.""",
                {"moves += 1": "", "number // 2": "number // 2\nmoves += 1"},
            ),
            Mistake(
                "That counts one move. Use while to repeat, and count inside its body.",
                {"while": "if"},
            ),
        ],
        also_right=[{"//": "/"}, {"!= 1": "> 1"}],
    ),
    Exercise(
        id="smallest-divisor-search",
        answer="divisor",
        solution="""
            number = 47053
            for divisor in range(2, number):
                if number % divisor == 0:
                    break
        """,
        mistakes=[
            Mistake("Every number divides by 1. Start the search at 2.", {"range(2,": "range(1,"}),
            Mistake(
                """The loop ran to its end. Break out when number % divisor is zero, with the
                number first.""",
                {"break": "pass"},
            ),
            Mistake(
                "The loop stopped on its first trip. Break only if the remainder equals zero.",
                {"==": "!="},
            ),
            Mistake(
                "That divides it, but a smaller number does too. Break out at the first find.",
                "divisor = 223",
            ),
            Mistake(
                """The range ran out before it reached a divisor. Let it go on to the number
                itself.""",
                {"range(2, number)": "range(2, 100)"},
            ),
        ],
        also_right=[{"range(2,": "range(3,"}],  # The number is odd.
    ),
    Exercise(
        id="two-big-dice",
        answer="ways",
        solution="""
            ways = 0
            for first in range(1, 21):
                for second in range(1, 21):
                    if first * second >= 100:
                        ways += 1
        """,
        mistakes=[
            Mistake("A product of exactly 100 counts too.", {">=": ">"}),
            Mistake(
                "Those dice end at 19. A range leaves out its stop.",
                {
                    "first in range(1, 21)": "first in range(1, 20)",
                    "second in range(1, 21)": "second in range(1, 20)",
                },
            ),
            Mistake(
                """That counts only the ways in which both dice show the same number. Use two
                loops, with different names for their variables.""",
                "ways = len(range(10, 21))",
            ),
            Mistake(
                "That counts only the last trip of the outer loop. Start the count before both.",
                {"for second": "ways = 0\nfor second"},
            ),
        ],
        # A die that shows less than 5 never reaches 100.
        also_right=[
            {f"{die} in range(1,": f"{die} in range({start},"}
            for die in ("first", "second")
            for start in (0, 2)
        ],
    ),
    Exercise(
        id="guessing-referee",
        answer="replies",
        given=["secret", "guesses"],
        solution="""
            replies = []
            for guess in guesses:
                if guess < secret:
                    replies.append("higher")
                elif guess > secret:
                    replies.append("lower")
                else:
                    replies.append("right")
        """,
        mistakes=[
            Mistake(
                "The list is still empty. Printing a reply does not keep it, so append it.",
                "replies = []",
            ),
            Mistake(
                """Higher and lower are swapped. The reply is about the secret, so a guess that is
                too low gets "higher".""",
                {
                    "if guess < secret": "if secret < guess",
                    "elif guess > secret": "elif secret > guess",
                },
            ),
            Mistake(
                """Each low guess got two replies. With a second if, the else belongs to that one
                alone. Use elif to make one chain.""",
                {"elif": "if"},
            ),
            Mistake(
                'The right guess was told "lower". It needs a path of its own.',
                {"guess > secret": "guess >= secret"},
            ),
            Mistake(
                "The decisions are right. Write the replies with no capital letters.",
                {'"higher"': '"Higher"', '"lower"': '"Lower"', '"right"': '"Right"'},
            ),
        ],
    ),
    Exercise(
        id="game-plays-itself",
        answer="guesses",
        given=["secret", "low", "high"],
        solution="""
            guesses = []
            for _ in range(30):
                guess = (low + high) // 2
                guesses.append(guess)
                if guess < secret:
                    low = guess + 1
                elif guess > secret:
                    high = guess - 1
                else:
                    break
        """,
        mistakes=[
            Mistake(
                "The player makes the same guess every time. Move low or high after a wrong one.",
                "guesses = [(low + high) // 2] * 30",
            ),
            Mistake(
                "The player finds the secret, and goes on guessing it. Leave the loop with break.",
                {"break": "pass"},
            ),
            Mistake(
                """The player moves away from the secret. A guess that is too low should raise
                low, and one that is too high should lower high.""",
                {
                    "if guess < secret": "if secret < guess",
                    "elif guess > secret": "elif secret > guess",
                },
            ),
            Mistake(
                """That leaves each wrong guess among the possibilities. Move low to one above it,
                and high to one below it.""",
                {"guess + 1": "guess", "guess - 1": "guess"},
            ),
            Mistake(
                "A guess that was too low cannot be the secret. Set low to one more than it.",
                {"guess + 1": "guess"},
            ),
            Mistake(
                "A guess that was too high cannot be the secret. Set high to one less than it.",
                {"guess - 1": "guess"},
            ),
            Mistake(
                """The game ends after one guess. Join the three paths with elif and else, so that
                only a right guess reaches the break.""",
                {"elif": "if"},
            ),
        ],
        also_right=[{"30": "29"}, {"30": "31"}],  # It never needs more than 20.
    ),
]
