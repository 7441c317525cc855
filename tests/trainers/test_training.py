"""`train` does what a loop written by hand does, and nothing else."""

import copy
import re

import pytest
import torch
from torch import nn

from firstmodel import models, trainers
from firstmodel.trainers import progress


@pytest.fixture
def examples():
    torch.manual_seed(0)
    inputs = torch.randn(50, 4)
    return inputs, inputs[:, :3].argmax(dim=1)


def same_weights(first, second):
    pairs = zip(first.parameters(), second.parameters(), strict=True)
    return all(torch.equal(a, b) for a, b in pairs)


def test_matches_a_loop_written_by_hand(examples):
    model = models.mlp([4, 8, 3], dropout=0.3)
    twin = copy.deepcopy(model)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    history = trainers.train(model, examples, epochs=2, batch_size=16, optimizer=optimizer, seed=5)

    torch.manual_seed(5)
    optimizer = torch.optim.SGD(twin.parameters(), lr=0.1)
    losses = []
    for _ in range(2):
        for rows in torch.randperm(50).split(16):
            loss = nn.functional.cross_entropy(twin(examples[0][rows]), examples[1][rows])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            losses.append(loss.item())

    assert history.batch_losses == losses
    assert same_weights(model, twin)
    assert history.training_loss[0] == pytest.approx((16 * sum(losses[:3]) + 2 * losses[3]) / 50)


def test_the_seed_alone_decides_the_result_and_the_callers_generator_is_left_alone(examples):
    start = models.mlp([4, 8, 3], dropout=0.3)
    first, second, third = (copy.deepcopy(start) for _ in range(3))
    state = torch.get_rng_state()
    trainers.train(first, examples, batch_size=8, seed=1)
    assert torch.equal(state, torch.get_rng_state())
    torch.rand(10)
    trainers.train(second, examples, examples, batch_size=8, seed=1)
    trainers.train(third, examples, batch_size=8, seed=2)
    assert same_weights(first, second) and not same_weights(first, third)


def test_learns_and_records_validation(examples):
    model = models.mlp([4, 16, 3])
    history = trainers.train(model, examples, examples, epochs=30, learning_rate=0.05)
    assert len(history.validation_loss) == len(history.training_loss) == 30
    assert history.validation_accuracy[-1] == trainers.evaluate(model, examples).accuracy > 0.9
    assert history.seconds > 0


def test_fits_amounts_as_well_as_classes(capsys):
    inputs = torch.linspace(-1, 1, 20).reshape(20, 1)
    model, line = nn.Linear(1, 1), (inputs, 3 * inputs + 1)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.4)
    trainers.train(model, line, line, epochs=50, optimizer=optimizer, loss_function=nn.MSELoss())
    assert [model.weight.item(), model.bias.item()] == pytest.approx([3, 1], abs=1e-3)
    assert "accuracy" not in capsys.readouterr().out


def test_trains_in_training_mode_and_restores_the_mode(examples):
    model = models.mlp([4, 8, 3], dropout=0.5).eval()
    seen = set()
    model.register_forward_hook(lambda m, *_: seen.add((torch.is_grad_enabled(), m.training)))
    trainers.train(model, examples, examples, epochs=2)
    assert seen == {(True, True), (False, False)}
    assert not any(layer.training for layer in model.modules())


def test_the_schedule_scales_the_rate_and_the_optimizer_gets_its_own_back(examples):
    model = nn.Linear(4, 3)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.5)
    rates = []
    optimizer.register_step_pre_hook(lambda o, *_: rates.append(o.param_groups[0]["lr"]))
    settings = {"batch_size": 10, "optimizer": optimizer, "schedule": trainers.one_cycle}
    trainers.train(model, examples, learning_rate=0.1, **settings)
    assert rates == pytest.approx([0.05, 0.0875, 0.0625, 0.0375, 0.0125])
    assert optimizer.param_groups[0]["lr"] == 0.5


def test_the_schedule_spans_all_the_epochs(examples):
    seen = []

    def schedule(done):
        seen.append(done)
        return 1.0

    trainers.train(nn.Linear(4, 3), examples, epochs=2, batch_size=30, schedule=schedule)
    assert seen == [0.125, 0.375, 0.625, 0.875]


def test_a_loss_that_is_not_finite_stops_the_run_before_it_spoils_the_weights(examples):
    divisors = [1, 1, 0]
    model = nn.Linear(4, 3)
    with pytest.raises(ValueError, match=r"at step 3, .* After augment"):
        trainers.train(
            model, examples, epochs=2, batch_size=30, augment=lambda batch: batch / divisors.pop(0)
        )
    assert model.weight.isfinite().all()


def test_augment_sees_only_training_batches_and_cannot_spoil_the_data(examples):
    before, sizes = examples[0].clone(), []

    def blank(batch):
        sizes.append(len(batch))
        return batch.zero_()

    model = nn.Linear(4, 3)
    weight = model.weight.detach().clone()
    trainers.train(model, examples, examples, batch_size=20, augment=blank)
    assert sizes == [20, 20, 10]
    assert torch.equal(examples[0], before)
    assert torch.equal(model.weight, weight)  # Blank inputs give the weights no gradient.


def test_prints_a_line_an_epoch_unless_quiet(examples, capsys):
    trainers.train(nn.Linear(4, 3), examples, examples, epochs=2)
    out, err = capsys.readouterr()
    assert [line[:9] for line in out.splitlines()] == ["epoch 1/2", "epoch 2/2"] and not err
    trainers.train(nn.Linear(4, 3), examples, quiet=True)
    assert capsys.readouterr() == ("", "")


def test_a_slow_epoch_shows_a_bar_and_then_erases_it(examples, capsys, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    trainers.train(nn.Linear(4, 3), examples, batch_size=25)
    *_, bar, blank, line = capsys.readouterr().out.split("\r")
    assert "[####" in bar and blank == " " * len(bar)
    assert line.startswith("epoch 1/1  training loss")


def test_the_bar_starts_again_in_each_epoch(examples, capsys, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(progress, "REDRAW_SECONDS", 0)
    trainers.train(nn.Linear(4, 3), examples, epochs=2, batch_size=25)
    bars = re.findall(r"epoch (\d)/2  \[.+?\] +(\d+%)", capsys.readouterr().out)
    assert bars == [("1", "50%"), ("1", "100%"), ("2", "50%"), ("2", "100%")]
