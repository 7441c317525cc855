import random

from firstmodel.exercises import Exercise, Mistake

PANDAS = "import pandas as pd"


def _numbers(rng: random.Random, count: int, low: int = 30, high: int = 200) -> list[int]:
    return rng.sample(range(low, high), count)


def _rents(rng: random.Random) -> dict[str, object]:
    area, rent = rng.randint(30, 99), rng.randint(100, 999)
    rows = [f" New Ulm ;{area},5;1.{rent},50 EUR", f"BONN;unknown;{rent} EUR", "Kiel;40;unknown"]
    return {"text": "\n".join(["Rents", "Printed on Monday", "town;area;rent", *rows])}


EXERCISES = [
    Exercise(
        id="tables-mass-of-species",
        answer="mean_mass",
        solution="""
            def mean_mass(table, species):
                rows = table[table["species"] == species]
                return rows["body_mass_g"].mean()
        """,
        setup="""
            import pandas as pd
            species = ["Adelie", "Gentoo", "Adelie", "Chinstrap"]
            table = pd.DataFrame({"species": species, "body_mass_g": $masses})
        """,
        cases=['mean_mass(table, "Adelie")', 'mean_mass(table, "Gentoo")'],
        inputs=lambda rng: {"masses": _numbers(rng, 4, 3000, 6000)},
        mistakes=[
            Mistake(
                """No row was picked. Compare the column with the variable species, with no
                quotes.""",
                {"== species": '== "species"'},
            ),
            Mistake(
                "That is the mean of every row. Pick the rows of one species with a mask.",
                {'table[table["species"] == species]': "table"},
            ),
        ],
    ),
    Exercise(
        id="tables-dollar-prices",
        answer="dollars",
        solution="""
            import pandas as pd

            def dollars(column):
                bare = column.str.replace("[^0-9.-]", "", regex=True)
                return pd.to_numeric(bare, errors="coerce")
        """,
        setup=PANDAS,
        cases=[
            "dollars(pd.Series($prices)).tolist()",
            'dollars(pd.Series(["ask", "$$5"])).isna().tolist()',
        ],
        inputs=lambda rng: {
            "prices": [f"${rng.randint(1, 9)},{rng.randint(100, 999)}.25", "480 USD", "-$20.50"]
        },
        mistakes=[
            Mistake(
                """A price with a comma became NaN. Take the comma out of the pattern, so that it
                is removed.""",
                {"[^0-9.-]": "[^0-9,.-]"},
            ),
            Mistake(
                "The decimal point was removed too. Keep it, by putting it in the pattern.",
                {"[^0-9.-]": "[^0-9-]"},
            ),
            Mistake("A refund has lost its minus sign. Keep - in the pattern.", {".-]": ".]"}),
        ],
    ),
    Exercise(
        id="tables-one-spelling",
        answer="tidy_words",
        solution="""
            def tidy_words(column, corrections):
                plain = column.str.strip().str.lower()
                return plain.replace(corrections)
        """,
        setup=PANDAS,
        cases=[
            'tidy_words(pd.Series([" City", "ROAD ", "Raod", "Cargo bike"]), {"raod": "road"})',
            'tidy_words(pd.Series(["Leeds ", "YORK"]), {"yrok": "york"})',
            'tidy_words(pd.Series(["Fold", "Folding"]), {"fold": "folding"})',
        ],
        mistakes=[
            Mistake(
                """That also changes parts of longer words. To swap whole entries, use replace
                with no .str.""",
                {"plain.replace(corrections)": "plain.str.replace(*list(corrections.items())[0])"},
            ),
            Mistake("Some entries still have a space at one end.", {".str.strip()": ""}),
            Mistake(
                "A misspelling is left. Make the corrections last, once the capitals are gone.",
                {"plain.replace(corrections)": "plain"},
            ),
        ],
    ),
    Exercise(
        id="tables-prepare-a-column",
        answer="prepared",
        solution="""
            def prepared(column, training_column):
                filled = column.fillna(training_column.median())
                centered = filled - training_column.mean()
                return centered / training_column.std()
        """,
        setup=PANDAS,
        cases=[
            "prepared(pd.Series([50, None, 80]), pd.Series($training))",
            "prepared(pd.Series([75]), pd.Series($training))",
        ],
        inputs=lambda rng: {"training": [*_numbers(rng, 4, 30, 70), 250]},
        mistakes=[
            Mistake(
                "A blank is left. fillna returns a filled copy, so go on with what it returns.",
                {"column.fillna(training_column.median())": "column"},
            ),
            Mistake(
                "The blanks should get the training column's median, not its mean.",
                {"median()": "mean()"},
            ),
            Mistake(
                "The filler comes from the new column. Take the training column's median.",
                {"training_column.median()": "column.median()"},
            ),
            Mistake(
                "That scales the column by its own numbers. Use the training column's.",
                {"training_column.mean()": "filled.mean()", "training_column.std": "filled.std"},
            ),
        ],
    ),
    Exercise(
        id="tables-undo-the-scaling",
        answer="real_units",
        solution="""
            def real_units(outputs, training_targets):
                stretched = outputs * training_targets.std()
                return stretched + training_targets.mean()
        """,
        setup="import torch",
        cases=["real_units(torch.tensor([0.0, 1.0, -0.5]), torch.tensor($targets))"],
        inputs=lambda rng: {"targets": [float(each) for each in _numbers(rng, 4)]},
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "Multiply first, and add the mean last. An output of 0 should give the mean.",
                {
                    "outputs * ": "(outputs + training_targets.mean()) * ",
                    "stretched + training_targets.mean()": "stretched",
                },
            ),
            Mistake("The mean has still to be added back.", {" + training_targets.mean()": ""}),
        ],
    ),
    Exercise(
        id="tables-gappy-columns",
        answer="gappy_columns",
        solution="""
            def gappy_columns(table, share):
                names = []
                for name in table.columns:
                    if table[name].isna().mean() > share:
                        names.append(name)
                return names
        """,
        setup="""
            import pandas as pd
            table = pd.DataFrame({
                "town": [None, "Bath", None, None],
                "area": [60, None, 0, None],
                "price": [90, 70, 80, 75],
            })
        """,
        cases=[f"gappy_columns(table, {share})" for share in (0, 0.5, 0.75)],
        mistakes=[
            Mistake("A column with exactly that share of blanks should stay.", {" > ": " >= "}),
            Mistake("That compares the number of blanks. Use their share.", {"mean": "sum"}),
        ],
    ),
    Exercise(
        id="tables-town-baseline",
        answer="town_guess",
        solution="""
            def town_guess(training, town):
                rows = training[training["town"] == town]
                if len(rows) == 0:
                    rows = training
                return rows["price"].mean()
        """,
        setup="""
            import pandas as pd
            towns = ["Bath", "York", "Bath", "Bath"]
            sales = pd.DataFrame({"town": towns, "price": $prices})
        """,
        cases=[f'town_guess(sales, "{town}")' for town in ("Bath", "York", "Hull")],
        inputs=lambda rng: {"prices": _numbers(rng, 4)},
        mistakes=[
            Mistake(
                """Every town gets the mean of all. If you asked whether the town is in the
                column, that looks among its row numbers. Count the town's rows.""",
                {"len(rows) == 0": 'town not in training["town"]'},
            ),
            Mistake(
                "A new town has no rows, and their mean is NaN. Use the whole table then.",
                {"    if len(rows) == 0:\n        rows = training\n": ""},
            ),
        ],
    ),
    Exercise(
        id="tables-landlords-export",
        answer="read_rents",
        solution="""
            import pandas as pd

            def read_rents(file):
                table = pd.read_csv(
                    file, skiprows=2, sep=";", decimal=",", na_values=["unknown"]
                )
                table["town"] = table["town"].str.strip().str.lower()
                bare = table["rent"].str.replace("[^0-9,-]", "", regex=True)
                bare = bare.str.replace(",", ".")
                table["rent"] = pd.to_numeric(bare, errors="coerce")
                return table.dropna(subset=["rent"])
        """,
        setup="from io import StringIO",
        cases=[
            """
            table = read_rents(StringIO($text))
            table[["town", "area", "rent"]].fillna(-1).values.tolist()
            """
        ],
        inputs=_rents,
        mistakes=[
            Mistake(
                "A row with a rent but no area was dropped. Give dropna a subset.",
                {'subset=["rent"]': ""},
            ),
            Mistake("The areas are still text. Tell read_csv the decimal.", {' decimal=",",': ""}),
            Mistake("A row with no rent is still there.", {'.dropna(subset=["rent"])': ""}),
        ],
    ),
    Exercise(
        id="tables-two-slips",
        answer="priced",
        solution="""
            def priced(model, areas, training_areas, training_prices):
                inputs = (areas - training_areas.mean()) / training_areas.std()
                outputs = model(inputs)
                return outputs * training_prices.std() + training_prices.mean()
        """,
        setup="import numpy as np",
        cases=["priced(np.tanh, np.array([45, 210]), np.array($areas), np.array($prices))"],
        inputs=lambda rng: {"areas": _numbers(rng, 3), "prices": _numbers(rng, 3, 100, 900)},
        mistakes=[
            Mistake(
                "The last line is right. But the new areas are still centered on their own mean.",
                {"- training_areas.mean()": "- areas.mean()"},
            ),
            Mistake(
                "The inputs are right. In the last line, multiply before you add the mean.",
                {
                    " + training_prices.mean()": "",
                    "outputs * ": "(outputs + training_prices.mean()) * ",
                },
            ),
        ],
    ),
    Exercise(
        id="tables-price-a-house",
        answer="house_price",
        solution="""
            import pandas as pd
            from sklearn.compose import make_column_transformer
            from sklearn.impute import SimpleImputer
            from sklearn.linear_model import LinearRegression
            from sklearn.pipeline import make_pipeline
            from sklearn.preprocessing import OneHotEncoder

            def house_price(table, house):
                rows = table.dropna(subset=["price"])
                preparer = make_column_transformer(
                    (SimpleImputer(strategy="median"), ["area"]),
                    (OneHotEncoder(handle_unknown="ignore"), ["town"]),
                )
                model = make_pipeline(preparer, LinearRegression())
                model.fit(rows[["area", "town"]], rows["price"])
                return model.predict(pd.DataFrame([house]))[0]
        """,
        setup="""
            import pandas as pd
            table = pd.DataFrame({
                "area": [50, 70, None, 55, 160, 70],
                "town": ["Bath", "Bath", "Bath", "York", "York", "York"],
                "price": $prices,
            })
            table["fee"] = table["price"] / 50
        """,
        cases=[
            'house_price(table, {"area": 60, "town": "York"})',
            'house_price(table, {"area": 90, "town": "Hull"})',
        ],
        inputs=lambda rng: {"prices": [*_numbers(rng, 5, 100, 400), None]},
        draws=1,
        tolerance=1e-4,
        mistakes=[
            Mistake(
                "A row with no price cannot be learned from. Drop those rows before you fit.",
                {'.dropna(subset=["price"])': ""},
            ),
            Mistake(
                'The blank area got the mean. Give the imputer strategy="median".',
                {'strategy="median"': ""},
            ),
            Mistake(
                "A house with a price but no area was dropped. Drop only those with no price.",
                {'subset=["price"]': ""},
            ),
        ],
        also_right=[{"[0]": "[-1]"}],
    ),
]
