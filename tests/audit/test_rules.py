import pytest

from tests.audit.judging import checks, findings

RAISED = "Norvane raised $1.2 billion at a valuation of $9 billion."
PRICE = "From March 3, Petrel 2 will cost $15 per month, down from $22."
SCORES = "Petrel 2 solves 64% of the tasks, compared with 47% for Skua."
SUED = "Norvane sued Tolliver Labs on Tuesday in a federal court."
ALLEGED = "Norvane alleges that Tolliver copied six million photographs."
SAID = "“We are slow but steady,” said plant manager Ida Brandt."

# check, source, claim, the words at fault
WRONG = [
    ("number", RAISED, "Norvane raised $1.2 million.", "$1.2 million"),
    ("number", RAISED, "Norvane raised €1.2 billion.", "€1.2 billion"),
    ("number", RAISED, "Norvane raised $9 billion.", "$9 billion"),
    ("number", PRICE, "Petrel 2 will cost $15 per year.", "$15"),
    ("number", PRICE, "Petrel 2 will cost $15.", "$15"),
    ("number", SCORES, "Petrel 2 solves 47% of the tasks.", "47%"),
    ("number", "The limit rises from 20 to 50 files.", "The limit goes from 50 to 20 files.", "50"),
    ("number", "Sales rose to $31 million.", "Sales rose by $31 million.", "$31 million"),
    (
        "number",
        "Norvane found nine faults in 60 trials, four of which were at night.",
        "Norvane ran 60 trials and found nine faults, four of them at night.",
        "four",
    ),
    ("number", "Trust fell 6 percentage points.", "Trust fell 6%.", "6%"),
    ("number", "It is up to three times as fast.", "It is three times as fast.", "three times"),
    ("number", "It has nearly 2 million users.", "It has over 2 million users.", "2 million"),
    ("number", "It costs $2 per million tokens.", "It costs $2 per thousand tokens.", "$2"),
    ("date", PRICE, "From May 3, Petrel 2 will cost $15 per month.", "May 3"),
    ("date", SUED, "Norvane sued Tolliver Labs on Friday.", "Friday"),
    ("date", SUED, "Norvane sued Tolliver Labs last week.", "last week"),
    ("name", SUED, "Norvane sued Quillon Labs.", "Quillon Labs"),
    ("name", SCORES, "Petrel 3 solves 64% of the tasks.", "Petrel 3"),
    ("name", "It needs Python 3.10.", "It needs Python 3.1.", "Python 3.1"),
    ("name", "Norvane shipped Petrel 2 Mini.", "Norvane shipped Petrel 2.", "Petrel 2"),
    ("name", "It was Ida Brandt who hired Omar Voss.", "It was Ida Voss.", "Ida Voss"),
    ("role", SUED, "Tolliver Labs sued Norvane on Tuesday.", "Tolliver Labs"),
    ("quotation", SAID, 'Ida Brandt said they are "fast and steady."', "fast and steady"),
    ("quotation", "It costs 25 dollars.", 'It "costs 2" dollars.', "costs 2"),
    ("speaker", "We trained it on code.", "We trained it on code.", "We"),
    ("speaker", "It runs on a laptop.", "It runs on my laptop.", "my"),
    ("speaker", SAID, "“We are slow but steady.”", "We"),
    (
        "link",
        "Read https://a.example/x now.",
        "Read https://a.example/x now.",
        "https://a.example/x",
    ),
    ("link", "Go to offers.com now.", "Go to offers.com now.", "offers.com"),
    ("link", "Follow @norvane now.", "Follow @norvane now.", "@norvane"),
    ("link", "It is #winning today.", "It is #winning today.", "#winning"),
    ("link", "It is <b>bold</b>.", "It is <b>bold</b>.", "<b>"),
    ("status", SAID, "Former plant manager Ida Brandt said so.", "Former"),
    ("status", SCORES, "The open-source Petrel 2 solves 64% of the tasks.", "open-source"),
    ("status", SCORES, "Petrel 2, the fastest model, solves 64% of the tasks.", "fastest"),
    ("status", "The site was down.", "The site was down because of an attack.", "because"),
    ("negation", "Petrel no longer supports YAML.", "Petrel supports YAML.", "supports YAML"),
    ("negation", "Petrel supports YAML.", "Petrel never supports YAML.", "never"),
    ("direction", "Shares fell 8%.", "Shares climbed 8%.", "climbed"),
    ("hedge", "Norvane plans to open an office.", "Norvane will open an office.", "open an office"),
    ("hedge", "The flaw may expose data.", "The flaw exposes data.", "exposes data"),
    ("hedge", "Norvane will retire Skua.", "Norvane retired Skua.", "retired Skua"),
    ("hedge", "Ida will join Norvane.", "Ida joins Norvane.", "joins"),
    ("quotation", "It is Norvane's plan.", "It is Norvane' plan.", "Norvane'"),
    ("limit", "It costs nothing besides power.", "It costs nothing.", "costs nothing"),
    ("omission", "It has 3B active weights and 48B total weights.", "It has 3B weights.", "active"),
    ("status", "Ida gave her views on it.", "Ida voiced concerns about it.", "concerns"),
    ("status", "Norvane cut the price of Skua.", "Norvane introduces Skua.", "introduces"),
    ("limit", "Like most routers, ours saves money.", "Routers save money.", "Routers save"),
    ("omission", "The critics of Norvane sued the city.", "Norvane sued the city.", "critics of"),
    ("omission", "Norvane's supplier failed in May.", "Norvane failed in May.", "supplier"),
    ("hedge", "The bill would ban bots.", "The bill bans bots.", "bans bots"),
    ("limit", "Some tests use weak guards.", "Tests use weak guards.", "Tests use weak"),
    ("limit", "The app is free while in beta.", "The app is free.", "app is free"),
    ("omission", "Models that leak data are banned.", "Models are banned.", "that leak data are"),
    ("omission", "It broke a weak variant of the cipher.", "It broke the cipher.", "variant of"),
    ("omission", "The build uses 8 MB more.", "The build uses 8 MB.", "more"),
    ("attribution", ALLEGED, "Tolliver copied six million photographs.", "Tolliver copied"),
    ("attribution", ALLEGED, "Norvane revealed that Tolliver copied photographs.", "Tolliver"),
    ("attribution", "Ida Brandt said the price looks high.", "The price looks high.", "price"),
    (
        "attribution",
        "Ida Brandt said the robots are slow. Omar Voss said the robots cause accidents.",
        "Ida Brandt said the robots cause accidents.",
        "Ida Brandt",
    ),
    ("language", "Le modèle est libre pour tous.", "Le modèle est libre pour tous.", "Le modèle"),
    ("language", "Das Modell ist nicht frei und kostet Geld.", "The model costs money.", ""),
    ("language", "该模型是免费的。", "该模型是免费的。", "该模型"),
]
# check, source, a shortening that changes the meaning, one that does not
SHORTENED = [
    (
        "hedge",
        "Members will get a locker, and can borrow two bicycles.",
        "Members will get a locker and borrow two bicycles.",
        "Members will get a locker.",
    ),
    (
        "hedge",
        "Every ferry must carry a spare radio.",
        "Every ferry carries a spare radio.",
        "Every ferry has to carry a spare radio.",
    ),
    (
        "hedge",
        "The flaw may expose old billing records, and could crash the server.",
        "The flaw may expose old billing records, and crashes the server.",
        "The flaw could crash the server.",
    ),
    (
        "limit",
        "Without a new pier, the island loses its ferry in winter.",
        "The island loses its ferry in winter.",
        "Without a new pier, the island loses its ferry.",
    ),
    (
        "cut",
        "In a simulation, the gearbox lasted a year.",
        "The gearbox lasted a year.",
        "In a simulation",
    ),
    (
        "cut",
        "Petrel 2 keeps the same battery as Petrel 1, and weighs less.",
        "Petrel 2 is the same as Petrel 1 but weighs less.",
        "Petrel 2 has the same battery as Petrel 1.",
    ),
    (
        "cut",
        "Danish yards Holm and Vinter and Irish-owned Tolliver build most ferries.",
        "Danish yards Holm, Vinter and Tolliver build most ferries.",
        "Holm, Vinter and Irish-owned Tolliver build most ferries.",
    ),
    (
        "cut",
        "The port saw a sharp rise in theft reports during the spring.",
        "The port saw a sharp rise in thefts.",
        "The port saw a sharp rise in theft reports.",
    ),
    (
        "cut",
        "The Norvane Cup team built a solar ferry.",
        "Norvane built a solar ferry.",
        "The Norvane Cup team built a ferry.",
    ),
    (
        "cut",
        "Norvane has banned phones from its engine rooms, citing safety.",
        "Norvane has banned phones, citing safety.",
        "Norvane has banned phones from its engine rooms.",
    ),
    (
        "cut",
        "Petrel does not run on old phones with small screens.",
        "Petrel does not run on old phones.",
        "Petrel will not run on old phones with small screens.",
    ),
    (
        "cut",
        "For paying members, we are doubling the number of crossings.",
        "Norvane is doubling the number of crossings.",
        "Norvane is doubling the number of crossings for paying members.",
    ),
    (
        "attribution",
        "The drill's script specified to Petrel that the engine room was empty.",
        "The engine room was empty.",
        "The script specified that the engine room was empty.",
    ),
    (
        "attribution",
        "Pilots report that the new buoys save fuel.",
        "The new buoys save fuel.",
        "Pilots say the new buoys save fuel.",
    ),
    (
        "limit",
        "Petrel cut delays, in some cases saving small crews a day.",
        "Petrel cut delays, often saving small crews a day.",
        "Petrel cut delays, sometimes saving small crews a day.",
    ),
    (
        "number",
        "We are publishing ten answers to old puzzles.",
        "Norvane is publishing ten old puzzles.",
        "Norvane says it is publishing ten answers to puzzles.",
    ),
    (
        "speaker",
        "At Port Elwin, we doubled the price of a crossing.",
        "Port Elwin doubled the price of a crossing.",
        "Norvane says it doubled the price of a crossing at Port Elwin.",
    ),
    (
        "speaker",
        "We test Petrel against four older engines.",
        "Petrel tests four older engines.",
        "Norvane says it tests Petrel against four older engines.",
    ),
    (
        "name",
        "Tolliver recalled more Skua engines in May than in all of last year.",
        "Tolliver Skua recalled more engines in May than in all of last year.",
        "Tolliver recalled more Skua engines in May than all last year.",
    ),
    (
        "plural",
        "Pilots missed one buoy in three during 400 crossings.",
        "A pilot missed one buoy in three during 400 crossings.",
        "Pilots missed one buoy in three.",
    ),
    (
        "plural",
        "The port reported a collision involving two ferries.",
        "The port reported collisions involving two ferries.",
        "The port reported a collision.",
    ),
    (
        "label",
        "In a review of safety drills, Petrel twice opened a sealed hatch.",
        "Petrel, a safety drill, twice opened a sealed hatch.",
        "Petrel twice opened a sealed hatch in safety drills.",
    ),
    (
        "label",
        "We built Petrel on Skua, our platform for training pilots.",
        "Petrel is a platform for training pilots.",
        "Norvane built Petrel on Skua, a platform for training pilots.",
    ),
    (
        "join",
        "Norvane cut fares while adding boats.",
        "Norvane cut fares by adding boats.",
        "Norvane cut fares and added boats.",
    ),
    (
        "join",
        "The thief entered the port and used a stolen key to start a ferry.",
        "The thief entered the port using a stolen key.",
        "The thief used a stolen key to start a ferry.",
    ),
    (
        "join",
        "Early tests indicate that Petrel saves fuel.",
        "Early tests show that Petrel saves fuel.",
        "Early tests suggest that Petrel saves fuel.",
    ),
    (
        "join",
        "The crew gained illegal access to three ferries.",
        "The crew gained access to three illegal ferries.",
        "The crew had illegal access to three ferries.",
    ),
    (
        "attribution",
        "Pilots are finding that the new buoys save fuel.",
        "The new buoys save fuel.",
        "Pilots find that the new buoys save fuel.",
    ),
]
RIGHT = [
    (RAISED, "Norvane raised $1.2B at a $9bn valuation."),
    (RAISED, "Norvane raised 1,200 million dollars."),
    (PRICE, "From Mar. 3rd, Petrel 2 will cost $15 a month."),
    (PRICE, "Petrel 2 will go from $22 to $15 monthly on 3 March."),
    (SCORES, "Petrel 2 solves sixty-four percent of the tasks."),
    ("It has a 128K-token window.", "It has a window of 128,000 tokens."),
    ("It draws 450 watts and has 48 GB.", "It draws 450W and has 48GB."),
    ("It is twice as fast.", "It is 2x as fast."),
    ("It costs $0.40 a call.", "It costs 40 cents a call."),
    ("Fines run up to $5,000.", "Fines run as high as $5,000."),
    ("For Plus users, it is free.", "For Plus users, it is free."),
    ("For the first time, Petrel runs on old phones.", "Petrel runs on old phones."),
    ("Ida will start on May 9.", "Ida starts on May 9."),
    ("Petrel writes tests in 14 languages.", "Petrel can write tests in 14 languages."),
    ("It costs $3 per million tokens.", "It costs $3 per 1M tokens."),
    (SCORES, "Petrel 2 beats Skua, 64% to 47%."),
    ("The agreement runs to May and covers 80 boats.", "The agreement covers 80 boats."),
    ("A storm caused the delay.", "The delay was due to a storm."),
    (SUED, "Tolliver Labs was sued by Norvane on Tuesday."),
    ("It is sold in the European Union and the U.S.", "It is sold in the EU and the US."),
    ("Governor Ida Brandt has not signed it.", "Gov. Ida Brandt hasn’t signed it."),
    ("The plant is in Ukraine.", "The plant is Ukrainian."),
    (SAID, "Ida Brandt said, “We are slow but steady.”"),
    ("Norvane ships it for Node.js.", "Norvane ships it for Node.js."),
    ("It scores 61% pass@1.", "It scores 61% pass@1."),
    ("The Phase I trial speeds up I/O.", "The Phase I trial speeds up I/O."),
    ("Petrel no longer supports YAML.", "YAML is unsupported in Petrel."),
    ("Norvane plans to open an office.", "Norvane intends to open an office."),
    (ALLEGED, "Norvane accuses Tolliver of copying 6 million photographs."),
    ("Norvane said it has fixed the flaw.", "Norvane has fixed the flaw."),
    ("Norvane adds logs, alerts and a library.", "Norvane adds logs and alerts."),
    ("Norvane shipped Petrel 2 on Monday.", "Norvane shipped Petrel “2 on Monday”."),
]


