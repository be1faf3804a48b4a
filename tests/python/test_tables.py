import json
import pathlib
import runpy
import shutil
import subprocess

import pandas
import pytest

import sylver

SOURCE = pathlib.Path(__file__).parents[2]
PROGRAM = pathlib.Path(sylver.__file__).parent / "bin/sylver"


def exported(file, table):
    words = [PROGRAM, "export", file, "--table", table, "--format", "json"]
    lines = subprocess.check_output(words, text=True)
    rows = [json.loads(line) for line in lines.splitlines()]
    # JSON keeps an empty array beside moves_complete where a frame has a null.
    for row in rows:
        for name in ("winning_moves", "move_heaps", "move_offsets", "open_moves"):
            was_searched = name == "open_moves" and row.get("searched_to") is not None
            if row.get(name) == [] and not row["moves_complete"] and not was_searched:
                row[name] = None
    return rows


def partial_result():
    """A P-position, an N-position with no named move, and an unknown position."""
    pathlib.Path("partial.toml").write_text(
        "[[table]]\nname = 't'\nkind = 'list'\npositions = ['4 6', '9 11', '8 30 34']\nmoves = 'none'")
    return sylver.run("partial.toml", max_move=20).output


def rows_of(frame):
    def plain(value):
        return list(value) if isinstance(value, (list, tuple)) else None if pandas.isna(value) else value
    return [{name: plain(value) for name, value in row.items()} for row in frame.to_dict("records")]


def test_a_job_gives_its_summary():
    job = sylver.run("job.toml", output="a b.h5", moves="least", nim=True, strict=False)
    assert (job.output, job.passed) == (pathlib.Path("a b.h5"), False)
    (table,) = job.tables
    assert (table.name, table.rows, table.p_positions, table.limited) == ("pairs", 12, 2, {})
    assert table.expectation.counterexamples[0].startswith("{4,6} is P")
    assert "nim_value" in sylver.read(job) and "least" in sylver.configuration(job)


def test_bad_jobs_and_files_name_their_cause():
    pathlib.Path("bad.toml").write_text("[[table]]\nname = 't'\nkind = 'famly'")
    with pytest.raises(ValueError, match="bad.toml:3.*family"):
        sylver.run("bad.toml")
    with pytest.raises(ValueError, match="absent.h5"):
        sylver.read("absent.h5")
    with pytest.raises(ValueError, match="pairs"):
        sylver.read(sylver.run("job.toml"), "pears")


def test_a_frame_has_nulls_categories_and_lists():
    frame = sylver.read(sylver.run("job.toml"), "pairs")
    assert rows_of(frame) == exported("results/job.h5", "pairs")
    assert [str(frame[name].dtype) for name in ("genus", "ender", "outcome", "limit")] == [
        "Int64", "boolean", "category", "category"]
    assert frame[frame.outcome == "P"].position.tolist() == [[4, 6], [6, 9]]
    assert frame.genus[1] is pandas.NA and frame.limit.isna().all() and frame.attrs["complete"]
    frame.loc[0, "genus"] = 2**62 + 1
    assert frame.genus[0] == 2**62 + 1


@pytest.mark.filterwarnings("ignore:the table")
def test_every_table_of_release_one_is_read_as_it_is_exported():
    file = SOURCE / "tests/fixtures/result-1.h5"
    read_with_h5py = runpy.run_path(str(SOURCE / "examples/read_with_pandas.py"))["read_table"]
    assert len(sylver.tables(file)) > 1
    for table in sylver.tables(file):
        rows = exported(file, table)
        assert rows_of(sylver.read(file, table)) == rows_of(read_with_h5py(file, table)) == rows
    with pytest.raises(ValueError, match="choose one"):
        sylver.read(file)


def test_the_example_without_the_package_reads_infinite_positions():
    read_with_h5py = runpy.run_path(str(SOURCE / "examples/read_with_pandas.py"))["read_table"]
    file = sylver.run("job.toml").output
    assert rows_of(read_with_h5py(file, "pairs")) == exported(file, "pairs")


def test_an_incomplete_table_warns_and_an_empty_one_has_its_columns():
    pathlib.Path("two.toml").write_text("""
        [[table]]
        name = "open"
        kind = "list"
        positions = ["{8,30,34}"]
        [[table]]
        name = "empty"
        kind = "list"
        positions = ["{4,5}"]
        where = "genus > 100"
    """)
    job = sylver.run("two.toml", max_move=100, assume=True, facts="facts")
    with pytest.warns(UserWarning, match="incomplete"):
        frame = sylver.read(job, "open")
    assert (frame.outcome[0], frame.limit[0], frame.assumes[0]) == ("unknown", "moves", [])
    empty = sylver.read(job, "empty")
    assert len(empty) == 0 and "winning_moves" in empty


@pytest.mark.filterwarnings("ignore:the table")
def test_a_list_that_is_not_known_is_null_and_claims_nothing():
    file = partial_result()
    read_with_h5py = runpy.run_path(str(SOURCE / "examples/read_with_pandas.py"))["read_table"]
    for frame in (sylver.read(file), read_with_h5py(file, "t")):
        assert len(frame.winning_moves[0]) == 0
        assert frame.winning_moves.isna().tolist() == [False, True, True]
        assert frame.open_moves.isna().tolist() == [False, True, False]
        moves = frame[["position", "winning_moves"]]
        for text in (moves.to_csv(index=False), moves.to_json(orient="records")):
            pathlib.Path("theirs.txt").write_text(text)
            report = subprocess.check_output([PROGRAM, "compare", file, "theirs.txt"], text=True)
            assert "1 agree, 0 disagree, 2 undecided" in report


