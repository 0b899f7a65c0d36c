import pytest

from normalizer import Upload, score
from normalizer.reports.score_html import figures_html, score_html

MARKUP = "</script><script>document.title='run'</script><img/src=x/onerror=document.title='run'>"


def result_of(rows, mode=None):
    reference = "".join(f"{name}\tneutral\t{truth}\n" for name, truth, _ in rows)
    results = "".join(f"{name}\tnegative\t{heard}\n" for name, _, heard in rows)
    return score(Upload("reference.tsv", reference.encode()), Upload("<b>.tsv", results.encode()), mode)


@pytest.fixture(scope="module")
def show(browser):
    """Opens a report, and at the end checks that none had a script error or asked for anything."""
    troubles = []

    def open_page(html):
        page = browser.new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda request: troubles.append(request.url))
        page.set_content(html)
        return page

    yield open_page
    assert not troubles


def names(page):
    return page.locator("article h3 bdi").all_text_contents()


@pytest.mark.parametrize("mode", ["raw", "normalized"])
def test_markup_shows_as_text(show, mode):
    page = show(score_html(result_of([("<i>1.wav", "xin chào", f"xin {MARKUP}")], mode)))
    assert page.title() == "Score report: <b>.tsv"
    assert MARKUP in page.text_content("article")
    assert names(page) == ["<i>1.wav"]
    assert page.locator("img").count() == 0


def test_sorting_searching_and_filtering(show):
    rows = [("1.wav", "đường dài", "đường dài"), ("2.wav", "một hai ba", "bốn"), ("10.wav", "có hai người", "có 2 nhà")]
    page = show(score_html(result_of(rows)))
    assert names(page) == ["2.wav", "10.wav", "1.wav"]
    page.select_option("#sort", "name")
    assert names(page) == ["1.wav", "2.wav", "10.wav"]
    page.fill("#search", "DUONG")
    assert names(page) == ["1.wav"]
    page.fill("#search", "")
    page.check("#changed")
    assert names(page) == ["10.wav"]
    assert page.get_attribute("article mark", "title") == "number: hai"
    page.uncheck("#changed")
    page.click("#plot [data-fewest='3']")
    assert names(page) == ["2.wav"]


LIVERS = [
    ("11.wav", "nhà gần đây lắm", "không"),
    ("2.wav", "con ngan đi ngang", "con ngang"),
    ("1.wav", "bệnh gan nặng", "bệnh gan nặng"),
    ("3.wav", "thuỷ tinh vỡ", "thủy tinh vỡ"),
    ("4.wav", "tàu thủy", "tàu"),
]


def hits(page):
    return page.locator("article .hit").all_text_contents()


def test_a_search_lists_whole_words_and_then_near_matches(show):
    page = show(score_html(result_of(LIVERS)))
    page.fill("#search", " Gan ")
    assert (names(page), hits(page)) == (["1.wav"], ["gan", "gan"])
    assert page.text_content("#count") == "1 of 5 utterances: with “Gan”."
    page.click("text=Near matches too (2)")
    assert names(page) == ["1.wav", "11.wav", "2.wav"]
    assert hits(page)[2:4] == ["gần", "gan"]


@pytest.mark.parametrize(
    ("query", "found", "marked"),
    [
        ("thủy", ["4.wav", "3.wav"], ["thủy", "thuỷ", "thủy"]),
        ("thuy\u0309  tinh", ["3.wav"], ["thuỷ", "thủy", "tinh", "tinh"]),
        ("1.wav", ["1.wav"], ["1.wav"]),
        ("(.*", [], []),
    ],
)
def test_a_search_marks_its_hits(show, query, found, marked):
    page = show(score_html(result_of(LIVERS)))
    page.fill("#search", query)
    assert (names(page), hits(page)) == (found, marked)


def test_an_exact_name_comes_before_a_word(show):
    page = show(score_html(result_of([("a.wav", "nhà ba tầng", "không"), ("ba.wav", "vâng", "vâng")])))
    page.fill("#search", "ba")
    assert names(page) == ["ba.wav", "a.wav"]


def test_the_count_line_names_each_filter(show):
    page = show(score_html(result_of([*LIVERS, ("5.wav", "vâng", "Vâng" + " à" * 20)])))
    assert page.text_content("#count") == "6 of 6 utterances."
    page.click("#plot [data-fewest='1']")
    assert page.text_content("#count") == "1 of 6 utterances: errors 1."
    page.click("#plot [data-fewest='1']")
    page.check("#runaways")
    page.check("#changed")
    assert page.text_content("#count") == "1 of 6 utterances: changed by normalization, runaways."
    assert "runaway: loops" in page.text_content("article h3")


@pytest.mark.parametrize(
    ("said", "written", "tips"),
    [
        ("năm hai không hai hai hai ngàn", "năm 2022, 2.000", ["hai không hai hai", "dropped", "hai ngàn"]),
        ("chín giờ năm phút mùng hai tháng chín", "9h05 02/09", ["chín giờ năm phút", "mùng hai tháng chín"]),
    ],
)
def test_the_tooltip_shows_the_reading_that_was_aligned(show, said, written, tips):
    page = show(score_html(result_of([("1.wav", said, written)], "any-reading")))
    titles = page.eval_on_selector_all("article mark", "marks => marks.map(mark => mark.title)")
    assert [title.partition(": ")[2] for title in titles] == tips


def test_wrong_numbers_are_counted_and_listed(show):
    page = show(score_html(result_of([("1.wav", "có 36 con", "có 37 con"), ("2.wav", "có 15 con", "mười lăm")])))
    assert page.text_content(".remark") == "Numbers, dates and codes: 1 of 2 right (50.00%)."
    page.check("#missed")
    assert names(page) == ["1.wav"]
    assert "missed: ba mươi sáu" in page.text_content("article h3")


def test_a_hit_deep_in_a_long_recording_is_in_view(show):
    text = " ".join(["một hai ba bốn năm"] * 600)
    page = show(score_html(result_of([("1.wav", f"{text} gan {text}", f"{text} gan {text}")])))
    assert page.locator(".alignment > span").count() == 1000
    page.fill("#search", "gan")
    assert hits(page) == ["gan", "gan"]


def test_a_long_report_is_laid_out_a_page_at_a_time(show):
    page = show(score_html(result_of([(f"{index}.wav", "một hai", "một") for index in range(70)])))
    assert len(names(page)) == 50
    page.click("#more")
    assert len(names(page)) == 70
    assert page.is_hidden("#more")


def test_a_long_run_of_errors_unfolds_on_request(show):
    page = show(score_html(result_of([("1.wav", "xin chào", "xin chào" + " à" * 100)])))
    assert page.locator("article .insertion").count() == 15
    page.click("text=85 more")
    assert page.locator("article .insertion").count() == 100


def test_the_page_of_figures_holds_nothing_of_the_reference():
    result = result_of([("clip7.wav", "xin markerword", "xin chào")])
    for secret in ("markerword", "neutral", "clip7"):
        assert secret in score_html(result)
        assert secret not in figures_html(result)
    assert "50.00%" in figures_html(result)