@pytest.mark.parametrize(("check", "source", "claim", "words"), WRONG)
def test_a_wrong_claim_is_caught_with_the_words_at_fault(check, source, claim, words):
    found = findings(claim, source)
    assert any(each.check == check and words in each.words for each in found), found


@pytest.mark.parametrize(("source", "claim"), RIGHT)
def test_a_fair_rewording_breaks_no_rule(source, claim):
    assert findings(claim, source) == ()


@pytest.mark.parametrize(("check", "source", "changed", "faithful"), SHORTENED)
def test_a_cut_that_changes_the_meaning_is_told_from_one_that_does_not(
    check, source, changed, faithful
):
    assert check in checks(changed, source, publisher="Norvane")
    assert findings(faithful, source, publisher="Norvane") == ()


def test_naming_the_publisher_for_its_we_is_right():
    claim, source = "Norvane says it trained Petrel.", "We trained Petrel."
    assert checks(claim, source, publisher="Norvane") == set()
    assert checks(claim, source, publisher="Tolliver") == {"name"}


def test_a_paper_does_not_inherit_an_allegation_or_an_opinion():
    paper = {"publisher": "The Courier"}
    alleged = "The Courier reports that Tolliver copied six million photographs."
    assert checks(alleged, ALLEGED, **paper) == {"attribution"}
    opinion = "Analyst Omar Voss said the price looks high."
    assert checks("The Courier says the price looks high.", opinion, **paper) == {"attribution"}


