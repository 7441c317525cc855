import random

from firstmodel.exercises import Exercise, Mistake

WORDS = ["cat", "lamp", "boat", "keeper", "rocks", "water", "light", "chair", "basket"]


def _sentences(rng: random.Random) -> dict[str, object]:
    first, second, third = rng.sample(WORDS, 3)
    return {
        "text": f"the {first} and the {second} saw the {first}",
        "ends_copied": f"my {third} and the {second}",
        "starts_copied": f"the {second} saw my {third}",
        "almost_last": f"{first}s {first}!",
        "word": first,
        "size": rng.randint(2, 5),
    }


def _chances(rng: random.Random) -> dict[str, object]:
    # Four small percentages leave at least 30 for the fifth, so no two are equal.
    percents = rng.sample(range(2, 20), 4)
    percents.insert(rng.randint(1, 4), 100 - sum(percents))
    return {"chances": [percent / 100 for percent in percents]}


def _groups(rng: random.Random) -> dict[str, object]:
    # The last group is the smallest and the worst served.
    sizes, rights = (8, 6, 5), (rng.randint(6, 8), rng.randint(4, 5), rng.randint(1, 3))
    rows = [(i < rights[group], group) for group in range(3) for i in range(sizes[group])]
    rng.shuffle(rows)
    return {"right": [row[0] for row in rows], "groups": [row[1] for row in rows]}


