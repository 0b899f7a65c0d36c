import pickle
import random
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from normalizer import Normalizer, TextSettings, score_texts
from normalizer.scoring.lenient.hesitations import settle_hesitations
from normalizer.scoring.lenient.widening import NO_SOUNDS, widener_for
from normalizer.text.readings import Chain, Choice, chain, paths

NORMALIZER = Normalizer()


def errors(reference, hypothesis, **options):
    result = score_texts(reference, hypothesis, mode="lenient", **options)
    shown = [step.edit for row in result.rows() for step in row.alignment]
    assert len(shown) - shown.count("correct") == result.errors
    assert sum(kind["errors"] for kind in result.errors_by_kind.values()) == result.errors
    return result.errors


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("tôi muốn đổi vé", "Ờ, tôi muốn, ừm, đổi vé ờờ"),
        ("à, thế thì thôi", "ừ thế thì à thôi"),
        ("anh về à", "à anh về à ờ"),
        ("ừ", "ờ, ừ"),
        ("", "ừmmm"),
        ("OK nhé", "okay nhá"),
        ("ô kê", "Okay."),
        ("cảm ơn chị", "cám ơn chị"),
        ("bật ti vi lúc bảy giờ", "bật tivi lúc bẩy giờ"),
        ("đi Sa Pa mua smart home", "đi Sapa mua smarthome"),
        ("mã là x c 5", "mã là x xê năm"),
        ("gửi tới lan chấm đỗ a còng gmail chấm com", "gửi tới lan.do@gmail.com"),
        ("thư là hoàng yến a móc yahoo chấm com", "thư là hoangyen a còng yahoo chấm com"),
        ("vào tuổi trẻ chấm vn", "vào tuoitre.vn"),
        ("hai ngàn", "hai nghìn"),
        ("năm hai không hai hai", "năm hai nghìn không trăm hai mươi hai"),
        ("năm hai không hai hai một người", "năm hai nghìn không trăm hai mươi hai một người"),
        ("sinh năm tám sáu", "sinh năm tám mươi sáu"),
        ("năm trăm nghìn", "500.000"),
        ("một triệu rưỡi", "1 triệu 500 ngàn"),
        ("một triệu rưỡi", "một phẩy năm triệu"),
        ("ba phẩy một bốn một", "ba chấm một trăm bốn mươi mốt"),
        ("bốn tỷ hai", "bốn phẩy hai tỷ"),
        ("âm mười hai độ", "trừ mười hai độ"),
        ("ba trăm sáu", "ba trăm sáu mươi"),
        ("hai trăm ờ lẻ tư", "hai trăm linh ừm bốn"),
        ("hai trăm ba trăm", "2 0 0 ba trăm"),
        ("ba phẩy mười bốn", "ba chấm một bốn"),
        ("chín rưỡi", "chín giờ ba mươi phút"),
        ("mùng hai tháng chín năm một chín bốn lăm", "hai tháng chín năm một nghìn chín trăm bốn mươi lăm"),
        ("thứ tư tháng giêng", "thứ bốn tháng một"),
        ("không chín ba tám bốn trăm mười lăm bảy tám lăm", "không chín ba tám bốn một năm bảy trăm tám lăm"),
        ("phòng B 4 1 7", "phòng b bốn trăm mười bảy"),
        ("không chín tám ba hai một bốn năm bảy sáu", "không chín tám mươi ba hai mốt bốn lăm bảy sáu"),
    ],
)
def test_forgiven_on_either_side(one, other):
    assert errors(one, other) == errors(other, one) == 0


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("vâng ạ", "vâng"),
        ("dạ có", "có"),
        ("ừ", ""),
        ("ừ", "không"),
        ("anh về à", "anh về"),
        ("anh về,à ờ ?", "anh về"),
        ("ở nhà", "ờ nhà"),
        ("tho a", "thoa"),
        ("cảm giác", "cám giác"),
        ("họ đỗ", "họ do"),
        ("họ đỗ, thư là an a còng mail chấm com", "họ do, thư là an@mail.com"),
        ("là đỗ a còng gmail chấm com", "là độ a còng gmail chấm com"),
        ("là lan chấm đỗ a còng gmail chấm com", "là lando@gmail.com"),
        ("ba trăm sáu", "ba trăm lẻ sáu"),
        ("ba trăm sáu", "3006"),
        ("một triệu hai trăm nghìn", "một triệu hai nghìn"),
        ("một phẩy hai năm không", "một nghìn hai trăm năm mươi"),
        ("hai triệu sáu mươi", "hai triệu sáu trăm nghìn"),
        ("âm mười hai", "mười hai"),
        ("hai phẩy bảy không chín", "hai phẩy bảy mươi chín"),
        ("không hai", "hai"),
        ("không không", "không"),
        ("năm năm", "năm mươi lăm"),
        ("một hai ngày", "mười hai ngày"),
        ("hai mươi năm", "hai mươi lăm"),
        ("chín giờ mười", "chín phút mười"),
    ],
)
def test_never_forgiven_on_either_side(one, other):
    assert errors(one, other) and errors(other, one)


def test_the_reference_says_whether_a_sound_is_an_answer():
    assert (errors("ờ", "ừ"), errors("ừ", "ờ")) == (0, 1)


def test_hesitations_are_no_part_of_the_length_and_spoken_numbers_keep_theirs():
    result = score_texts("ờ năm hai không hai hai", "năm hai nghìn không trăm hai mươi hai", mode="lenient")
    assert result.reference_length == 5
    assert pickle.loads(pickle.dumps(result)).row(0).hypothesis_words == ["năm", "hai", "không", "hai", "hai"]


