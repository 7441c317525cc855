"""Train a network on digits or clothes, and report its test accuracy."""

import argparse
import json
import os
from pathlib import Path

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the verb's arguments."""
    parser.add_argument("dataset", choices=["mnist", "fashion"], help="digits, or clothes")
    parser.add_argument(
        "--model",
        choices=["mlp", "cnn", "fast"],
        default="fast",
        help="fully connected, convolutional, or a quicker convolutional one (default: fast)",
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="fixes the random choices (default: 0)"
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="save the trained weights here")
    parser.add_argument("--json", action="store_true", help="print only the result, as JSON")


def run(arguments: argparse.Namespace) -> int:
    """Train, save and report."""
    if arguments.out:
        _refuse_unwritable(arguments.out)

    from firstmodel import recipes, weights

    result = recipes.run(
        arguments.dataset, arguments.model, seed=arguments.seed, quiet=arguments.json
    )
    if arguments.out:
        weights.save(result.model, arguments.out, classes=result.classes)

    if arguments.json:
        report = {
            "dataset": arguments.dataset,
            "model": arguments.model,
            "seed": arguments.seed,
            "test_accuracy": result.test_accuracy,
            "train_seconds": result.train_seconds,
            "weights": str(arguments.out) if arguments.out else None,
        }
        print(json.dumps(report))
    else:
        print(f"Trained in {result.train_seconds:.1f} s. Test accuracy: {result.test_accuracy:.2%}")
        if arguments.out:
            print(f"Saved the weights in {arguments.out}")
    return 0


def _refuse_unwritable(path: Path) -> None:
    """Fail now, so that nobody waits for weights that cannot be kept."""
    from firstmodel.weights import checks

    checks.replaceable(path)
    if not path.parent.is_dir():
        raise ValueError(f"Cannot save {path}: there is no folder {path.parent}.")
    if not os.access(path.parent, os.W_OK):
        raise ValueError(f"Cannot save {path}: you may not write in {path.parent}.")