EXERCISES = [
    Exercise(
        id="wider-window-shape",
        answer="window_inputs_shape",
        solution="window_inputs_shape = (992, 8, 30)",
        mistakes=[
            Mistake(
                "There are 993 windows, but the last has no character after it to be its label.",
                "window_inputs_shape = (993, 8, 30)",
            ),
            Mistake(
                "The first characters have no full window before them, so they cannot be labels.",
                "window_inputs_shape = (1000, 8, 30)",
            ),
            Mistake(
                "That is the shape after the model has flattened them. Give the shape before.",
                "window_inputs_shape = (992, 240)",
            ),
        ],
    ),
    Exercise(
        id="next-character-leak",
        answer="text_examples",
        solution="""
            def text_examples(text, size):
                pairs = []
                for start in range(len(text) - size):
                    window = text[start:start + size]
                    pairs.append((window, text[start + size]))
                return pairs
        """,
        cases=[
            "text_examples($word + ' ran', $size)",
            "text_examples('banana', 1)",
            "text_examples('tot tip', 1)",
            "text_examples('lamp', 3)",
            "text_examples('lamp', 4)",
            "text_examples('lamp', 6)",
        ],
        inputs=_sentences,
        mistakes=[
            Mistake(
                "Each label is still the last character of its own window. Take the one after it.",
                """
                def text_examples(text, size):
                    starts = range(len(text) - size)
                    return [(text[i:i + size], text[i + size - 1]) for i in starts]
                """,
            ),
            Mistake(
                "The leak is gone, but the windows are now too short. Move the label instead.",
                """
                def text_examples(text, size):
                    starts = range(len(text) - size)
                    return [(text[i:i + size - 1], text[i + size - 1]) for i in starts]
                """,
            ),
            Mistake(
                """That label is one place too far on. A slice stops before its end, so start +
                size is already outside the window.""",
                """
                def text_examples(text, size):
                    starts = range(len(text) - size)
                    return [(text[i:i + size], text[i + size + 1]) for i in starts]
                """,
            ),
        ],
        also_right=[
            """
            def text_examples(text, size):
                return [(text[end - size:end], text[end]) for end in range(size, len(text))]
            """
        ],
    ),
    Exercise(
        id="count-followers",
        answer="followers",
        solution="""
            def followers(text, context):
                counts = {}
                for end in range(len(context), len(text)):
                    if text[end - len(context):end] == context:
                        if text[end] not in counts:
                            counts[text[end]] = 0
                        counts[text[end]] += 1
                return counts
        """,
        cases=[
            "followers($text, 'the ')",
            "followers($almost_last, $word)",
            "followers($text, $word)",
            "followers($text, 'dog')",
            "followers('aaaab', 'aa')",
            "followers('The theme, then', 'the')",
            "followers('a a a.', 'a')",
            "followers('at', 'cat')",
            "followers('', 'a')",
        ],
        inputs=_sentences,
        mistakes=[
            Mistake(
                "Every count is 1. When a character turns up again, add to its count.",
                {"counts[text[end]] += 1": "counts[text[end]] = 1"},
            ),
            Mistake(
                "Your loop stops one step early, so the text's last character is never counted.",
                """
                from collections import Counter

                def followers(text, context):
                    ends = range(len(context), len(text) - 1)
                    return Counter(text[end] for end in ends if text[:end].endswith(context))
                """,
            ),
            Mistake(
                """When the context ends the text, no character follows it. Stop the loop before
                that window.""",
                """
                from collections import Counter

                def followers(text, context):
                    ends = range(len(context), len(text) + 1)
                    return Counter(text[end] for end in ends if text[:end].endswith(context))
                """,
            ),
            Mistake(
                "Two matches can overlap, as 'aa' does in 'aaa'. Move on one character at a time.",
                """
                import re
                from collections import Counter

                def followers(text, context):
                    ends = [match.end() for match in re.finditer(re.escape(context), text)]
                    return Counter(text[end] for end in ends if end < len(text))
                """,
            ),
            Mistake(
                "That counts only the first match. Is your return inside the loop?",
                {"counts[text[end]] += 1": "counts[text[end]] += 1\nreturn counts"},
            ),
        ],
    ),
    Exercise(
        id="token-shortlist",
        answer="shortlist",
        solution="""
            def shortlist(chances, k):
                top, places = chances.topk(k)
                kept = chances * (chances >= top.min())
                return kept / kept.sum()
        """,
        setup="import torch",
        cases=[
            "shortlist(torch.tensor($chances), 2)",
            "shortlist(torch.tensor($chances), 3)",
            """
            chances = torch.tensor($chances)
            shortlist(chances, 2)
            chances  # They should be as they were.
            """,
            "shortlist(torch.tensor([0.7, 0.0, 0.3]), 1)",
            "shortlist(torch.tensor([0.7, 0.0, 0.3]), 3)",
        ],
        inputs=_chances,
        tolerance=1e-4,
        typed=True,
        mistakes=[
            Mistake(
                "The right tokens are left, but they add up to less than 1. Divide by their total.",
                {"kept / kept.sum()": "chances * (chances >= chances.topk(k).values.min())"},
            ),
            Mistake(
                """Those are the k chances alone, so nothing says which token each belongs to.
                Return one for every token, with zeros for the rest.""",
                {"kept / kept.sum()": "top / top.sum()"},
            ),
            Mistake(
                """Softmax is for scores, and it turns a 0 into a chance above 0. These are
                probabilities already, so divide them by their total.""",
                """
                def shortlist(chances, k):
                    return (chances * (chances >= chances.topk(k).values.min())).softmax(dim=0)
                """,
            ),
            Mistake(
                "That drops the last token of the shortlist too. Compare with >=.",
                {"chances >= top.min()": "chances > chances.topk(k).values.min()"},
            ),
            Mistake(
                "The result is right, but it writes zeros into the original. Work on a clone.",
                """
                def shortlist(chances, k):
                    chances[chances < chances.topk(k).values.min()] = 0
                    return chances / chances.sum()
                """,
            ),
        ],
        also_right=[
            """
            import torch

            def shortlist(chances, k):
                top, places = chances.topk(k)
                kept = torch.zeros(len(chances))
                kept[places] = top / top.sum()
                return kept
            """
        ],
    ),
    Exercise(
        id="worst-group-accuracy",
        answer="worst_accuracy",
        solution="""
            def worst_accuracy(right, groups):
                accuracies = []
                for group in range(groups.max() + 1):
                    accuracies.append(right[groups == group].float().mean())
                return min(accuracies)
        """,
        setup="import torch\nright = torch.tensor($right)\ngroups = torch.tensor($groups)",
        cases=[
            "worst_accuracy(right, groups)",
            "worst_accuracy(right, 2 - groups)",
            "worst_accuracy(groups != 1, groups)",
            "worst_accuracy(groups >= 0, groups)",
            "worst_accuracy(right, groups * 0)",
            """
            right = torch.tensor([0, 0, 1, 1, 1, 1, 1, 1, 1, 0]) == 1
            worst_accuracy(right, torch.tensor([0, 0, 0, 0, 0, 0, 1, 2, 3, 3]))
            """,
        ],
        inputs=_groups,
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "You divide by the number of all examples. Divide by the size of the group.",
                """
                def worst_accuracy(right, groups):
                    return min(right[groups == group].sum() / len(right) for group in groups)
                """,
            ),
            Mistake(
                "The last group is never measured, because range stops before its end.",
                {"groups.max() + 1": "groups.max()"},
            ),
            Mistake(
                "PyTorch will not take the mean of booleans. Cast them with float() first.",
                {".float()": ""},
            ),
            Mistake(
                "That is the accuracy of group 0 alone. Is your return inside the loop?",
                {"return min": "    return min"},
            ),
        ],
        also_right=[
            """
            import torch

            def worst_accuracy(right, groups):
                return (torch.bincount(groups, right.float()) / torch.bincount(groups)).min().item()
            """,
            # The extra group's mean is NaN, which min passes over.
            {"max() + 1": "max() + 2"},
        ],
    ),
    Exercise(
        id="accuracy-in-town",
        answer="accuracy_in_town",
        solution="""
            def accuracy_in_town(accuracies, counts):
                return (accuracies * counts).sum() / counts.sum()
        """,
        setup="import torch",
        cases=[
            "accuracy_in_town(torch.tensor($accuracies), torch.tensor($counts))",
            "accuracy_in_town(torch.tensor([1.0, 0.0, 0.5, 0.5]), torch.tensor([0, 3, 3, 2]))",
            "accuracy_in_town(torch.tensor([0.9]), torch.tensor([7]))",
        ],
        inputs=lambda rng: {
            "accuracies": [rng.randint(low, low + 9) / 100 for low in (90, 20, 85)],
            "counts": [rng.randint(low, 2 * low) for low in (10, 60, 15)],
        },
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "A plain mean treats the classes as equally common. Weight each by its count.",
                {"(accuracies * counts).sum() / counts.sum()": "accuracies.mean()"},
            ),
            Mistake(
                "That is the number of right answers. Divide it by the number of examples.",
                {"(accuracies * counts).sum() / counts.sum()": "(accuracies * counts).sum()"},
            ),
            Mistake(
                "mean divides by the number of classes. Divide by the number of examples.",
                {"(accuracies * counts).sum() / counts.sum()": "(accuracies * counts).mean()"},
            ),
        ],
        also_right=[
            """
            def accuracy_in_town(accuracies, counts):
                return (accuracies @ (counts / counts.sum())).item()
            """
        ],
    ),
    Exercise(
        id="longest-copy",
        answer="longest_copy",
        solution="""
            def longest_copy(written, source):
                longest = 0
                for start in range(len(written)):
                    for end in range(start + 1, len(written) + 1):
                        if written[start:end] in source:
                            longest = max(longest, end - start)
                return longest
        """,
        cases=[
            "longest_copy($starts_copied, $text)",
            "longest_copy($ends_copied, $text)",
            "longest_copy('zzz', $text)",
            "longest_copy($word, $text)",
            "longest_copy($text, $word)",
            "longest_copy('abcde', 'abc bcde')",
            "longest_copy('Cat', 'cut')",
            "longest_copy('aaaa', 'a aa')",
            "longest_copy('', 'cat')",
            "longest_copy('la' * 60, 'la' * 70)",
        ],
        inputs=_sentences,
        mistakes=[
            Mistake(
                """Your slices never include the last character. A slice stops before its end, so
                the end has to run up to len(written) itself.""",
                {"len(written) + 1": "len(written)"},
            ),
            Mistake(
                """Only slices that start at the beginning are counted, and a copy can start
                anywhere. Is your return inside the loop?""",
                {"return longest": "    return longest"},
            ),
            Mistake(
                "That is the last copied slice that you found. Keep the longest so far.",
                {
                    "longest = 0": "length = 0",
                    "longest = max(longest, end - start)": "length = end - start",
                    "return longest": "return length",
                },
            ),
        ],
        also_right=[
            {"range(start + 1,": "range(start + 0,"},
            {"range(start + 1,": "range(start - 1,"},
        ],
    ),
]
