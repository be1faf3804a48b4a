import pandas
import pytest

import sylver


def test_a_family_is_decided_for_every_n():
    family = sylver.solve("{8,10,n}")
    assert (family.period, family.start, family.limit) == (16, 266, None)
    assert family.residues[13].winning_moves == [sylver.Linear(n=1, plus=-14)]
    assert family.exceptions[22].outcome == "P" and len(family.exceptions) == 265
    assert family.at(1001).winning_moves == sylver.solve([8, 10, 1001]).winning_moves
    assert "n ≡ 1 mod 16" in family._repr_html_() and "proposition" in family.export("latex")
    assert sylver.verify(sylver.prove("{8,10,n}", "proof.h5"))
    with pytest.raises(ValueError, match="no theorem covers"):
        sylver.solve("{12,20,28,n,n+8}")


def test_a_strategy_nests_and_shows_itself():
    strategy = sylver.strategy([9, 11, 13], depth=2)
    assert all(sylver.solve(reply.reaches).outcome == "P" for reply in strategy.replies)
    assert strategy.replies[2].replies[0].replies is None
    assert "<details>" in strategy._repr_html_() and "<body>" not in strategy._repr_html_()
    sylver.prove([4, 6], "proof.h5")
    assert sylver.strategy("proof.h5").rules[0] == sylver.Rule(1, 4, 5, sylver.Linear(1, 2))
    with pytest.raises(ValueError, match="depth"):
        sylver.strategy([4, 6], depth=0)


def test_a_position_knows_its_half_and_its_apery_set():
    even, finite = sylver.Position([8, 14]), sylver.Position([4, 5, 11])
    assert (even.is_short, even.half, even.apery_set) == (True, sylver.Position([4, 7]), None)
    assert (finite.is_short, finite.is_long, finite.half, even.is_long) == (None, None, None, False)
    assert (finite.apery_set, finite.pseudo_frobenius) == ([0, 5, 10, 11], [6, 7])


def test_tables_are_sorted_drawn_and_compared(folder):
    job = sylver.run("job.toml")
    frame = sylver.read(job, columns=["m", "n", "r=ratio(n, genus)"], sort="-m,n", where="m > 4")
    assert frame.n.tolist()[:3] == [7, 8, 9] and frame.r[0] == 7 / 15 and frame.r[1] is pandas.NA
    assert sylver.export(job, format="html").startswith("<!DOCTYPE html>")
    comparison = sylver.compare(job, job)
    assert comparison and comparison.agree == 12
    assert "a period begins" in sylver.plot("{8,10,22}")._repr_svg_()
    sylver.plot(job, columns="m,n").save("grid.svg")
    assert (folder / "grid.svg").read_text().startswith("<svg")
