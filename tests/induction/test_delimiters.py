from tests.induction.kit import SHOPS, example, outline, page, read, shops, taught, wrapper_from

WANTED = shops("name", "phone")


def script(body):
    return f"<html><body><h1>Our shops</h1><script>\n{body}\n</script></body></html>"


def parts(wrapper):
    return [part for part in ("head", "tail", "open", "close") if getattr(wrapper.rules[0], part)]


def calls(rows):
    return "\n".join(f"add('{name}', '{phone}');" for name, _, phone, _ in rows)


def test_lr_reads_a_script_with_left_and_right_delimiters_alone():
    text = script(calls(SHOPS).replace("', '", "' + '"))
    wrapper = taught(text, WANTED[:3])
    assert (wrapper.rules[0].records, parts(wrapper)) == ("$source", [])
    assert read(wrapper, text) == WANTED


def test_hlrt_adds_a_head_and_a_tail_to_skip_what_only_looks_like_records():
    def text(rows):
        before, after = (
            "add('x', 'the top of the menu');",
            "add('y', 'all the legal notices');\nadd('z', 'go back up');",
        )
        return script(f"{before}\n// shops\n{calls(rows)}\n// footer\n{after}")

    wrapper = taught(text(SHOPS), WANTED[:3])
    assert parts(wrapper) == ["head", "tail"]
    assert read(wrapper, text(SHOPS[::-1])) == WANTED[::-1]


def blocks(rows):
    return "\n".join(
        f"shop {number}{'ab'[number % 2]}'{name}' '{phone}' end\nnote {number}{'ba'[number % 2]}'x' 'closed for now'"
        for number, (name, _, phone, _) in enumerate(rows)
    )


def test_oclr_adds_an_open_to_skip_what_stands_between_records():
    wrapper = taught(script(blocks(SHOPS)), WANTED[:3])
    assert "open" in parts(wrapper) and "head" not in parts(wrapper)
    assert read(wrapper, script(blocks(SHOPS[::-1]))) == WANTED[::-1]


def test_hoclrt_has_both():
    def text(rows):
        decoy = "shop 9c'q' 'a sample of the form' end"
        return script(f"{decoy}\n====\n{blocks(rows)}\nFINISHED\n{decoy}")

    wrapper = taught(text(SHOPS), WANTED[:3])
    assert {"head", "tail", "open"} <= set(parts(wrapper))
    assert read(wrapper, text(SHOPS[::-1])) == WANTED[::-1]


STOCK = {"Alder Books": ["A-10", "A-11"], "Cedar Maps": ["C-30"], "Elm Music": ["E-50", "E-51", "E-52"]}
NESTED = [path for name, codes in STOCK.items() for path in [(name,), *((name, code) for code in codes)]]


def stock():
    return "\n".join(
        f"shop('{name}');" + "".join(f' item("{code}");' for code in codes) for name, codes in STOCK.items()
    )


def stock_wrapper(text):
    document = page(text)
    alder, cedar = example(document, name="Alder Books"), example(document, name="Cedar Maps")
    items = [
        example(document, "Item", shop, code=code) for shop, code in ((alder, "A-10"), (alder, "A-11"), (cedar, "C-30"))
    ]
    return wrapper_from([alder, cedar, *items])


def test_n_lr_nests_records_between_delimiters():
    wrapper = stock_wrapper(script(stock()))
    assert parts(wrapper) == []
    assert outline(wrapper, script(stock())) == NESTED


def test_n_hlrt_nests_records_between_a_head_and_a_tail():
    text = script(f"shop('1'); item(\"X-00\");\nBEGIN\n{stock()}\nFINISHED\nshop('2'); item(\"X-99\");")
    wrapper = stock_wrapper(text)
    assert parts(wrapper) == ["head", "tail"]
    assert outline(wrapper, text) == NESTED


def test_plain_listing_in_columns_is_read_with_either_kind_of_line_break():
    text = "SHOPS OF THE WORLD\n\n" + "".join(f"{name:20}{city:14}{phone}\n" for name, city, phone, _ in SHOPS)
    wanted = shops("name", "city", "phone")
    wrapper = taught(text, wanted[:3])
    assert read(wrapper, text) == read(wrapper, text.replace("\n", "\r\n")) == wanted


def test_softmealy_missing_and_reordered_fields_between_delimiters():
    wanted = shops("name", "city", "phone")
    del wanted[1]["city"], wanted[4]["phone"]
    lines = [
        "new " + " ".join(f"{key}=<{value}>" for key, value in list(record.items())[:: -1 if number % 3 == 2 else 1])
        for number, record in enumerate(wanted)
    ]
    text = script("\n".join(lines).replace("<", "«").replace(">", "»"))
    assert read(taught(text, wanted[:3]), text) == wanted
