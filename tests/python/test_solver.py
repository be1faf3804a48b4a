import ast
import doctest
import pathlib
import pickle
import re
import shutil
import subprocess

import numpy
import pytest

import sylver

SOURCE = pathlib.Path(__file__).parents[2]


def test_a_position_can_be_written_in_many_ways():
    ways = [sylver.Position(9, 11), sylver.Position("{11, 9}"), sylver.Position({9, 11, 20}),
            sylver.Position(numpy.array([9, 11])), sylver.Position(n for n in (9, 11)),
            pickle.loads(pickle.dumps(sylver.Position([9, 11])))]
    assert set(ways) == {sylver.Position([9, 11])}
    assert eval("sylver." + repr(ways[0])) == ways[0]
    assert sylver.Position(16).generators == [16] and sylver.Position().generators == []


def test_invariants():
    position = sylver.Position(4, 5, 11)
    assert (position.frobenius, position.conductor, position.genus) == (7, 8, 5)
    assert (position.type, position.wilf) == (2, 1)
    assert position.legal_moves() == [1, 2, 3, 6, 7] and 9 in position and 7 not in position
    assert position.play(6).play(7) == sylver.Position(4, 5, 6, 7)
    even = sylver.Position(4, 6)
    assert (even.frobenius, even.type, even.is_ender, even.legal_moves(5)) == (None, None, None, [1, 2, 3, 5])


@pytest.mark.parametrize("call, cause", [
    (lambda: sylver.Position([0, 3]), "0"),
    (lambda: sylver.Position([2**70]), "largest"),
    (lambda: sylver.Position(4, 6).legal_moves(), "infinitely many"),
    (lambda: sylver.Position(2**31 - 2, 2**31 - 1).legal_moves(), "100,000,000"),
    (lambda: sylver.solve("{4,x}"), "x"),
    (lambda: sylver.solve([4, 5], move="any"), "did you mean 'moves'"),
    (lambda: sylver.Solver(threads=0), "threads"),
    (lambda: sylver.solve([4, 5], time_limit=-1), "time_limit"),
    (lambda: sylver.verify("job.toml"), "text file"),
    (lambda: sylver.prove([4, 5], "job.toml"), "no proof"),
])
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("numbers", [[4.5, 7], b"45", None])
def test_only_whole_numbers_make_a_position(numbers):
    with pytest.raises(TypeError):
        sylver.Position(numbers)


def test_verdicts():
    verdict = sylver.solve("{9,11}", nim=True, memory=2**28, time_limit=5.5, threads=numpy.int64(1))
    assert (verdict.outcome, verdict.winning_moves, verdict.moves_complete) == ("N", [13, 30], True)
    assert verdict.limit is None and verdict.nim_value > 0
    assert "Winning moves: 13, 30" in str(verdict)
    assert "<b><u>13</u></b>" in verdict._repr_html_() and "<td>79</td>" in verdict.position._repr_html_()
    limited = sylver.solve([8, 30, 34], max_move=1000)
    assert (limited.outcome, limited.limit, limited.reason) == ("unknown", "moves", None)
    assert [each.outcome for each in sylver.solve_all([[2, 3], "4 5", 7])] == ["P", "N", "P"]


def test_explain():
    explanation = sylver.explain([12, 27], max_move=200)
    assert explanation.outcome == "N" and explanation.stealing_move == 42 and not explanation.p_is_provable
    assert sorted(move.move for move in explanation.open) == [21, 30, 42, 45]
    assert sylver.RefutedMove(2, 3) in explanation.refuted
    assert "Open, the best first" in str(explanation)
    assert explanation.whole_core_seconds is None and explanation.whole_memory_bytes is None


def test_explain_gives_the_cost_of_sieving_a_position_whole():
    explanation = sylver.explain([22, 26], time_limit=0.01)
    assert explanation.outcome == "unknown"
    assert explanation.whole_core_seconds > 10 and explanation.whole_memory_bytes > 2**28


def test_a_solver_keeps_its_facts_and_a_store_keeps_them_longer():
    hard, instant = [16, 26, 88], {"time_limit": 0.01}
    assert sylver.solve(hard, **instant).outcome == "unknown"
    with sylver.Solver(facts="facts") as solver:
        assert solver.solve(hard, time_limit=None).outcome == "P"
        assert solver.solve(hard, **instant).outcome == "P"
    assert sylver.solve(hard, facts="facts", **instant).outcome == "P"
    with pytest.raises(ValueError, match="closed"):
        solver.solve([4, 5])
    pathlib.Path("facts/damaged.h5").write_bytes(b"\x89HDF and no more")
    with pytest.warns(UserWarning, match="damaged.h5"):
        sylver.Solver("facts").close()


def test_proofs():
    proof = sylver.prove([8, 14], "short.h5")
    assert proof.statement.startswith("{8,14} is P") and proof.unproved == []
    assert sylver.verify(proof) and "Verified: {8,14} is P" in str(sylver.verify(proof))
    with pytest.raises(sylver.NotProved, match="limit on moves"):
        sylver.prove([8, 30, 34], "none.h5", max_move=100)
    assert not pathlib.Path("none.h5").exists()
    sylver.run("job.toml", "job.h5")
    assert "12 positions" in sylver.verify(sylver.prove("job.h5", "table.h5")).report
    assert sylver.verify("job.h5", sample=None).complete
    pathlib.Path("short.h5").write_bytes(pathlib.Path("short.h5").read_bytes()[:-200])
    with pytest.raises(OSError):
        sylver.verify("short.h5")


