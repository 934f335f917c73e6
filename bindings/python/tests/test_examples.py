import ast
import doctest
import re
import runpy
import sys
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import patience
import pytest
from patience import _native

PACKAGE = Path(__file__).parents[1]


def run_example(monkeypatch, name, *arguments):
    monkeypatch.setattr(sys, "argv", [name, *arguments])
    runpy.run_path(str(PACKAGE / "examples" / name), run_name="__main__")


def test_the_sweep_saves_its_figures_and_their_chart(monkeypatch, tmp_path):
    run_example(monkeypatch, "sweep_and_plot.py", "--deals=12", f"--folder={tmp_path}")
    figures = pd.read_csv(tmp_path / "golf.csv")
    assert figures.score_difference_high[3] < 0
    assert set(figures.sweep) <= set(ElementTree.parse(tmp_path / "golf.svg").getroot().itertext())


def test_the_agent_learns_to_beat_random_play(monkeypatch, capsys):
    run_example(monkeypatch, "learn_golf.py", "--rounds=5", "--deals=25")
    (random_low, _), (_, agent_high) = re.findall(r"\((\S+) to (\S+)\)", capsys.readouterr().out)
    assert float(agent_high) < float(random_low)


@pytest.mark.parametrize("module", [patience, patience.gym])
def test_the_docstrings_examples_hold(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)


def test_the_manuals_examples_hold():
    page = (PACKAGE.parents[1] / "docs/researchers/python.md").read_text().replace("```", "")
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(page, {}, "manual", None, 0)
    )
    assert (failed, tried > 0) == (0, True)


def test_the_stubs_name_just_what_is_compiled():
    def public(names):
        return {name for name in names if not name.startswith("_")}

    def declared(body):
        return public(
            getattr(node, "name", None) or node.target.id
            for node in body
            if "name" in node._fields or "target" in node._fields
        )

    stubs = ast.parse(Path(_native.__file__).with_name("_native.pyi").read_text())
    assert declared(stubs.body) == public(vars(_native))
    for node in stubs.body:
        if isinstance(node, ast.ClassDef):
            assert declared(node.body) == public(vars(getattr(_native, node.name)))
