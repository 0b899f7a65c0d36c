"""A phase with a public and a private part, and the profiles that came before it."""

import tomllib
from pathlib import Path

import pytest

import normalizer
from normalizer.tasks import load_profile

RELEASED = Path(__file__).parent / "released"
TRUTH = "task,output\n" + "".join(f"{number},the word {'a' * number}\n" for number in range(1, 41))

pytestmark = pytest.mark.usefixtures("no_libraries")


@pytest.fixture
def split(tmp_path, write):
    def make(truth=TRUTH, output="c.zip", task="crowd2021", **options):
        return normalizer.bundle(write("gt.csv", truth), tmp_path / output, task=task, **options).split

    return make


def test_the_default_draw_repeats_and_cannot_be_made_from_the_names(split):
    header, *rows = TRUTH.splitlines(keepends=True)
    drawn = split()
    assert list(drawn.values()).count("private") == 20
    assert drawn == split("".join([header, *reversed(rows)]))
    assert drawn != split(TRUTH.replace("the word", "a word"))


def test_a_seed_or_an_earlier_bundle_keeps_the_split_through_a_correction(split, tmp_path):
    corrected = TRUTH.replace("the word", "a word")
    assert split(seed=7) == split(corrected, seed=7) != split(seed=8)
    assert split() == split(corrected, "again.zip", split=tmp_path / "c.zip")


@pytest.mark.parametrize(("share", "private"), [(0.25, 10), (0.001, 1), (0.999, 39)])
def test_the_share_leaves_neither_part_empty(split, write, share, private):
    profile = (RELEASED / "crowd2021.toml").read_text("utf-8")
    task = write("my.toml", f'{profile}[[phases]]\nname = "test"\nprivate-part.share = {share}\n')
    assert list(split(task=task).values()).count("private") == private


@pytest.mark.parametrize(
    ("parts", "options", "message"),
    [
        ("1\tpublic\n", [], "`2`"),
        ("1\tpublic\n2\tdev\n", [], "one is `dev`"),
        ("1\tpublic\n2\tPublic\n", [], "every utterance of the reference is `public`"),
        ("1\tpublic\n2\tprivate\n", ["--seed", "1"], "not both"),
    ],
)
def test_a_faulty_split_is_refused(chuan, write, parts, options, message):
    write("gt.csv", "task,output\n1,yes\n2,no\n")
    result = chuan("bundle", "gt.csv", "--task=crowd2021", "--split", write("parts.tsv", parts), "-oc.zip", *options)
    assert (result.status, Path("c.zip").exists()) == (2, False)
    assert message in result.stderr


def test_the_bundle_that_gives_the_split_is_not_overwritten(split, tmp_path):
    split()
    with pytest.raises(normalizer.UsageError, match="is also an input"):
        split(split=tmp_path / "c.zip")


@pytest.mark.parametrize("phases", ['visibility = "private"', '[[phases]]\nname = "later"'])
def test_a_private_part_belongs_to_a_last_and_public_phase(write, phases):
    profile = (RELEASED / "crowd2021.toml").read_text("utf-8")
    with pytest.raises(normalizer.UsageError, match="only the last phase"):
        load_profile(write("my.toml", f'{profile}[[phases]]\nname = "test"\nprivate-part = {{}}\n{phases}\n'))


@pytest.mark.parametrize("path", sorted(RELEASED.iterdir()), ids=lambda path: path.name)
def test_the_first_releases_profiles_open_whole(path):
    opened = load_profile(path).model_dump(mode="json", by_alias=True, exclude_unset=True)
    assert opened == tomllib.loads(path.read_text("utf-8"))


def test_a_profile_without_the_key_has_no_parts(split):
    assert split(task=RELEASED / "crowd2021.toml") == {}


def test_a_public_part_that_the_platform_could_not_read_is_refused(split, write):
    with pytest.raises(normalizer.ReferenceRejectedError, match="as bundled"):
        split("task,output\n1,\n2,yes\n", split=write("parts.tsv", "1\tpublic\n2\tprivate\n"))
