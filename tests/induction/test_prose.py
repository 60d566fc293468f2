import random

import pytest

from kb_builder.errors import WrapperError
from kb_builder.induction.learning import learn
from tests.induction.kit import example, page, read, schema, taught, wrapper_from

FIRST = ["Ann", "Bo", "Carla", "Dev", "Edith", "Femi", "Goran", "Hana"]
LAST = ["Lee", "Okafor", "Silva", "Novak", "Berg", "Tanaka", "Marsh"]
FORMS = [
    "Dear all,\nOn Monday we welcome {speaker} from Bergen. The talk runs from {starts} to {ends} in {room}.",
    "Reading Group\n{speaker} will speak about maps. Tea is at 2:45 pm.\nWe meet in {room}, starting at {starts}.",
    "Notice\nHost: Pat Quinn\n{title}: {speaker}\nCome to {room} for a start at {starts} sharp.",
]


def announcement(number, title="Lecturer"):
    dice = random.Random(number)
    hour = dice.randint(3, 8)
    values = {
        "speaker": f"{dice.choice(FIRST)} {dice.choice(LAST)}",
        "room": f"{dice.choice(['Hall', 'Room', 'Studio'])} {dice.randint(100, 999)}",
        "starts": f"{hour}:{dice.choice(['00', '15', '30'])} pm",
        "ends": f"{hour + 1}:50 pm",
    }
    form = FORMS[number % 3]
    return form.format(title=title, **values), {name: value for name, value in values.items() if f"{{{name}}}" in form}


def talks_wrapper():
    shown = [announcement(number, ["Lecturer", "Presenter"][number % 2]) for number in range(18)]
    return wrapper_from([example(page(text), "Talk", **values) for text, values in shown])


def test_rapier_rules_use_the_words_before_in_and_after_a_value():
    wrapper = talks_wrapper()
    for text, values in map(announcement, range(100, 112)):
        assert read(wrapper, text) == [values]


def test_values_past_what_is_studied_of_a_text_are_missed_with_that_reason():
    def lesson(late):
        preamble = "and so it goes on.\n" * 1100
        shown = enumerate(map(announcement, range(18)))
        return learn(
            [example(page(preamble * late(n) + text), "Talk", **values) for n, (text, values) in shown], schema()
        )

    assert "first 20,000 characters" in lesson(lambda number: number % 3 == 0).problems[0]
    with pytest.raises(WrapperError, match="first 20,000 characters"):
        lesson(lambda number: True)


def test_ontology_keywords_are_a_word_class():
    text, values = announcement(101, title="Guest")
    assert read(talks_wrapper(), text)[0]["speaker"] == values["speaker"]


def test_srv_rules_use_shape_and_length():
    def note(number):
        numbers = [str(1000 + 37 * number), str(10 + number), str(500 + number)]
        random.Random(number).shuffle(numbers)
        return "Seen " + " and ".join(numbers) + " and so on", str(1000 + 37 * number)

    wrapper = wrapper_from([example(page(text), "Talk", room=room) for text, room in map(note, range(15))])
    assert all(read(wrapper, text) == [{"room": room}] for text, room in map(note, range(40, 50)))


def test_srv_rules_are_checked_on_unseen_examples_and_given_a_confidence():
    def note(number):
        name = f"{FIRST[number % 8]} {LAST[number % 7]}"
        if number % 2:
            return f"Today the talk is by {name} again.", name
        # This form misleads one time in three.
        return f"Go and ask {name} soon.", name if number % 6 else None

    shown = [(page(f"At 3:00 pm.\n{text}"), name) for text, name in map(note, range(36))]
    wrapper = wrapper_from(
        [example(one, "Talk", starts="3:00 pm", speaker=[name] if name else []) for one, name in shown]
    )
    ways = [way for way in wrapper.rules[0].fields if way.name == "speaker"]
    sure = [way.confidence for way in ways if " by " in f" {way.match}" or "again" in way.match]
    assert sure[0] == ways[0].confidence > 0.9
    assert 0.4 < ways[-1].confidence < 0.85


def test_whisk_one_rule_fills_several_fields():
    posts = [
        ("Ann Lee", "treasurer"),
        ("Bo Silva", "head of sales"),
        ("Dev Novak", "chair"),
        ("Hana Berg", "chief editor"),
    ]
    asides = ["Last week", "The board met. Then", "After a vote,", "Pat Quinn has left, and"]
    text = " ".join(f"{aside} {person} was named {post}." for aside, (person, post) in zip(asides, posts, strict=True))
    wanted = [{"person": person, "post": post} for person, post in posts]
    wrapper = taught(f"<html><body><p>{text}</p></body></html>", wanted[:3], "Appointment")
    assert len(wrapper.rules[0].match) == 1
    assert read(wrapper, f"<html><body><p>{text}</p></body></html>") == wanted


PEOPLE = [
    "王建国",
    "李明",
    "张晓东",
    "刘芳",
    "陈志强",
    "杨丽华",
    "赵军",
    "黄文斌",
    "周敏",
    "吴海燕",
    "徐建华",
    "孙伟",
    "马云飞",
    "朱红",
    "胡志明",
    "郭强",
    "何静",
    "林国栋",
]
NOTICES = [
    "本周学术报告由{speaker}主讲，地点在{room}，欢迎师生参加。",
    "学院邀请{speaker}教授来校交流。报告将在{room}举行，请提前入场。",
    "为活跃学术气氛，{speaker}将作专题报告，会场设在{room}。",
]


def notice(number):
    values = {
        "speaker": PEOPLE[number],
        "room": f"{['图书馆', '实验楼', '教学楼', '体育馆'][number % 4]}{201 + 7 * number}室",
    }
    return NOTICES[number % 3].format(**values), values


def test_chinese_prose_is_read_by_words_and_parts_of_speech():
    wrapper = wrapper_from([example(page(text), "Talk", **values) for text, values in map(notice, range(12))])
    assert any("<pos:nr>" in way.match for way in wrapper.rules[0].fields)
    for text, values in map(notice, range(12, 18)):
        assert read(wrapper, text) == [values]


def test_chinese_sentences_are_records():
    posts = ["总经理", "董事长", "财务总监", "副总裁", "秘书"]
    asides = ["会议决定，", "同时，", "经过表决，", "另据公告，", "最后，"]
    wanted = [{"person": person, "post": post} for person, post in zip(PEOPLE, posts, strict=False)]
    text = "".join(f"{aside}{one['person']}出任{one['post']}。" for aside, one in zip(asides, wanted, strict=True))
    assert read(taught(text, wanted[:3], "Appointment"), text) == wanted