def has_rhdf5():
    return shutil.which("Rscript") and subprocess.run(["Rscript", "-e", "library(rhdf5)"]).returncode == 0


def test_the_example_in_r_reads_lists_and_nulls():
    if not has_rhdf5():
        pytest.skip("R with rhdf5 is not installed")
    script = f"""
        source("{SOURCE / 'examples/read_with_r.R'}")
        pairs <- read_sylver("{sylver.run('job.toml').output}", "pairs")
        partial <- read_sylver("{partial_result()}", "t")
        cat(pairs$position[[3]], pairs$winning_moves[[3]], pairs$n[3], pairs$genus[2], "")
        cat(is.na(partial$winning_moves), partial$outcome, partial$quiet_end)
    """
    pathlib.Path("script.R").write_text(script)
    assert subprocess.check_output(["Rscript", "script.R"], text=True) == (
        "4 7 13 7 NA FALSE TRUE TRUE P N unknown NA TRUE NA")


@pytest.mark.parametrize("imports", ["h5py, sylver", "sylver, h5py"])
def test_it_works_beside_h5py(in_new_python, imports):
    assert in_new_python(f"""
        import {imports}
        sylver.run("job.toml", "job.h5")
        with h5py.File("job.h5") as ours, h5py.File("other.h5", "w") as other:
            other["before"] = [1]
            print(len(sylver.read("job.h5")), bool(sylver.verify(sylver.prove("job.h5", "proof.h5"))))
            other["after"] = ours["pairs/outcome"][:]
        with h5py.File("other.h5") as other:
            print(len(other["after"]), len(other["before"]))
    """).split() == ["12", "True", "12", "1"]


def test_a_job_from_a_dict_equals_that_from_its_file():
    table = {"name": "pairs", "kind": "family", "position": "{m, n}", "for": ["m = 4..6", "n = m+1..9"],
             "time_limit": 2.5, "memory": 2**28, "max_move": None, "nim": False, "where": None}
    job = sylver.run({"limits": {"threads": 1}, "table": [table]}, output="dict.h5")
    assert sylver.export(job) == sylver.export(sylver.run("job.toml"))
    assert sylver.run({"output": pathlib.Path('é "x".h5'), "table": [
        {"name": "t", "kind": "list", "positions": [[4, 5], sylver.Position(4, 6), "9 11"]},
        {"name": "c", "kind": "census", "genus": range(2, 7, 2)}]}).output == pathlib.Path('é "x".h5')
    assert sylver.read('é "x".h5', "t").position.tolist() == [[4, 5], [4, 6], [9, 11]]
    assert sylver.read('é "x".h5', "c_counts").positions.tolist() == [2, 7, 23]
    with pytest.raises(ValueError, match="needs an output"):
        sylver.run({"table": [table]})
    with pytest.raises(ValueError, match="did you mean 'kind'"):
        sylver.run({"table": [{"name": "t", "knd": "list"}]}, "bad.h5")


def test_a_job_warns_reports_progress_and_stops_as_values():
    sylver.run("job.toml")
    with pytest.warns(UserWarning, match="up to date"):
        sylver.run("job.toml")
    hard = {"table": [{"name": "t", "kind": "list", "positions": ["{5}", "{16,40}"]}]}
    heard = []
    with pytest.raises(InterruptedError):
        sylver.run(hard, "hard.h5", stop_after=1, progress=lambda *news: heard.append(news))
    assert heard[-1][0].startswith("t: ") and 0 <= heard[-1][1] <= 1
    with pytest.warns(UserWarning) as warned:
        assert sylver.read("hard.h5").outcome.tolist() == ["P", "unknown"]
    assert "rows so far" in str(warned[0].message)

    def give_up(activity, share):
        raise ZeroDivisionError
    with pytest.raises(ZeroDivisionError):
        sylver.run(hard, "hard.h5", progress=give_up)
    with pytest.raises(ZeroDivisionError):
        sylver.solve([16, 40], time_limit=None, progress=give_up)


def test_read_and_export_choose_as_the_command_does():
    job = sylver.run("job.toml")
    frame = sylver.read(job, columns=["position", "type", "least=min(winning_moves)"], where="gcd == 1")
    assert rows_of(frame)[0] == {"position": [4, 5], "type": 1, "least": 11} and len(frame) == 8
    assert sylver.read(job, where=["m == 4 or m == 5", "n == 7"]).position.tolist() == [[4, 7], [5, 7]]
    assert sylver.read(job, count_by="m").p_positions.tolist() == [1, 0, 1]
    words = [PROGRAM, "export", job, "--format", "latex", "--layout", "grid", "--caption", "5% & more"]
    assert sylver.export(job, format="latex", layout="grid", caption="5% & more") == (
        subprocess.check_output(words, text=True))
    with pytest.raises(ValueError, match="did you mean 'genus'"):
        sylver.read(job, columns="genius")


def test_a_store():
    store = sylver.Store("cost$$5")
    with pytest.raises(ValueError, match="no store"):
        store.read()
    assert store.add(sylver.run("job.toml", "job.h5")).facts > 5
    assert sylver.solve([6, 9], facts=store, time_limit=0).outcome == "P"
    assert store.read(where="outcome == P").position.tolist() == [[4, 6], [6, 9]]
    (source,) = [source for source in store.summary().sources if source.name == "job.h5"]
    assert store.withdraw("job.h5") == [source.id] == store.summary().withdrawn
    store.compact()
    assert len(store.read()) == 0 and pathlib.Path("cost$5").is_dir()
