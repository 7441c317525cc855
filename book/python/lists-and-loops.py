from firstmodel.exercises import Exercise, Mistake

EXERCISES = [
    Exercise(
        id="read-the-slice",
        answer="printed_list",
        solution="printed_list = [20, 30, 40, 60]",
        typed=True,
        mistakes=[
            Mistake(
                "A slice leaves out its stop, so the item at index 4 is not in it.",
                "printed_list = [20, 30, 40, 50, 60]",
            ),
            Mistake(
                "Indexes start at zero, so a slice that starts at 1 skips the first item.",
                "printed_list = [10, 20, 30, 60]",
            ),
            Mistake(
                "The slice starts at index 1, and index 1 is the second item of the list.",
                "printed_list = [10, 20, 30, 40, 60]",
            ),
            Mistake(
                "That is the slice alone. The third line appends one more item to it.",
                "printed_list = [20, 30, 40]",
            ),
            Mistake(
                "The slice is right. The index -1 picks the very last item of tens.",
                "printed_list = [20, 30, 40, 50]",
            ),
        ],
    ),
    Exercise(
        id="hundred-squares",
        answer="sum_of_squares",
        solution="""
            sum_of_squares = 0
            for number in range(1, 101):
                sum_of_squares += number ** 2
        """,
        mistakes=[
            Mistake(
                "You are off by one: that ends at 99. A range leaves out its stop.",
                {"range(1, 101)": "range(1, 100)"},
            ),
            Mistake(
                """That is the last square alone. Start the total before the loop, and add to it
                inside with +=. The plus comes before the equals sign.""",
                {"sum_of_squares = 0": "", "sum_of_squares += number": "sum_of_squares = number"},
            ),
            Mistake(
                """That is what the numbers add up to with no squaring. Square each one with two
                stars. In Python, ^ does not make a power.""",
                "sum_of_squares = sum(range(1, 101))",
            ),
            Mistake(
                "That doubles each number. One star multiplies, and two stars raise to a power.",
                "sum_of_squares = 2 * sum(range(1, 101))",
            ),
            Mistake(
                "That squares the total. Square each number first, and then add it.",
                "sum_of_squares = sum(range(1, 101)) ** 2",
            ),
            Mistake(
                "Those are the right squares, in a list. The answer is one number, their total.",
                "sum_of_squares = [number ** 2 for number in range(1, 101)]",
            ),
        ],
        also_right=[
            {"range(1, 101)": "range(0, 101)"},
        ],
    ),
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
        id="wrong-places",
        answer="wrong_indexes",
        given=["truths", "guesses"],
        solution="""
            wrong_indexes = []
            for index, truth in enumerate(truths):
                if guesses[index] != truth:
                    wrong_indexes.append(index)
        """,
        typed=True,
        mistakes=[
            Mistake(
                "Each of those is off by one. The first item has index 0.",
                "wrong_indexes = [2, 5, 8, 12]",
            ),
            Mistake(
                "Those are the digits that were misread. Append the index of each one instead.",
                "wrong_indexes = [8, 5, 1, 3]",
            ),
            Mistake(
                "Those are the places where the two lists agree. Use != to ask if they differ.",
                "wrong_indexes = [0, 2, 3, 5, 6, 8, 9, 10]",
            ),
            Mistake(
                "Those are the wrong guesses themselves. Append the index of each one instead.",
                "wrong_indexes = [3, 6, 7, 5]",
            ),
            Mistake(
                """Only the last index is left. Make the empty list once, before the loop, and
                append to it inside.""",
                "wrong_indexes = [11]",
            ),
            Mistake(
                """That is the last wrong index alone, since each = replaces the one before. Start
                with an empty list, and append to it.""",
                "wrong_indexes = 11",
            ),
            Mistake(
                "That is how many guesses are wrong. Make a list of where they are.",
                "wrong_indexes = 4",
            ),
            Mistake(
                """The last index is wrong. Looking a digit up finds its first place, and 3
                stands in truths twice. Take the index from enumerate.""",
                "wrong_indexes = [1, 4, 7, 0]",
            ),
            Mistake(
                "The last wrong guess is missing. Does your loop reach the last item?",
                "wrong_indexes = [1, 4, 7]",
            ),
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
        id="hardest-animal",
        answer="misses",
        given=["animals", "answers"],
        solution="""
            misses = {}
            for animal, answer in zip(animals, answers):
                if animal not in misses:
                    misses[animal] = 0
                if answer != animal:
                    misses[animal] += 1
        """,
        mistakes=[
            Mistake(
                """The counts are right, but the dog has no entry. Give every animal its zero,
                whether or not the answer was wrong.""",
                'misses = {"cat": 1, "fox": 3}',
            ),
            Mistake(
                """That files each miss under the model's answer. Use the true animal as the
                key.""",
                'misses = {"cat": 1, "dog": 2, "fox": 1}',
            ),
            Mistake(
                "That counts the right answers. Count the ones that differ from the true animal.",
                'misses = {"cat": 2, "dog": 2, "fox": 0}',
            ),
            Mistake(
                """Each count goes back to zero whenever its animal turns up again. Give an animal
                its zero only if it is not yet in the dictionary.""",
                'misses = {"cat": 0, "dog": 0, "fox": 1}',
            ),
            Mistake(
                "That counts every photograph. Add one only when the answer is wrong.",
                'misses = {"cat": 3, "dog": 2, "fox": 3}',
            ),
        ],
    ),
]