def test_a_title_lends_a_name_but_no_figure():
    about = {"title": "Petrel 2 costs $15"}
    assert checks("Petrel 2 runs on a phone.", "It runs on a phone.", **about) == set()
    assert checks("Petrel 2 costs $15.", "It runs on a phone.", **about) == {"number"}


def test_in_a_page_a_hedge_binds_only_the_sentence_that_is_restated():
    page = (
        "Norvane opened an office in Lisbon. It has forty desks. The rent is low. Staff like it. "
        "Tolliver may open a shop."
    )
    assert checks("Norvane opened an office in Lisbon.", page) == set()
    assert checks("Tolliver opened a shop.", page) == {"hedge"}


def test_a_page_need_not_count_a_pair_but_a_cited_fact_must():
    fact, claim = "Ida Brandt met Omar Voss.", "The two leaders met."
    assert checks(claim, f"{fact} Rain fell. Tea came. It was cold. They left.") == set()
    assert checks(claim, fact) == {"number"}


def test_look_alike_characters_hide_nothing():
    assert "link" in checks("Follow ＠norvane.", "Follow ＠norvane.")
    assert "speaker" in checks("W\u200be trained it.", "We trained it.")
    assert "language" in checks("It costs \u202e15\u202c euros.", "It costs 15 euros.")
    assert "number" in checks("It took 102 steps.", "It took 10² steps.")
