import subprocess
import sys


def test_a_seed_repeats_a_roll(hongo):
    rolled = hongo("roll", "20d6+1", "--seed", "a", "--json").json
    assert rolled["total"] == sum(rolled["dice"][0]) + 1
    assert rolled == hongo("roll", "20d6+1", "--seed", "a", "--json").json
    assert rolled["dice"] != hongo("roll", "20d6+1", "--seed", "b", "--json").json["dice"]
    assert hongo("roll", "20d6+1", "--seed", "a").out.endswith(f"] + 1 = {rolled['total']}\n")


def test_unseeded_rolls_differ_and_so_do_groups(hongo):
    one, other = (hongo("roll", "30d6+30d6", "--json").json["dice"] for _ in range(2))
    assert one != other
    assert one[0] != one[1]


def test_words_need_no_quotes(hongo):
    assert hongo("roll", "3d1", "-1", "x", "2", "--json").json["total"] == 1


def test_odds_as_json(hongo):
    chances = {"2": "1/6", "3": "1/3", "4": "1/3", "5": "1/6"}
    expected = {"min": 2, "max": 5, "mean": 3.5, "depth": None, "chances": chances}
    assert hongo("odds", "AvD", "--json").json == expected
    exploding = hongo("odds", "d6!", "--json").json
    assert (exploding["max"], exploding["depth"], round(exploding["mean"], 6)) == (None, 20, 4.2)


def test_odds_are_a_bar_chart(hongo):
    title, _, *rows = hongo("odds", "2d2").out.splitlines()
    assert title == "2d2: 2 to 4, mean 3"
    assert rows[1].split()[:4] == ["3", "50.00%", "1/2", "75.00%"]
    assert [row.count("█") for row in rows] == [20, 40, 20]


def test_a_question_is_answered_yes_or_no(hongo):
    yes, no = hongo("odds", "(2d6)>=7").out.splitlines()[2:]
    assert (yes.split()[:3], no.split()[:3]) == (
        ["yes", "58.33%", "7/12"],
        ["no", "41.67%", "5/12"],
    )


def test_a_long_chart_is_gathered_into_runs(hongo):
    rows = hongo("odds", "d1000").out.splitlines()[2:]
    assert len(rows) == 50
    assert rows[0].split()[:4] == ["1", "to", "20", "2.00%"]
    assert "at most 20 times" in hongo("odds", "d6!").out


def test_mistakes_go_to_standard_error(hongo):
    refused = hongo("odds", "2d6>=7", "--json", code=1)
    assert (refused.out, "(2d6)>=7" in refused.err) == ("", True)
    assert "200 dice" in hongo("roll", "99999d6", code=1).err
    hongo("roll", "d6", "--sead", "a", code=2)


def test_only_odds_load_icepool():
    code = "import sys, cli.main; cli.main.application(); sys.exit('icepool' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