def test_ctrl_c_stops_a_search_and_a_job(in_new_python):
    pathlib.Path("hard.toml").write_text("[[table]]\nname = 't'\nkind = 'list'\npositions = ['{16,40}']")
    assert in_new_python("""
        import os, signal, threading, sylver
        signal.signal(signal.SIGINT, signal.default_int_handler)
        solver = sylver.Solver(time_limit=None)
        for search in (lambda: solver.solve([16, 40]), lambda: sylver.run("hard.toml", "hard.h5")):
            threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
            try:
                search()
            except KeyboardInterrupt:
                print("stopped")
        print(solver.solve([4, 5]).winning_moves)
    """).split() == ["stopped", "stopped", "[11]"]
    assert pathlib.Path("hard.h5.work").is_dir()


def test_the_interpreter_survives_failed_writes(in_new_python):
    assert in_new_python("""
        import resource, sylver
        solver = sylver.Solver("facts")
        solver.solve([12, 16, 22])
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
        run = lambda: sylver.run("job.toml", "job.h5")
        prove = lambda: sylver.prove([8, 14], "p.h5")
        for write in (run, prove, solver.close):
            try:
                write()
            except OSError as error:
                print("too large" in str(error))
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        solver.close()
        print(len(sylver.read(run())), bool(sylver.verify(prove())))
    """).split() == ["True", "True", "True", "12", "True"]
    assert len(list(pathlib.Path("facts").iterdir())) == 1


def test_the_stub_and_the_docstrings_cover_the_interface():
    stub = ast.parse(pathlib.Path(sylver.__file__).with_name("_core.pyi").read_text())
    position = next(node for node in stub.body if getattr(node, "name", "") == "Position")
    public = {name for name in vars(sylver.Position) if not name.startswith("_")}
    assert public == {node.name for node in position.body if not node.name.startswith("_")}
    assert all(getattr(sylver.Position, name).__doc__ for name in public)
    assert all(getattr(sylver, name).__doc__ for name in sylver.__all__)


def test_facts_stay_in_their_folder_after_a_change_of_directory(monkeypatch):
    store = pathlib.Path("facts").absolute()
    pathlib.Path("elsewhere").mkdir()
    with sylver.Solver("facts") as solver:
        solver.solve([10, 12])
        monkeypatch.chdir("elsewhere")
    assert list(store.iterdir()) and not list(pathlib.Path().iterdir())


def test_slips_are_refused():
    with pytest.raises(TypeError):
        sylver.solve_all("57")
    with pytest.raises(TypeError):
        sylver.Position(bytearray(b"45"))
    with pytest.raises(ValueError, match="no legal move"):
        sylver.Position([9, 11]).play(18)


def test_the_examples_of_the_manual():
    text = re.sub("^```.*", "", (SOURCE / "docs/python.md").read_text(), flags=re.MULTILINE) + sylver.__doc__
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    result = runner.run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert result.failed == 0 and result.attempted > 10


def test_a_withdrawal_reaches_an_open_solver_and_a_loop_of_calls(tmp_path):
    store = tmp_path / "facts"
    program = pathlib.Path(sylver.__file__).parent / "bin" / "sylver"
    subprocess.run([program, "solve", "6", "9", "--facts", store], check=True, capture_output=True)
    with sylver.Solver(store, time_limit=0) as solver:
        assert solver.solve([9, 15]).winning_moves == [6]
        assert sylver.solve([9, 15], facts=store, time_limit=0).winning_moves == [6]
        withdraw = [program, "facts", store, "--withdraw", "solve {6,9}"]
        subprocess.run(withdraw, check=True, capture_output=True)
        assert solver.solve([9, 15]).outcome == "unknown"
        assert sylver.solve([9, 15], facts=store, time_limit=0).outcome == "unknown"


def test_a_loop_of_calls_leaves_few_files_and_forgets_a_store_that_is_deleted(tmp_path):
    store = tmp_path / "facts"
    for n in range(5, 45, 2):
        sylver.solve([4, n], facts=store)
    assert len(list(store.iterdir())) <= 7
    assert sylver.solve([4, 5], facts=[store, tmp_path / "other"], time_limit=0).winning_moves == [11]
    assert sylver.solve([4, 5], facts=store, time_limit=0).winning_moves == [11]
    shutil.rmtree(store)
    assert sylver.solve([4, 5], facts=store, time_limit=0).winning_moves == []


def test_paths_are_read_as_a_shell_would_read_them(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("NOWHERE", raising=False)
    proof = sylver.prove([4, 5], pathlib.Path("~/proof.h5"), facts="~/cost$$5")
    assert proof.path == tmp_path / "proof.h5" and (tmp_path / "cost$5").is_dir()
    assert sylver.verify("~/proof.h5", sample="all")
    with pytest.raises(ValueError, match="NOWHERE is not set"):
        sylver.solve([4, 5], facts="$NOWHERE/facts")
    with pytest.raises(ValueError, match="number of rows"):
        sylver.verify(proof, sample="some")
