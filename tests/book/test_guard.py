"""What the guard refuses, and on which line. The book here is about bread."""

import pytest
from books import Book, cell, notebook

from driftguard.run.pool import Pool

INPUTS = cell("flour, water = 500, 350\nhydration = water / flour")
PLOT = "from matplotlib.figure import Figure\nfigure = Figure()\naxes = figure.subplots()\n"
HIDDEN = "remove-input"


def display(latex):
    return f"\n$$\n{latex}\n$$\n"


# name: (the page after INPUTS, text on the line at fault, part of the message)
REFUSED = {
    "in a sentence": ("Bread rises.\nIt gains 0.182 kg.", "gains", "0.182 is typed"),
    "in a heading": ("## The 0.182 rule", "rule", "0.182 is typed"),
    "in a list": ("- salt\n- yeast, 0.182 kg", "yeast", "0.182 is typed"),
    "in a table": ("| a | b |\n|---|---|\n| c | d |\n| e | 0.182 |", "| e", "0.182 is typed"),
    "in a box": (":::{note}\n:class: x\n\nFine.\nNot 0.182.\n:::", "Not", "0.182 is typed"),
    "in a box's title": (":::{admonition} Add 0.182\nFine.\n:::", "Add", "0.182 is typed"),
    "in a footnote": ("Salt.[^a]\n\n[^a]: About 0.182 kg.", "About", "0.182 is typed"),
    "in a caption": (":::{figure}\n:name: f\nA rise of 0.182.\n:::", "rise", "0.182 is typed"),
    "in an image's alt text": ("![A rise of 0.182](loaf.png)", "rise", "0.182 is typed"),
    "in HTML": ("<p>Fine.\nA rise of 0.182</p>", "rise", "0.182 is typed"),
    "in backticks": ("A rise of `0.182`.", "rise", "0.182 is typed"),
    "in a formula": (display("h = 0.182 % definition"), "h = 0.182", "0.182 is typed"),
    "in an inline formula": ("So\nwe get $h = 0.182$.", "we get", "0.182 is typed"),
    "a level": ("A 95% interval.", "interval", "95% is typed"),
    "in a role": ("It is {eval}`num(0.182, 2)`.", "It is", "0.182 is a literal"),
    "as a string in a role": ('It is {eval}`str(flour) + " or 12"`.', "It is", "12 is typed"),
    "in a template": (cell('show(r"""\n@flour\n+ 0.182""")'), "+ 0.182", "0.182 is typed"),
    "in a slot": (cell('show("@{flour * 0.182}")'), "show(", "0.182 is a literal"),
    "in an f-string template": (cell('show(f"{flour}")'), "show(", "one plain string"),
    "in a label": (cell(PLOT + 'axes.set_title("Up 0.182")\nfigure'), "title", "0.182 is typed"),
    "in alt text": (cell(PLOT + 'figure.set_label("Up 0.182")\nfigure'), "Up", "0.182 is typed"),
    "in print": (cell('print(f"Up 0.182 from {flour}")'), "print", "0.182 is typed"),
    "in a folded cell": (cell("rise = 0.182", HIDDEN), "rise", "0.182 is typed into a folded"),
    "an input typed twice": (cell("flour = 450"), "450", "`flour` is already defined"),
    "wrong working": (display(r"\frac{9}{20} - \frac{3}{5} = 0.15"), "{20}", "step fails"),
    "a slip in subtraction": ("So $0.74 - 0.286 = 0.354$.", "So", "step fails"),
    "a missing root": (
        display(r"\frac{0.38 \times 0.62}{100} \approx 0.0485"),
        "0.62",
        "step fails",
    ),
    "wrong generated working": (
        cell('show(r"""\n\\frac{@flour}{@water}\n= @hydration""")', HIDDEN),
        "= @hydration",
        "step fails",
    ),
    "a slip that rounding hides": (
        cell("n = 30_000\n" + r'show(r"\frac{@flour}{@n - 1} = @{flour / n}")'),
        "show(",
        "step fails",
    ),
    "wrong algebra": ("% given: x: (0,1)\n" + display("(x+1)^2 = x^2 + 1"), "x^2", "step fails"),
    "an undeclared symbol": (display("y + y = 2y"), "2y", "declare"),
    "groups swapped": (
        cell("gap = water - flour") + 'There is {eval}`claim("more flour", gap > 0)`.',
        "There is",
        "'more flour' is false",
    ),
    "a false claim in an output": (cell('print(claim("dry", water < 0))'), "dry", "is false"),
    "a fixed claim": ('It is {eval}`claim("wet", True)`.', "It is", "condition is fixed"),
    "a printed check": (
        cell("import numpy as np\nnp.allclose(flour, water)"),
        "numpy",
        "use assert",
    ),
    "a rebound name": (
        "{eval}`flour` g." + cell("flour = water"),
        "flour = water",
        "rebinds `flour`",
    ),
    "a mutated value": (
        cell("loaves = [flour]") + "{eval}`len(loaves)` loaf." + cell("loaves.append(water)"),
        "loaf.",
        "shows 1 here but 2 later",
    ),
    "a role in HTML": ("<p>{eval}`flour` g</p>", "<p>", "published as it is typed"),
    "bare TeX": ("Fine.\nSo \\(x^2\\) grows.", "grows", "published as text"),
    "a bare environment": (
        "\\begin{aligned}\nx &= x\n\\end{aligned}",
        "begin",
        "published as text",
    ),
    "false algebra in brackets": (
        "% given: x: (0,1)\n\n\\[\nx + x\n= x^2\n\\]",
        "x^2",
        "step fails",
    ),
    "a plot with no words": (
        f"```{{code-cell}} python\n{PLOT}figure\n```",
        "} python",
        "no alt text",
    ),
    "a caption with no plot": (":::{figure}\nA loaf.\n:::", "{figure}", "follows no plot"),
    "a missing include": ("```{include} gone.md\n```", "gone", "no file gone.md"),
    "a page that includes itself": ("```{include} page.md\n```", "include", "includes itself"),
    "a cell's bad options": (
        "```{code-cell} python\n:tags: [a\n1\n```",
        "} python",
        "cannot be read",
    ),
    "a role in a formula": ("So $h = {eval}`flour`$.", "So", "use show() or tex()"),
    "a wrapped role": ("Fine.\nIt is {eval}`flour +\nwater`.", "It is", "join the lines"),
    "an unclosed role": ("It is {eval}`flour.", "It is", "not closed"),
    "the eval directive": ("```{eval} flour\n```", "{eval} flour", "use a code cell"),
    "eval:figure": ("```{eval:figure} flour\n```", "eval:figure", "plot cell"),
    "doc": ("See {doc}`other`.", "See", "[text](file.md)"),
    "term": ("See {term}`crumb`.", "See", "[text](file.md)"),
    "another page's label": ("See {numref}`fig-elsewhere`.", "See", "only this page's labels"),
    "a mistyped heading": ("See [it](#the-ovn).\n\n## The oven", "See", "Did you mean #the-oven?"),
    "a heading too deep": ("See [it](#salt).\n\n#### Salt", "See", "Put (a-name)= above"),
    # JupyterLab names these id-1-mix and salt-flour.
    "a numbered heading": ("See [it](#1-mix).\n\n## 1. Mix", "See", "Put (a-name)= above"),
    "a heading with a slash": ("See [it](#saltflour).\n\n## Salt/flour", "See", "Put (a-name)="),
    "a macro": (display(r"\newcommand{\x}{y}"), "newcommand", "write the command out"),
    "an inline fraction": (r'{eval}`tex(r"\frac{@water}{@flour}")`', "tex(", "write a/b"),
    "a display in a paragraph": ("So\n$$ x = y $$", "x = y", "leave a blank line"),
    "two prices": ("Stake $5 to win $20", "Stake", r"write a dollar sign as \$"),
    "a raising cell": (cell("salt = 1\nsalt / 0"), "salt / 0", "ZeroDivisionError"),
    "a syntax error": (cell("salt = 1\nsalt +"), "salt +", "SyntaxError"),
    "a failing value": ("Fine.\nAdd {eval}`salt`.", "Add", "NameError"),
    "NaN": (cell('salt = float("nan")') + "Add {eval}`salt`.", "Add", "no result to print"),
    "a warning": (cell('import warnings\nwarnings.warn("stale")'), "import warnings", "stale"),
    "a crash": (cell("import os\nos._exit(1)"), "import os", "Python stopped"),
}


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    book = Book.tiny(tmp_path_factory.mktemp("bread"), index="# Bread")

    def review(*parts):
        book.write("page.md", notebook(INPUTS, *parts))
        return pool.submit(book.root / "page.md").get()

    review.book = book
    with Pool(book.root) as pool:
        yield review


