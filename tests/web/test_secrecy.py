from tabletop.journal.secrecy import GM, TABLE, View, label, members, named_members, narrowest, reveal, widest

THE_GM, PAT, OLU = View(is_gm=True), View(member_id="pat"), View(member_id="olu")


def test_unlabelled_data_is_the_gms_alone():
    assert [reveal(reader, {"name": "Lurker"}) for reader in (THE_GM, PAT)] == [{"name": "Lurker"}, None]


def test_withheld_values_leave_no_gap_and_no_key():
    data = label({"rows": [label("a", GM), "b"], "notes": label("c", members("pat"))}, TABLE)
    assert reveal(OLU, data) == {"rows": ["b"]}
    assert reveal(PAT, data) == {"rows": ["b"], "notes": "c"}
    assert reveal(THE_GM, data) == {"rows": ["a", "b"], "notes": "c"}


def test_an_inner_label_cannot_widen_an_outer_one():
    assert reveal(PAT, label([label("a", TABLE)], GM)) is None


def test_a_stand_in_takes_the_place_of_a_secret():
    assert reveal(PAT, label("Lurker", GM, otherwise="someone")) == "someone"


def test_a_reader_with_no_seat_is_in_no_private_audience():
    assert reveal(View(), label("a", members("pat"))) is None


def test_audiences_combine():
    assert narrowest(TABLE, members("pat", "olu"), members("pat")) == members("pat")
    assert narrowest(TABLE, GM) == GM
    assert widest(GM, members("pat"), members("olu")) == members("pat", "olu")
    assert widest(GM, TABLE) == TABLE


def test_the_distinct_views_are_those_of_the_members_named():
    assert set(named_members(label([{"x": label(1, members("pat"))}, label(2, GM)], TABLE))) == {"pat"}
