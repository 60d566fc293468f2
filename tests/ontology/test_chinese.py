import random

import pytest

from kb_builder.ontology.chinese import entry_for, segmenter, segments_of


def test_a_look_up_finds_what_jieba_loads():
    loaded = segmenter().FREQ
    words = sorted(word for word in loaded if all("一" <= character <= "\u9fff" for character in word))
    chosen = [*words[:3], *random.Random(0).sample(words, 2000), *words[-3:]]
    assert [entry_for(word).frequency for word in chosen] == [loaded[word] for word in chosen]


@pytest.mark.parametrize("text", ["", "x", "北京 34488", "北京\n", "京北京北", "\ud800", "😀"])
def test_what_is_no_word_has_no_entry(text):
    assert entry_for(text) == (0, "")


def test_a_title_is_cut_into_everyday_words():
    assert segments_of("列车到达时间") == ("列车", "到达", "时间")
