"""The whole book on a study that is not its own."""

import csv

from books import ROOT, Book

from benchmarks import own_data, studies


def test_every_page_follows_another_study(tmp_path):
    data = Book.course(tmp_path).root / "content/data"
    studies.draw(seed=7).write(data)
    reviews = own_data.review_book(tmp_path)
    assert [fault for fault in own_data.faults(reviews) if " is false" not in fault] == []
    assert own_data.old_values(reviews) == []

    with (data / "survey.csv").open(encoding="utf-8") as survey:
        answers = [row["used_mac"] for row in csv.DictReader(survey)]
    home = reviews[0].run.values
    assert home["survey.k"] == str(answers.count("yes"))
    assert home["survey.n"] == str(len(answers) - answers.count(""))


def test_the_book_has_no_fault_on_the_data_that_it_now_holds():
    assert own_data.faults(own_data.review_book(ROOT)) == []