@pytest.mark.parametrize(("text", "at", "message"), REFUSED.values(), ids=REFUSED)
def test_refused_with_its_line(review, text, at, message):
    faults = review(text).faults
    lines = [fault.line for fault in faults if message in fault.message]
    assert review.book.line_of("page.md", at) in lines, faults


def test_a_padded_heading_is_no_typed_result_unless_it_holds_one(review):
    assert review(cell("""print(f"{'Loaf':12} Grams")""")).faults == []
    assert review(cell("""print(f"{'0.37':12} Grams")""")).faults


def test_a_sound_page_passes_and_is_counted(review):
    found = review(
        "Week 7 of Fisher (1935) has x², 1 − π and $n - 1$, for \\$1.",
        "Water boils at 100<!-- constant: by definition --> degrees.",
        'It is {eval}`pct(hydration)` water, and {eval}`claim("wet", hydration > 0.6)`.',
        cell(r'show(r"h = \frac{@water}{@flour} % definition")', HIDDEN),
        "% given: x: (0,1)",
        display("(x+1)^2 = x^2 + 2x + 1"),
    )
    assert found.faults == []
    assert list(found.run.values.values()) == ["70%", "wet"]
    tally = found.tally
    assert (tally.values, tally.claims, tally.checked_steps) == (3, 1, 1)
    assert [mark for _, mark, _ in tally.marked_steps] == ["definition"]
    assert tally.constants == ["by definition"]