def test_alternatives_may_hold_hesitations_and_answers():
    assert errors(["{ ờ / @ } hai ngàn { đi / về }", "{ ừ / vâng }"], ["ừm 2000 về", "ừ"], alternatives=True) == 0


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("um the colour is uh all right", "The color is alright.", 0),
        ("in nineteen oh five", "in one thousand nine hundred and five", 0),
        ("two hundred and three", "two hundred three", 0),
        ("two hundred three", "two hundred thirty", 1),
        ("mhm", "", 1),
    ],
)
def test_english(one, other, expected):
    assert errors(one, other, task="crowd2021") == errors(other, one, task="crowd2021") == expected


@pytest.mark.parametrize(
    ("changes", "reference", "hypothesis", "before", "after"),
    [
        ({"hesitations": ["Á"]}, "cái này", "cái á này", 1, 0),
        ({"hesitations": ["kiểu như"]}, "nó kiểu như hỏng", "nó hỏng kiểu như rồi", 2, 1),
        ({"hesitations": ["kiểu như"]}, "kiểu như vậy", "kiểu nhi vậy", 1, 1),
        ({"hesitations": ["ừ"]}, "ừ", "", 1, 0),
        ({"remove_hesitations": ["ờ"]}, "đi", "ờ đi", 0, 1),
        ({"spellings": [["Sài Gòn", "TP.HCM"]]}, "ở saigon", "ở thành phố Hồ Chí Minh", 5, 0),
        ({"spellings": [["vô", "vào"]]}, "vô nhà", "vào nhà", 1, 0),
        ({"remove_spellings": ["cám ơn"]}, "cảm ơn", "cám ơn", 0, 1),
    ],
)
def test_users_change_the_lists_and_the_signature_says_so(changes, reference, hypothesis, before, after):
    settings = TextSettings(lenient=changes)
    assert (errors(reference, hypothesis), errors(reference, hypothesis, settings=settings)) == (before, after)
    for mode, signatures in (("lenient", 2), ("any-reading", 1)):
        assert len({score_texts("a", "a", mode, settings=each).signature for each in (None, settings)}) == signatures


def some_wording(reading, generator):
    if isinstance(reading, Choice):
        return some_wording(generator.choice(reading.options()), generator)
    if isinstance(reading, Chain):
        return chain(*(some_wording(part, generator) for part in reading.parts))
    return reading


def some_number(generator):
    digits = generator.choices("0000123456789", k=generator.randrange(12))
    return str(generator.randint(1, 9)) + "".join(digits)


def say(written, generator, normalizer=NORMALIZER):
    return some_wording(chain(*normalizer.readings(written)), generator)


@pytest.mark.parametrize(("language", "task"), [("vi", None), ("en", "crowd2021")])
def test_any_two_readings_of_one_number_cost_nothing(language, task):
    generator, normalizer = random.Random(0), Normalizer(language=language)
    numbers = [*map(str, range(130)), *map(str, range(1890, 2040)), *(some_number(generator) for _ in range(500))]
    references, hypotheses = ([say(number, generator, normalizer) for number in numbers] for _ in range(2))
    result = score_texts(references, hypotheses, mode="lenient", task=task)
    assert [(row.reference, row.hypothesis) for row in result.rows() if row.counts.errors] == []


def test_changing_a_numbers_value_always_costs():
    generator = random.Random(1)
    for _ in range(700):
        number = some_number(generator)[:7]
        place, digit = generator.randrange(len(number)), generator.choice(["", "0", *"0123456789"])
        other = number[:place] + digit + number[place + generator.randint(0, 1) :]
        if other[:1] not in ("", "0") and other != number:
            said, heard = say(number, generator), say(other, generator)
            # `một triệu năm trăm` is a way to say both 1.000.500 and 1.500.000.
            if said not in paths(*NORMALIZER.readings(other)) and heard not in paths(*NORMALIZER.readings(number)):
                assert errors(said, heard), (number, other)


WORDS = "ờ à ừ ạ ok ô kê cám cảm ơn hai ba năm mươi trăm lẻ ngàn nghìn không phẩy giờ rưỡi xe 25 7 105"
texts = st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join)


@given(st.lists(st.tuples(texts, texts), min_size=20, max_size=20))
def test_lenient_never_has_more_errors_than_any_reading(pairs):
    lenient, any_reading = (score_texts(*zip(*pairs, strict=True), mode).rows() for mode in ("lenient", "any-reading"))
    assert all(ours.counts.errors <= other.counts.errors for ours, other in zip(lenient, any_reading, strict=True))


@given(texts, texts)
def test_the_search_equals_brute_force(reference, hypothesis):
    widener = widener_for(NORMALIZER)
    sides = NORMALIZER.readings(reference), NORMALIZER.readings(hypothesis)
    left, right, counted = settle_hesitations(*sides, widener.lists) or (*sides, NO_SOUNDS)
    vocabulary = widener.vocabulary(counted)
    right = widener.widen(left, right, vocabulary.encode(left), vocabulary.encode(right), vocabulary)
    wordings = [{vocabulary[path] for path in paths(chain(*side))} for side in (left, right)]
    assert errors(reference, hypothesis) == min(Levenshtein.distance(*pair) for pair in product(*wordings))


@pytest.mark.parametrize(
    ("reference", "hypothesis"),
    [
        ("mã là K L 3 0 8", "Mã là KL308"),
        ("mã là K L 3 0 8", "Mã là KL309"),
        ("năm một chín tám tư", "năm 1984"),
        ("giá hai triệu rưỡi", "giá 2.500.000"),
        ("là an chấm lê at mail chấm com", "là an.le@mail.com"),
    ],
)
def test_normalizing_the_hypothesis_first_changes_nothing(reference, hypothesis):
    assert errors(reference, NORMALIZER(hypothesis)) == errors(reference, hypothesis)
