from firstmodel.exercises import Exercise, Mistake

EXERCISES = [
    Exercise(
        id="pixels-in-a-pile",
        answer="pile_pixels",
        solution="pile_pixels = 70000 * 28 * 28",
        mistakes=[
            Mistake(
                """That counts one row of each picture. A picture has 28 rows, with 28 pixels in
                each.""",
                "pile_pixels = 70000 * 28",
            ),
            Mistake(
                """Python took the comma in 70,000 to separate two values, 70 and 000. Write the
                number without it.""",
                "pile_pixels = 70,000 * 28 * 28",
            ),
            Mistake(
                """Python took the comma in 70,000 as the end of one value and the start of
                another. Write the number without it.""",
                "pile_pixels = 28 * 28 * 70,000",
            ),
            Mistake(
                "That is one picture. The collection holds 70,000 of them.", "pile_pixels = 28 * 28"
            ),
            Mistake(
                "In Python, ^ does not make a power. Use two stars, or multiply 28 by 28.",
                "pile_pixels = 70000 * 28 ^ 2",
            ),
            Mistake(
                """The variable holds no number. If you used print, take it away: print shows a
                number, but does not hand it over to be stored.""",
                "pile_pixels = print(70000 * 28 * 28)",
            ),
            Mistake(
                """That gives each picture 56 pixels. A picture has 28 rows of 28, so multiply
                28 by 28.""",
                "pile_pixels = 70000 * (28 + 28)",
            ),
        ],
        also_right=["pile_pixels = 28 ** 2 * 7e4"],
    ),
    Exercise(
        id="follow-the-variables",
        answer="printed_fruit",
        solution="printed_fruit = 17",
        mistakes=[
            Mistake(
                """That updates pears when apples changes. An assignment happens once, so pears
                keeps the value it was given on the second line.""",
                "printed_fruit = 25",
            ),
            Mistake(
                "That uses the first value of apples. The third line gives it a new one.",
                "printed_fruit = 9",
            ),
            Mistake(
                "That is the last value of apples alone. The program prints apples + pears.",
                "printed_fruit = 12",
            ),
        ],
    ),
    Exercise(
        id="impossible-average",
        answer="average_mark",
        solution="average_mark = (70 + 80 + 96) / 3",
        mistakes=[
            Mistake(
                """Only the last score is being divided by 3, because division comes before
                addition. Make Python add all three first.""",
                "average_mark = 70 + 80 + 96 / 3",
            ),
            Mistake(
                "The first score is not being divided. Put all three inside the parentheses.",
                "average_mark = 70 + (80 + 96) / 3",
            ),
            Mistake(
                "That is the total of the scores. An average divides it by how many there are.",
                "average_mark = 70 + 80 + 96",
            ),
        ],
        also_right=[
            "average_mark = 70 / 3 + 80 / 3 + 96 / 3",
            # The total divides exactly, so nothing is rounded away.
            {"/": "//"},
        ],
    ),
    Exercise(
        id="typed-numbers",
        answer="class_size",
        given=["typed_boys", "typed_girls"],
        solution="class_size = int(typed_boys) + int(typed_girls)",
        mistakes=[
            Mistake(
                "Both values are strings, so + joins them end to end. Turn them into numbers.",
                'class_size = "12" + "15"',
            ),
            Mistake(
                """That joins the strings first and converts the result. Convert each string on
                its own, and then add.""",
                'class_size = int("12" + "15")',
            ),
        ],
        also_right=['class_size = float("12") + float("15")'],
    ),
    Exercise(
        id="one-line-report",
        answer="report_line",
        given=["hits", "attempts"],
        solution='report_line = f"{hits} of {attempts} right ({hits / attempts:.1%})"',
        mistakes=[
            Mistake(
                """The braces were left as they are. Put an f before the opening quotation
                mark.""",
                'report_line = "{hits} of {attempts} right ({hits / attempts:.1%})"',
            ),
            Mistake(
                """The code .1% multiplies by 100 for you, so the fraction has been multiplied
                twice.""",
                'report_line = f"41 of 48 right ({100 * 41 / 48:.1%})"',
            ),
            Mistake(
                """The variable holds no text. If you used print, take it away: print shows a
                string, but does not hand it over to be stored.""",
                'report_line = print("41 of 48 right (85.4%)")',
            ),
            Mistake(
                """Python fills in braces only in an f-string. Put an f before the opening
                quotation mark.""",
                'report_line = "{hits} of {attempts} right ({hits/attempts:.1%})"',
            ),
            Mistake(
                "The numbers are right. Type the parentheses too, outside the last pair of braces.",
                'report_line = f"41 of 48 right {41 / 48:.1%}"',
            ),
            Mistake(
                "The code .1f shows the fraction as it is. The code .1% makes it a percentage.",
                'report_line = f"41 of 48 right ({41 / 48:.1f}%)"',
            ),
            Mistake(
                "The code .1% writes the percent sign for you, so leave out your own.",
                'report_line = f"41 of 48 right ({41 / 48:.1%}%)"',
            ),
            Mistake(
                """A space has crept in before the percentage. Leave none after the colon, or
                after the opening parenthesis.""",
                'report_line = f"41 of 48 right ({41 / 48: .1%})"',
            ),
        ],
        also_right=['report_line = f"41 of 48 right ({round(100 * 41 / 48, 1)}%)"'],
    ),
    Exercise(
        id="hours-minutes-seconds",
        answer="training_time",
        given=["elapsed"],
        solution="""
            seconds_per_hour = 3600
            hours = elapsed // seconds_per_hour
            left_over = elapsed % seconds_per_hour
            minutes = left_over // 60
            seconds = left_over % 60
            training_time = f"{hours} h {minutes} min {seconds} s"
        """,
        mistakes=[
            Mistake(
                """Those are the minutes in the whole time, including the ones already counted as
                hours. Take the remainder after the hours first.""",
                'training_time = f"{10000 // 3600} h {10000 // 60} min {10000 % 60} s"',
            ),
            Mistake(
                """What remains after the hours is a number of seconds. Find how many whole
                minutes fit into it.""",
                'training_time = f"{10000 // 3600} h {10000 % 3600} min {10000 % 60} s"',
            ),
            Mistake(
                "A single slash gives a float. Use two slashes to get a whole number.",
                'training_time = f"{10000 / 3600} h {10000 % 3600 / 60} min {10000 % 60} s"',
            ),
            Mistake(
                "Dividing by 60 turns seconds into minutes. An hour has 3,600 seconds.",
                'training_time = f"{10000 // 60} h {10000 % 60} min 0 s"',
            ),
            Mistake(
                """Those seconds still include the whole minutes. Take the remainder after
                dividing by 60.""",
                'training_time = f"2 h 46 min {10000 % 3600} s"',
            ),
        ],
    ),
]