def test_a_label_typed_in_a_drawing_module_is_traced_to_it(review):
    review.book.write("drawing.py", PLOT + 'axes.set_xlabel("A 95% loaf")\nunused = "0.5"\n')
    (fault,) = review(cell("from drawing import figure\nfigure")).faults
    assert (fault.file, fault.line) == (str(review.book.root / "drawing.py"), 4)


def test_every_fault_is_listed_but_not_its_echoes(review):
    faults = review(
        cell("salt = 1 / 0"), "{eval}`salt`, {eval}`sugar` and 12", cell("[][0]")
    ).faults
    words = ["ZeroDivisionError", "sugar", "12 is typed", "IndexError"]
    assert all(word in fault.message for word, fault in zip(words, faults, strict=True))


def test_pages_share_no_state(review):
    assert review(cell("import numpy\nnumpy.left_behind = flour")).faults == []
    assert review(cell('import numpy\nassert not hasattr(numpy, "left_behind")')).faults == []


def test_a_cell_that_never_ends_is_stopped(tmp_path):
    book = Book.tiny(tmp_path, index=notebook(cell("while True: pass")))
    with Pool(book.root, timeout=3) as pool:
        (fault,) = pool.submit(book.root / "index.md").get().faults
    assert fault.line == book.line_of("index.md", "while") and "longer than" in fault.message


def test_a_page_that_kills_python_is_reported_at_its_cell(review):
    (fault,) = review(cell("import os\nos._exit(1)")).faults
    assert "Python stopped" in fault.message and fault.line > 1


def test_a_cell_may_await_and_use_magics(review):
    waits = cell("import asyncio\nrested = await asyncio.sleep(0, hydration)")
    found = review(waits, cell("here = %pwd\nassert here"), "{eval}`rested`")
    assert (found.faults, found.run.values) == ([], {"rested": "0.7"})


@pytest.mark.parametrize("magic", ["%pwd", "here = %pwd", "said = !echo"])
def test_a_magic_does_not_hide_its_cell_from_the_checks(review, magic):
    (fault,) = review(cell(f"{magic}\nsalt = 0.37", HIDDEN)).faults
    assert "0.37 is typed" in fault.message


def test_a_cell_that_is_badly_indented_is_reported_at_its_line(review):
    first, uneven = (review(cell(f"if flour:\n    a = 1\n{last}")) for last in ("    a +", "  a"))
    assert "IndentationError" in uneven.faults[0].message
    assert [fault.line for fault in uneven.faults] == [first.faults[0].line]


def test_pages_run_where_forking_is_not_safe(review, monkeypatch):
    monkeypatch.setattr("driftguard.run.pool.START_METHOD", "spawn")
    found = review("{eval}`hydration`", cell("import sys\nassert 'sphinx' not in sys.modules"))
    assert (found.faults, found.run.values) == ([], {"hydration": "0.7"})


def test_linear_algebra_takes_one_thread(review):
    count = "import psutil\n{} = psutil.Process().num_threads()"
    product = cell("import numpy as np\nnp.ones((flour, flour)) @ np.ones((flour, flour));")
    found = review(
        cell(count.format("before")), product, cell(count.format("after")), "{eval}`after - before`"
    )
    assert (found.faults, found.run.values) == ([], {"after - before": "0"})


def test_how_a_plot_looks_is_no_input_but_the_size_of_a_test_is(review):
    drawing = "import matplotlib.pyplot as plt\n_, axes = plt.subplots(figsize=(6, 4))\n"
    drawing += (
        'axes.scatter(flour, water, alpha=0.7, s=30)\naxes.set(xlabel="Flour", ylim=(0, 600));'
    )
    assert review(cell(drawing, HIDDEN)).faults == []
    (fault,) = review(cell("size = dict(alpha=0.05)", HIDDEN)).faults
    assert "0.05 is typed" in fault.message


def test_a_share_may_be_turned_into_per_cent_but_a_hundred_is_still_a_number(review):
    assert review(cell("points = 100 * hydration", HIDDEN), "{eval}`100 * hydration`").faults == []
    for source in ("share = water / 100", "size = 100 * 2"):
        (fault,) = review(cell(source, HIDDEN)).faults
        assert "100 is typed" in fault.message
