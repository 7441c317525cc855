from firstmodel.exercises import Exercise, Mistake

EXERCISES = [
    Exercise(
        id="longest-streak",
        answer="longest_streak",
        solution="""
            def longest_streak(results):
                record_so_far = 0
                running = 0
                for right in results:
                    if right:
                        running += 1
                    else:
                        running = 0
                    record_so_far = max(record_so_far, running)
                return record_so_far
        """,
        cases=["longest_streak($results)", "longest_streak([True] * $n + [False, True])"],
        inputs=lambda rng: {
            "results": [rng.random() < 0.7 for _ in range(10)],
            "n": rng.randint(2, 99),
        },
        mistakes=[
            Mistake(
                "That counts every right answer. Only those in a row make a streak.",
                """
                def longest_streak(results):
                    return sum(results)
                """,
            ),
            Mistake(
                "That is the last streak. Return the longest.",
                {"return record_so_far": "return running"},
            ),
        ],
    ),
]
